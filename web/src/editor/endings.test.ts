import { ChangeSet, Text } from "@codemirror/state";
import { expect, test } from "vitest";
import { afterChanges, forEditor } from "./endings";

test.each([
  ["keeps each line's own ending", "a\r\nb\nc\r\n", { from: 2, to: 3, insert: "B" }, "a\r\nB\nc\r\n"],
  ["gives a new line the ending of the line edited", "a\r\nb\n", { from: 1, insert: "\nx" }, "a\r\nx\r\nb\n"],
  ["takes a deleted line's ending with it", "a\r\nb\nc\r\n", { from: 2, to: 4 }, "a\r\nc\r\n"],
  ["keeps the byte order mark", "\ufeffa\r\nb", { from: 3, insert: "\nc" }, "\ufeffa\r\nb\r\nc"],
])("an edit %s", (_, text, change, want) => {
  const held = Text.of(forEditor(text).split("\n"));
  expect(afterChanges(text, held, ChangeSet.of(change, held.length))).toBe(want);
});
