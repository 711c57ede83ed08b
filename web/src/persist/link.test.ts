import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { expect, test } from "vitest";
import { decodeLink, encodeLink } from "../../tests/support/link";
import { fromStored, toStored } from "./format";
import { decodeFragment, encodeFragment } from "./link";

const fixture = (name: string) => readFileSync(new URL(`../../tests/fixtures/${name}`, import.meta.url), "utf8");
const link = fixture("v1/compared.link.txt");
const stored = JSON.parse(fixture("v1/compared.record.json"));

test.each(["appset", "kustomize", "selector", "lab", "learn", "compared"])(
  "what 0.1.0 stored of %s opens whole",
  async (name) => {
    const [record, linked] = [JSON.parse(fixture(`v1/${name}.record.json`)), fixture(`v1/${name}.link.txt`)];
    for (const [opened, old] of [
      [fromStored(record), record],
      [await decodeFragment(linked), JSON.parse(decodeLink(`#${linked}`))],
    ]) {
      const { tool, files, before, tab, redacted, example } = old;
      const { finished: _, ...options } = old.options; // a student's progress is kept apart
      expect(opened).toEqual({
        workspace: { tool, files, before, views: { [tool]: { options, tab } } },
        redacted,
        example: example && `${tool}/${example}`,
      });
      expect(fromStored(toStored(opened))).toEqual(opened);
    }
  },
);

test("a link of format 2 opens whole", async () => {
  const linked = fixture("v2/compared.link.txt");
  expect(toStored(await decodeFragment(linked))).toEqual(JSON.parse(decodeLink(`#${linked}`)));
});

test("a link survives being wrapped and punctuated", async () => {
  const fragment = await encodeFragment(fromStored(stored));
  expect(await decodeFragment(`#${fragment.slice(0, 40)}%0A${fragment.slice(40)}).`)).toEqual(fromStored(stored));
});

test.each([
  ["cut short", link.slice(0, -20), /damaged/],
  ["empty", "v1.", /damaged/],
  ["from a newer release", "v99.abc", /newer release/],
  ["not a workspace", encodeLink([]), /does not hold a workspace/],
  ["an unknown tool", encodeLink({ ...stored, tool: "constructor" }), /no tool/],
  ["a file without a name", encodeLink({ ...stored, files: [{}] }), /no name/],
  ["too long", `v1.${"A".repeat(1_000_001)}`, /too large/],
  ["expanding", `v1.${deflateSync(Buffer.alloc(40 << 20, " ")).toString("base64url")}`, /too large/],
])("a link that is %s gets a message", async (_, fragment, message) => {
  await expect(decodeFragment(fragment)).rejects.toThrow(message);
});

// FUZZ_RUNS=100000 npx vitest run link searches further.
test("any change to a link or to what it holds gives a sound workspace or a message", { timeout: 0 }, async () => {
  let seed = 1;
  const random = (below: number) => {
    seed = (seed * 48271) % 0x7fffffff;
    return seed % below;
  };
  const values = [null, 1, "x", true, [], {}, [[]], [{ name: 1 }], { name: "a", base64: "!" }];
  const mutate = (value) => {
    if (typeof value !== "object" || value === null || random(6) === 0) return values[random(values.length)];
    const key = Object.keys(value)[random(Object.keys(value).length)];
    return Object.assign(structuredClone(value), { [key]: mutate(value[key]) });
  };
  for (let run = 0; run < Number(process.env.FUZZ_RUNS ?? 600); run++) {
    const at = 3 + random(link.length - 3);
    const fragment =
      run % 2
        ? encodeLink(mutate(stored))
        : link.slice(0, at) + String.fromCharCode(32 + random(95)) + link.slice(at + random(3));
    const outcome = await decodeFragment(fragment).catch((error) => error);
    if (outcome instanceof Error) expect(outcome.message).toMatch(/^(It|Its|One) .*\.$/);
    else
      for (const file of outcome.workspace.files)
        expect([typeof file.name, typeof (file.text ?? atob(file.base64))]).toEqual(["string", "string"]);
  }
});
