import type { ChangeSet, Text } from "@codemirror/state";

const byteOrderMark = "\ufeff";

/** A file's text as an editor holds it. */
export function forEditor(text: string): string {
  return text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
}

/**
 * A file's text after an editor's changes to `earlier`, which is that text as the editor held it. Kustomize hashes the
 * bytes, so the byte order mark stays, each line keeps its own ending, and a new line takes that of the line edited.
 */
export function afterChanges(text: string, earlier: Text, changes: ChangeSet): string {
  const mark = text.startsWith(byteOrderMark) ? byteOrderMark : "";
  const later = changes.apply(earlier);
  if (!text.includes("\r")) return mark + later.toString();
  const had = text.match(/\r\n?|\n/g) ?? [];
  const stretches: string[][] = [];
  let done = 0;
  changes.iterChanges((from, to, _, __, inserted) => {
    const first = earlier.lineAt(from).number - 1;
    stretches.push(had.slice(done, first), Array(inserted.lines - 1).fill(had[first] ?? had.at(-1)));
    done = earlier.lineAt(to).number - 1;
  });
  const endings = [...stretches, had.slice(done)].flat();
  return mark + [...later.iterLines()].map((line, at) => line + (endings[at] ?? "")).join("");
}
