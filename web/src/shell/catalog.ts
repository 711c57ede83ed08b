import type { FunctionComponent } from "preact";
import type { CompletionSource } from "../editor/completion";
import type { ModuleName } from "../engine/operations";
import type { Inputs } from "./inputs";
import type { Workspace } from "./workspace";

export interface ToolEntry {
  title: string;
  module: ModuleName;
  /** "stack" shows a few files one above the other, and falls back to "tree". With "none" the view has the whole width. */
  files: "stack" | "tree" | "none";
  /** The tab that Compare opens, if the tool compares. */
  compareTab?: string;
  /** The files of an empty workspace. */
  blank: string[];
}

const entries = {
  appset: {
    title: "ApplicationSet",
    module: "appset",
    files: "stack",
    compareTab: "compare",
    blank: ["clusters.yaml", "appset.yaml"],
  },
  kustomize: {
    title: "Kustomize",
    module: "kustomize",
    files: "tree",
    compareTab: "compare",
    blank: ["kustomization.yaml"],
  },
  selector: {
    title: "Selectors",
    module: "selector",
    files: "stack",
    compareTab: "validation",
    blank: ["objects.yaml"],
  },
  lab: { title: "Lab", module: "selector", files: "stack", blank: ["app.yaml"] },
  learn: { title: "Learn", module: "selector", files: "none", blank: [] },
} satisfies Record<string, ToolEntry>;

export type ToolId = keyof typeof entries;
export const catalog: Record<ToolId, ToolEntry> = entries;
export const toolIds = Object.keys(catalog) as ToolId[];

export function isToolId(name: unknown): name is ToolId {
  return toolIds.some((id) => id === name);
}

/** What `tools/ID/tool.tsx` exports. */
export interface Tool {
  View: FunctionComponent;
  complete?(
    inputs: Inputs,
    file: string,
    line: number,
    column: number,
    options: Workspace["options"],
  ): ReturnType<CompletionSource>;
}

const loaders = import.meta.glob<Tool>("../tools/*/tool.tsx");

export async function loadTool(id: ToolId): Promise<Tool> {
  const load = loaders[`../tools/${id}/tool.tsx`];
  if (!load) throw new Error(`there is no tool ${id}`);
  return load();
}
