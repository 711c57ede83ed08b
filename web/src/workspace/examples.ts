import examples from "virtual:examples";
import type { SourceFile } from "../engine/types/api";
import { type Precomputed, precomputed } from "./precomputed";
import { isToolId, type ToolId } from "./tools";
import type { Workspace } from "./workspace";

/** An entry of examples/TOOL/index.json. */
export interface ExampleEntry {
  /** The folder beside the index that holds its files. */
  id: string;
  title: string;
  description: string;
  /** The files to put first; the rest follow by path. */
  order?: string[];
  /** A folder with the earlier side, for an example that opens comparing. */
  before?: string;
  options?: Record<string, unknown>;
  tab?: string;
  /** The codes of the warnings and errors that it is meant to draw. */
  expect?: string[];
  /** Requests to answer at build time. */
  precompute?: { op: string; options: unknown }[];
}

export interface ExampleContent {
  files: SourceFile[];
  before?: SourceFile[];
  answers: Precomputed[];
}

export interface Example extends ExampleEntry {
  load(): Promise<ExampleContent>;
}

export function examplesOf(tool: ToolId): Example[] {
  return examples[tool] ?? [];
}

export async function openExample(tool: ToolId, example: Example): Promise<Workspace> {
  const { files, before, answers } = await example.load();
  precomputed.set(files, answers);
  return { files, before, tool, views: { [tool]: { options: example.options ?? {}, tab: example.tab } } };
}

/** The example that a saved workspace names as TOOL/ID, if this release has it. */
export function exampleNamed(name: string | undefined): Promise<Workspace> | undefined {
  const [tool, id] = name?.split("/") ?? [];
  if (!isToolId(tool)) return undefined;
  const example = examplesOf(tool).find((each) => each.id === id);
  return example && openExample(tool, example);
}

export function blankWorkspace(tool: ToolId): Workspace {
  return { files: [], tool, views: {} };
}
