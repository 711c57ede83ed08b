import type { Page } from "@playwright/test";
import { editor, expect, expectAccessible, open, paste, replaceText, settled, test } from "./support/playground";

const prod = "overlays/prod/kustomization.yaml";
const tab = (page: Page, name: string) => page.getByRole("tab", { name: new RegExp(`^${name}`) });
const row = (page: Page, table: string, text: string) =>
  page.getByRole("table", { name: table }).getByRole("row").filter({ hasText: text });

test("a suffix changes when a literal does", async ({ page }) => {
  await open(page, "kustomize", {
    files: { "kustomization.yaml": "configMapGenerator:\n- name: conf\n  literals: [A=1]\n" },
  });
  await expect(row(page, "Generated names", "conf-")).toContainText("conf-89g4tffbfk");
  await expect(page.getByText('{"data":{"A":"1"},"kind":"ConfigMap","name":""}')).toBeVisible();
  await replaceText(page, "kustomization.yaml", "A=1", "A=2");
  await expect(row(page, "Generated names", "conf-")).toContainText(/conf-(?!89g4tffbfk)\w{10}/);
});

test("a key shows each layer that set it, and leads to the line", async ({ page }) => {
  await open(page, "kustomize");
  await expectAccessible(page);
  const key = row(page, "Keys by layer", "LOG_LEVEL");
  await expect(key.getByRole("cell")).toHaveText(["warn", /^info/, /^warn overrides/, ""]);
  await key.getByTitle("Go to base/kustomization.yaml:6").click();
  await expect(page.getByRole("textbox", { name: "base/kustomization.yaml" })).toBeFocused();
  await page.getByRole("radio", { name: /prod-db/ }).check();
  await expect(row(page, "Keys by layer", "DB_SEED")).toContainText("dropped");
});

test("Secret values are masked until asked for, and again afterwards", async ({ page }) => {
  await open(page, "kustomize");
  const results = page.locator(".results");
  await page.getByRole("radio", { name: /prod-db/ }).check();
  await expect(results).not.toContainText("example-prod-password");
  await page.getByLabel("Show Secret values").check();
  await expect(results).toContainText("example-prod-password");
  await replaceText(page, prod, "namespace: shop", "namespace: [");
  await expect(results).toContainText("last good result");
  await page.getByLabel("Show Secret values").uncheck();
  await expect(results).not.toContainText("example-prod-password");
});

test("an unrewritten reference has its cause, and the offered configuration mends it", async ({ page }) => {
  await open(page, "kustomize", { example: "references" });
  await expectAccessible(page);
  const missed = page.getByRole("list", { name: "Not rewritten" }).getByRole("listitem");
  await expect(missed.filter({ hasText: "Deployment/worker" })).toContainText(
    "The Deployment is in the namespace jobs and the ConfigMap has no namespace",
  );
  const offered = await missed.filter({ hasText: "Backup/nightly" }).locator(".cm-line").allTextContents();
  await page.getByRole("button", { name: "New file" }).click();
  await page.getByLabel("Path").fill("names.yaml");
  await page.keyboard.press("Enter");
  await paste(page, "names.yaml", offered.join("\n"));
  await replaceText(page, "kustomization.yaml", "resources:", "configurations: [names.yaml]\nresources:");
  await expect(row(page, "Rewritten", "Backup/nightly")).toContainText(/storage-keys-\w{10}/);
});

test("an edit predicts a rollout, or that there is none", async ({ page }) => {
  await open(page, "kustomize");
  await tab(page, "Compare").click();
  await page.getByRole("button", { name: "Start comparing" }).click();
  await expect(page.getByText("No changes")).toBeVisible();
  await replaceText(page, prod, "LOG_LEVEL=warn", "LOG_LEVEL=error");
  await expect(row(page, "Workloads", "prod-shop")).toContainText("rolls out");
  await expect(page.getByRole("list", { name: /Changes to ConfigMap/ })).toContainText("LOG_LEVEL warn → error");
  await expect(page.getByRole("list", { name: "Left behind" })).toContainText("prod-app-config-");

  await open(page, "kustomize", { example: "rollout" });
  await expect(row(page, "Workloads", "Deployment/worker")).toContainText("will not restart");
  await expectAccessible(page);
});

test("a missing behavior is placed and mended, and the last good result stays", async ({ page }) => {
  await open(page, "kustomize");
  await replaceText(page, prod, "    behavior: merge\n", "");
  await expect(page.locator(".callout-error")).toContainText("behavior must be merge or replace");
  await expect(row(page, "Generated names", "prod-app-config-")).toBeVisible();
  await page.getByRole("button", { name: "Set behavior: merge" }).click();
  await expect(page.locator(".callout-error")).toHaveCount(0);
});

test("all overlays stand side by side, and one can be opened", async ({ page }) => {
  await open(page, "kustomize");
  await tab(page, "All overlays").click();
  await expect(row(page, "Suffixes by overlay", "Secret").getByRole("cell")).toHaveText([
    /^\w{10}$/,
    /^\w{10}$/,
    /^\w{10}same as dev$/,
  ]);
  await settled(page);
  await expectAccessible(page);
  await page.getByRole("table").getByRole("button", { name: "overlays/staging" }).click();
  await expect(page.getByRole("combobox", { name: "Build" })).toHaveValue("overlays/staging");
  await expect(row(page, "Keys by layer", "LOG_LEVEL")).toContainText("debug");
});

test("a remote base can be skipped, or its output supplied", async ({ page }) => {
  await open(page, "kustomize", { files: { "kustomization.yaml": "resources: [https://git.example/org/repo]\n" } });
  await expect(page.locator(".callout-error")).toContainText("never fetches");
  await page.getByLabel("Skip what is not supplied").check();
  await expect(page.locator(".callout-error")).toHaveCount(0);
  await expect(page.getByRole("status").filter({ hasText: "incomplete" })).toBeVisible();
  await page.getByRole("button", { name: /Supply its output/ }).click();
  const name = "rendered/git.example-org-repo.yaml";
  await expect(await editor(page, name)).toBeFocused();
  await paste(page, name, "{apiVersion: v1, kind: Pod, metadata: {name: web}}");
  await expect(page.locator(".results-summary")).toHaveText("1 object, 0 generated");
});
