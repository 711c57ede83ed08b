import { expect, test } from "vitest";
import { Mirror } from "./call";

test("a call carries only the files that changed", () => {
  const mirror = new Mirror(1);
  const files = [
    { name: "a", text: "1" },
    { name: "b", text: "2" },
  ];
  expect(mirror.call({ op: "op" }, { files }).contents).toEqual(files);
  expect(mirror.call({ op: "op" }, { files })).toMatchObject({ files: undefined, contents: [] });
  expect(mirror.call({ op: "op" }, { files: [files[0], { name: "b", text: "3" }] })).toMatchObject({
    files: [
      { name: "a", sent: 0 },
      { name: "b", sent: 1 },
    ],
    contents: [{ name: "b", text: "3" }],
  });
});
