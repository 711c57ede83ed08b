import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { tryIt } from "./support/embedding";
import { expect, expectAccessible, open, replaceText, test } from "./support/playground";
import { siteFolder } from "./support/server.mjs";

const folder = join(siteFolder, "manual");

test("every link of the manual leads to a file, and to a heading that is there", () => {
  const pages = readdirSync(folder).filter((name) => name.endsWith(".html"));
  expect(pages).toContain("diagnostics.html");
  for (const name of pages) {
    const links = readFileSync(join(folder, name), "utf8").matchAll(/<(?:a href|img src)="([^":#]*)(?:#([^"]*))?"/g);
    for (const [link, file, anchor] of links) {
      const target = readFileSync(join(folder, file || name), "utf8");
      expect(!anchor || target.includes(`id="${anchor}"`), `${name}: ${link}`).toBe(true);
    }
  }
});

test("it is searched, and its examples are live", async ({ page }) => {
  await page.goto("manual/");
  await page.keyboard.press("/");
  await page.keyboard.type("explaining a buil");
  await expect(page.locator(".found a").first()).toContainText("Kustomize › Explaining a build");
  await expectAccessible(page);
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(/kustomize\.html#explaining-a-build$/);
  const overlay = await tryIt(page, 1);
  await replaceText(overlay, "base/kustomization.yaml", "8080", "9090");
  await expect(overlay.getByRole("tabpanel")).toContainText('PORT: "9090"');
  await expectAccessible(page);
});

test("it fits a phone, in the dark", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await page.emulateMedia({ colorScheme: "dark" });
  await page.goto("manual/appset.html");
  await tryIt(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  await expectAccessible(page);
});

test("a diagnostic's code leads to its section", async ({ page, context }) => {
  await open(page, "appset", { files: { "a.yaml": "kind: ApplicationSet\nspec: a: b\n" } });
  const opened = context.waitForEvent("page");
  await page.getByRole("link", { name: "yaml-syntax" }).first().click();
  await expect((await opened).locator("h3:target")).toHaveText("yaml-syntax");
});
