import examples from "virtual:examples";
import type { SourceFile } from "../engine/types/api";
import { catalog, type ToolId } from "./catalog";
import { type Precomputed, precomputed } from "./precomputed";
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

export async function openExample(example: Example): Promise<Workspace> {
  const { files, before, answers } = await example.load();
  precomputed.set(files, answers);
  return { files, before, options: example.options ?? {}, tab: example.tab };
}

export function blankWorkspace(tool: ToolId): Workspace {
  return { files: catalog[tool].blank.map((name) => ({ name, text: "" })), options: {} };
}
