import type { ModuleName } from "../engine/operations";

export interface ToolEntry {
  title: string;
  module: ModuleName;
  /** The tab that Compare opens, if the tool compares. */
  compareTab?: string;
  /** Its view has the whole width, with no files beside it. */
  wide?: boolean;
}

const entries = {
  appset: { title: "Applications", module: "appset", compareTab: "compare" },
  kustomize: { title: "Kustomize", module: "kustomize", compareTab: "compare" },
  selector: { title: "Selectors", module: "selector", compareTab: "validation" },
  lab: { title: "Lab", module: "selector" },
  learn: { title: "Learn", module: "selector", wide: true },
} satisfies Record<string, ToolEntry>;

export type ToolId = keyof typeof entries;
export const tools: Record<ToolId, ToolEntry> = entries;
export const toolIds = Object.keys(tools) as ToolId[];

export function isToolId(name: unknown): name is ToolId {
  return toolIds.some((id) => id === name);
}
