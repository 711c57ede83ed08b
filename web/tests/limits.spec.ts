import { spawnSync } from "node:child_process";
import { zipSync } from "fflate";
import { binary, startServer, writeFiles } from "./support/binary";
import { appset, fleet, kustomizeTree } from "./support/inputs";
import { oversized } from "./support/oversized";
import { everythingStored, expect, open, paste, replaceText, settled, test, textOf } from "./support/playground";

const refusal = /limit|budget|cycle/;
const cases = Object.entries(oversized);

test("the command line refuses each oversized input", () => {
  for (const [name, { tool, files, dir = "." }] of cases) {
    const cwd = writeFiles(test.info().outputPath(name), files);
    const { status, stderr } = spawnSync(binary, [tool, dir], { cwd, encoding: "utf8" });
    expect.soft({ name, status, stderr }).toEqual({ name, status: 1, stderr: expect.stringMatching(refusal) });
  }
});

test("the server refuses each, and answers the next request", async () => {
  const server = await startServer();
  try {
    for (const [name, { tool, files, dir }] of cases) {
      expect.soft((await server.post(tool, files, { dir })).diagnostics[0]?.code, name).toMatch(refusal);
    }
    expect(
      JSON.stringify((await server.post("appset", { "all.yaml": `${fleet(1)}---\n${appset()}` })).result),
    ).toContain("shop-0-shop");
  } finally {
    server.close();
  }
});

test("the page refuses each, keeps the text, and answers the next edit", async ({ page }) => {
  for (const [name, { tool, files, dir }] of cases) {
    // A link holds less than the largest of them.
    await open(page, tool, { files: tool === "appset" ? { ...files, "appset.yaml": "" } : files, options: { dir } });
    if (tool === "appset") await paste(page, "appset.yaml", files["appset.yaml"]);
    await expect.soft(page.locator(".callout-error code").first(), name).toHaveText(refusal);
    if (tool !== "appset") continue;
    expect((await textOf(page, "appset.yaml")) === files["appset.yaml"], `the text of ${name} is kept`).toBe(true);
    await paste(page, "appset.yaml", appset());
    await expect(page.locator(".callout-error"), name).toHaveCount(0);
    await expect(page.locator(".results-summary")).toContainText("Application");
  }
});

test("a worker that dies is replaced", async ({ page }) => {
  await open(page, "appset", { files: { "clusters.yaml": fleet(2), "appset.yaml": appset() } });
  await page.workers()[0].evaluate(() => {
    self.onmessage = () => self.postMessage({ kind: "crash", message: "RangeError: Maximum call stack size exceeded" });
  });
  await paste(page, "clusters.yaml", fleet(3));
  await expect(page.getByText("the engine was stopped: RangeError")).toBeVisible();
  expect(await textOf(page, "clusters.yaml")).toBe(fleet(3));
  await paste(page, "clusters.yaml", fleet(4));
  await expect(page.locator(".results-summary")).toContainText("4 Applications");
});

test("a build whose worker dies in the middle is made again at the next edit", async ({ page }) => {
  const files = kustomizeTree(4);
  await open(page, "kustomize", { files, options: { dir: "prod" } });
  const [worker] = page.workers();
  await worker.evaluate(() => {
    // Go's runtime asks for the time as it works, so this leaves it halfway through a request.
    performance.now = () => {
      throw new RangeError("out of memory");
    };
  });
  const ended = worker.waitForEvent("close");
  await replaceText(page, "prod/kustomization.yaml", "prod-", "lost-");
  await ended;
  await replaceText(page, "prod/kustomization.yaml", "lost-", "next-");
  await expect(page.locator(".results-body")).toContainText("next-config-0");
  await expect(page.locator(".callout-error")).toHaveCount(0);
});

test("a large workspace is saved and checked in a second worker", async ({ page }) => {
  await open(page, "appset", { files: { "clusters.yaml": fleet(100, "hunter2hunter2"), "appset.yaml": appset() } });
  await expect.poll(() => page.workers().length).toBe(2);
  await expect.poll(() => everythingStored(page)).toContain("REDACTED");
  expect(await everythingStored(page)).not.toContain("hunter2hunter2");
});

test("a zip that expands past the limit is refused, and the work stays", async ({ page }) => {
  const buffer = Buffer.from(zipSync({ "a.yaml": new Uint8Array(70 << 20) }, { level: 1 }));
  await open(page, "appset", { files: { "clusters.yaml": fleet(2), "appset.yaml": appset() } });
  await page
    .locator("input[type=file]")
    .first()
    .setInputFiles({ name: "big.zip", mimeType: "application/zip", buffer });
  await expect(page.getByText("That is more than 64 MB")).toBeVisible();
  await settled(page);
  expect(await textOf(page, "clusters.yaml")).toBe(fleet(2));

  const cwd = writeFiles(test.info().outputPath(), { "big.zip": buffer });
  expect(spawnSync(binary, ["appset", "big.zip"], { cwd, encoding: "utf8" }).stderr).toContain("[limit-exceeded]");
});
