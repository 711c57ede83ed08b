import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, expectAccessible, open, settled, test } from "./support/playground";

for (const tool of ["appset", "kustomize", "selector", "lab", "learn"]) {
  test(`${tool} opens on something that works, and fits and passes axe in both themes`, async ({ page }) => {
    await open(page, tool);
    await expect(page.getByRole("contentinfo")).toContainText("Argo CD 3.5.1, Kustomize 5.8.1 and Kubernetes 1.34");
    await expect(page.locator(".callout-error")).toHaveCount(0);
    await expectAccessible(page);
    await page.emulateMedia({ colorScheme: "dark" });
    await page.setViewportSize({ width: 360, height: 740 });
    await expectAccessible(page);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });
}

for (const tool of ["appset", "kustomize", "selector", "lab"]) {
  test(`each ${tool} example draws just the problems that it is meant to`, async ({ page }) => {
    const examples = JSON.parse(readFileSync(join(import.meta.dirname, `../examples/${tool}/index.json`), "utf8"));
    await open(page, tool);
    for (const { title, expect: wanted = [] } of examples) {
      await page.getByRole("button", { name: "Examples" }).click();
      await page.getByRole("dialog").getByText(title, { exact: true }).click();
      await expect(page.getByRole("dialog")).toHaveCount(0);
      await settled(page);
      await page.getByRole("tab", { name: /^Problems/ }).click();
      const codes = page.locator(".problems :is(.callout-error, .callout-warning) .problem-foot code");
      await expect.poll(async () => [...new Set(await codes.allTextContents())].sort(), title).toEqual(wanted.sort());
    }
  });
}

test("only the open tool's module is fetched, and Back returns to the last tool", async ({ page }) => {
  const modules: string[] = [];
  page.on("request", (request) => modules.push(...(/(\w+)\.wasm/.exec(request.url())?.slice(1) ?? [])));
  await open(page, "selector");
  expect(modules).toEqual(["selector"]);
  await page.getByRole("link", { name: "Kustomize" }).click();
  await expect.poll(() => modules).toEqual(["selector", "kustomize"]);
  await page.goBack();
  await expect(page.getByRole("link", { name: "Selectors" })).toHaveAttribute("aria-current", "page");
});

test("the chosen theme outlasts a reload", async ({ page }) => {
  await open(page, "selector");
  await page.getByRole("button", { name: "Switch between light and dark" }).click();
  await page.reload();
  await expect(page.locator(".page")).toHaveCSS("background-color", "rgb(14, 17, 23)");
});

test("a module that cannot be fetched is a message, and the next edit tries again", async ({
  page,
  expectedErrors,
}) => {
  expectedErrors.push(/503/);
  await page.route(/\.wasm/, (route) => route.fulfill({ status: 503 }));
  await open(page, "selector");
  await expect(page.getByText("the engine could not be loaded")).toBeVisible();
  await page.unrouteAll();
  await page.locator(".file-card .cm-content").first().press("Enter");
  await expect(page.getByText("the engine could not be loaded")).toHaveCount(0);
});
