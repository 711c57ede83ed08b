import type { FunctionComponent } from "preact";
import type { Completions, Cursor, Hover } from "../editor/assistance";
import type { Diagnose } from "../workspace/findings";
import type { Inputs } from "../workspace/inputs";
import type { ToolId } from "../workspace/tools";
import type { Options } from "../workspace/workspace";

export type Assist<Answer> = (inputs: Inputs, at: Cursor, options: Options) => Promise<Answer | null>;

/** What `tools/ID/tool.tsx` exports. */
export interface Tool {
  View: FunctionComponent;
  diagnose?: Diagnose;
  complete?: Assist<Completions>;
  hover?: Assist<Hover>;
}

const loaders = import.meta.glob<Tool>("../tools/*/tool.tsx");

export async function loadTool(id: ToolId): Promise<Tool> {
  const load = loaders[`../tools/${id}/tool.tsx`];
  if (!load) throw new Error(`there is no tool ${id}`);
  return load();
}
