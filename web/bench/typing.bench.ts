import type { Page } from "@playwright/test";
import { writeFiles } from "../tests/support/binary";
import { appset, fleet, kustomizeTree, repository } from "../tests/support/inputs";
import { editor, expect, open, openFolder, test } from "../tests/support/playground";
import { percentile, printTable } from "./measure";
import { engineMegabytes, heapMegabytes, timeToResult, watchEngineMemory } from "./tab";

/** Puts the cursor right after some text in a file. */
async function placeCursor(page: Page, files: Record<string, string>, name: string, after: string): Promise<void> {
  const lines = files[name].slice(0, files[name].indexOf(after) + after.length).split("\n");
  await (await editor(page, name)).press("ControlOrMeta+Home");
  for (let line = 1; line < lines.length; line++) await page.keyboard.press("ArrowDown");
  for (const _ of lines[lines.length - 1]) await page.keyboard.press("ArrowRight");
}

/** Types five new digits and deletes them, over and over, at about ten keys a second. */
async function type(page: Page, keys: number, pause = 100): Promise<number[]> {
  const times: number[] = [];
  for (let at = 0; at < keys; at++) {
    const key = at % 10 < 5 ? String(Math.floor(Math.random() * 10)) : "Backspace";
    times.push(await timeToResult(page, () => page.keyboard.press(key)));
    await page.waitForTimeout(pause);
  }
  return times;
}

const fleetOf = (clusters: number): Record<string, string> => ({
  "clusters.yaml": fleet(clusters),
  "appset.yaml": appset(),
});

test("from a keystroke to the painted result", async ({ page }) => {
  const edits = [100, 1000].flatMap((size) => [
    {
      name: `${size} clusters, in the template`,
      tool: "appset",
      files: fleetOf(size),
      file: "appset.yaml",
      after: "}}-shop",
    },
    {
      name: `${size} clusters, in the selector`,
      tool: "appset",
      files: fleetOf(size),
      file: "appset.yaml",
      after: "[edge",
    },
    {
      name: `${size} clusters, in one Secret`,
      tool: "appset",
      files: fleetOf(size),
      file: "clusters.yaml",
      after: "region: region-0",
    },
  ]);
  edits.push({
    name: "20 Kustomize resources, in a literal",
    tool: "kustomize",
    files: kustomizeTree(20),
    file: "prod/kustomization.yaml",
    after: "LEVEL=warn",
  });
  edits.push(
    {
      name: "300 Applications, in an env file",
      tool: "folder",
      files: repository(300),
      file: "overlays/app-0/app.env",
      after: "warn",
    },
    {
      name: "300 Applications, in a values file",
      tool: "folder",
      files: repository(300),
      file: "values/app-2.yaml",
      after: "warn",
    },
  );
  const rows = [];
  for (const { name, tool, files, file, after } of edits) {
    await page.goto("about:blank");
    if (tool === "folder") {
      await open(page, "appset", { example: "clusters" });
      await openFolder(page, writeFiles(test.info().outputPath(name), files));
      await expect(page.locator(".results-summary")).toContainText("600 objects");
    } else await open(page, tool, { files, options: tool === "kustomize" ? { dir: "prod" } : {} });
    await placeCursor(page, files, file, after);
    const times = await type(page, 100);
    rows.push([name, percentile(times, 50), percentile(times, 95)]);
  }
  printTable("Typing", ["Edit", "Median (ms)", "p95 (ms)"], rows);
});

test("memory over a thousand edits", async ({ page }) => {
  const files = fleetOf(100);
  await watchEngineMemory(page);
  await open(page, "appset", { files });
  await placeCursor(page, files, "appset.yaml", "}}-shop");
  const rows = [];
  for (let edits = 250; edits <= 1250; edits += 250) {
    await type(page, 250, 0);
    rows.push([edits, (await heapMegabytes(page)).toFixed(1), (await engineMegabytes(page)).toFixed(1)]);
  }
  printTable("Memory at 100 clusters", ["Edits", "Page heap (MB)", "Engine (MB)"], rows);
});
