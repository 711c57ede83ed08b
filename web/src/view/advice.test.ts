import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { adviceOf } from "./advice";

test("no hint that the manual shows sends a reader of the page to a flag or a pipe", () => {
  const manual = readFileSync(new URL("../../../docs/diagnostics.md", import.meta.url), "utf8");
  const ours = /--(repo|root|charts|fleet|rendered|argocd-namespace|skip-external|config)\b|genscope appset/;
  const hints = [...manual.matchAll(/^```console\n(.*?)^```/gms)]
    .flatMap(([, output]) => output.split("\n"))
    .filter((line) => /^ {2}[A-Za-z]/.test(line) && ours.test(line));
  expect(hints.length).toBeGreaterThan(10);
  expect(hints.map(adviceOf).filter((hint) => ours.test(hint))).toEqual([]);
});
