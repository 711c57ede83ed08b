import type { Sides } from "../engine/operations";
import type { SourceFile } from "../engine/types/api";
import { type ToolId, toolIds } from "./tools";

/** A tool's own settings, as JSON. They may come from a link, so a view must not trust their types. */
export type Options = Readonly<Record<string, unknown>>;

export interface ViewState {
  options: Options;
  tab?: string | undefined;
}

/** All that is saved, shared and embedded. Never changed in place. */
export interface Workspace extends Sides {
  /** The view that is open. */
  tool: ToolId;
  views: Readonly<Partial<Record<ToolId, ViewState>>>;
}

export type Side = keyof Sides;
export const sides: readonly Side[] = ["files", "before"];

const noOptions: Options = {};

export function optionsOf({ views }: Pick<Workspace, "views">, tool: ToolId): Options {
  return views[tool]?.options ?? noOptions;
}

export function withView(workspace: Workspace, tool: ToolId, changes: Partial<ViewState>): Workspace {
  const view = { ...workspace.views[tool], options: optionsOf(workspace, tool), ...changes };
  return { ...workspace, views: { ...workspace.views, [tool]: view } };
}

/** Merges into a tool's options. An undefined value removes one. */
export function withOptions(workspace: Workspace, tool: ToolId, changes: Options): Workspace {
  const merged = Object.entries({ ...optionsOf(workspace, tool), ...changes });
  return withView(workspace, tool, { options: Object.fromEntries(merged.filter(([, value]) => value !== undefined)) });
}

const lineages = new WeakMap<SourceFile, object>();

/** The same object for a file and for all that it becomes, by edits and moves. */
export function lineageOf(file: SourceFile): object {
  return lineages.get(file) ?? file;
}

export function succeeding(earlier: SourceFile | undefined, file: SourceFile): SourceFile {
  if (earlier) lineages.set(file, lineageOf(earlier));
  return file;
}

/** Adds files, or replaces those of the same name in place. */
export function withFiles(files: readonly SourceFile[], added: readonly SourceFile[]): SourceFile[] {
  const byName = new Map(files.map((file) => [file.name, file]));
  for (const file of added) byName.set(file.name, succeeding(byName.get(file.name), file));
  return [...byName.values()];
}

export function fileNamed(files: readonly SourceFile[] | undefined, name: string | undefined): SourceFile | undefined {
  return files?.find((file) => file.name === name);
}

export function isEmpty(file: SourceFile): boolean {
  return !file.base64 && !file.text?.trim();
}

export function sameContent(a: SourceFile | undefined, b: SourceFile | undefined): boolean {
  return a === b || (!!a && !!b && a.text === b.text && a.base64 === b.base64 && a.role === b.role);
}

export function sameFiles(a: Sides, b: Sides): boolean {
  return sides.every((side) => {
    const [left = [], right = []] = [a[side], b[side]];
    const sameAt = (file: SourceFile, at: number): boolean =>
      file.name === right[at]?.name && sameContent(file, right[at]);
    return left === right || (left.length === right.length && left.every(sameAt));
  });
}

/** Whether going from one to the other would lose anything that the user did. The open tool and tab do not count. */
export function sameWork(a: Workspace, b: Workspace): boolean {
  const sameOptions = (tool: ToolId): boolean =>
    JSON.stringify(optionsOf(a, tool)) === JSON.stringify(optionsOf(b, tool));
  return sameFiles(a, b) && toolIds.every(sameOptions);
}
