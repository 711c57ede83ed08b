import { offsetAt } from "../editor/offsets";
import type { Edit, SourceFile } from "../engine/types/api";

/** All that one tool works on: what is saved, shared and embedded. Never changed in place. */
export interface Workspace {
  files: readonly SourceFile[];
  /** The earlier side, while comparing. */
  before?: readonly SourceFile[] | undefined;
  /** The tool's own settings, as JSON. They may come from a link, so a view must not trust their types. */
  options: Readonly<Record<string, unknown>>;
  tab?: string | undefined;
}

/** Adds files, or replaces those of the same name in place. */
export function withFiles(files: readonly SourceFile[], added: readonly SourceFile[]): SourceFile[] {
  return [...new Map([...files, ...added].map((file) => [file.name, file])).values()];
}

export function withEdits(files: readonly SourceFile[], edits: readonly Edit[]): SourceFile[] {
  const changed = [...new Set(edits.map((edit) => edit.file))].flatMap((name) => {
    const file = files.find((each) => each.name === name) ?? { name };
    if (file.base64) return [];
    return {
      ...file,
      text: edited(
        file.text ?? "",
        edits.filter((edit) => edit.file === name),
      ),
    };
  });
  return withFiles(files, changed);
}

function edited(text: string, edits: readonly Edit[]): string {
  const lineEnd = text.includes("\r\n") ? "\r\n" : "\n";
  const changes = edits.map(({ line, column = 1, endLine, endColumn, text: inserted }) => {
    const from = line ? offsetAt(text, line, column) : text.length;
    const to = line ? offsetAt(text, endLine ?? line, endColumn ?? column) : from;
    const opening = !line && text !== "" && !text.endsWith("\n") ? "\n" : "";
    return { from, to, inserted: (opening + inserted).replaceAll("\n", lineEnd) };
  });
  // From the end, so that each change leaves the offsets of the rest alone.
  return changes
    .sort((a, b) => a.from - b.from)
    .reduceRight((rest, { from, to, inserted }) => rest.slice(0, from) + inserted + rest.slice(to), text);
}

export function sameFiles(a: Workspace, b: Workspace): boolean {
  const same = (left: readonly SourceFile[] = [], right: readonly SourceFile[] = []): boolean =>
    left.length === right.length &&
    left.every(
      ({ name, text, base64 }, at) =>
        name === right[at]?.name && text === right[at].text && base64 === right[at].base64,
    );
  return same(a.files, b.files) && same(a.before, b.before);
}

/** Whether going from one to the other would lose anything that the user did. The open tab does not count. */
export function sameWork(a: Workspace, b: Workspace): boolean {
  return sameFiles(a, b) && JSON.stringify(a.options) === JSON.stringify(b.options);
}
