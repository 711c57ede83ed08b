import { expect, test } from "vitest";
import { yaml } from "./language";

test.each([
  ["flow lists", (depth) => `a: ${"[".repeat(depth)}${"]".repeat(depth)}\n`],
  ["open flow lists", (depth) => `a: ${"[".repeat(depth)}`],
  ["flow maps", (depth) => `a: ${"{a: ".repeat(depth)}b${"}".repeat(depth)}\n`],
  ["block lists", (depth) => `${"- ".repeat(depth)}a\n`],
])("%s have colours unless they are nested far too deep", (_, nested) => {
  expect(yaml.parser.parse(nested(100)).children).not.toEqual([]);
  for (const depth of [400, 2000]) {
    const { children, length } = yaml.parser.parse(nested(depth));
    expect([children.length, length]).toEqual([0, nested(depth).length]);
  }
});
