import { expect, test } from "vitest";
import { withEdits } from "./workspace";

test.each([
  [
    "counts columns in code points",
    "a: 🙂 old\n",
    [{ line: 1, column: 6, endLine: 1, endColumn: 9, text: "new" }],
    "a: 🙂 new\n",
  ],
  ["keeps a BOM and CRLF", "\ufeffa: 1\r\n", [{ line: 1, column: 1, text: "b: 2\n" }], "\ufeffb: 2\r\na: 1\r\n"],
  ["appends on a line of its own", "a: 1", [{ text: "---\n" }], "a: 1\n---\n"],
  [
    "takes edits in any order",
    "a\nb\nc\n",
    [
      { line: 3, endLine: 4, endColumn: 1, text: "" },
      { line: 1, endColumn: 2, text: "xx" },
    ],
    "xx\nb\n",
  ],
])("an edit %s", (_, text, edits, want) => {
  expect(
    withEdits(
      [{ name: "f", text }],
      edits.map((edit) => ({ ...edit, file: "f" })),
    ),
  ).toEqual([{ name: "f", text: want }]);
});
