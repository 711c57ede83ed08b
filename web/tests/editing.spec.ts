import type { Page } from "@playwright/test";
import { applicationSet, documents, fleet, openTab, production, rowOf, secret, summary, table } from "./support/appset";
import { pods } from "./support/inputs";
import { editor, expect, expectAccessible, open, replaceText, test, textOf } from "./support/playground";

const files = { "clusters.yaml": fleet, "appset.yaml": applicationSet(production) };
const withSet = (name: string) => ({ ...files, "appset.yaml": applicationSet(production, { name }) });
const undo = (page: Page) => page.getByRole("banner").getByRole("button", { name: /^Undo/ });

test("one history covers typing, a label and a deleted file, across files and sides", async ({ page }) => {
  await open(page, "appset", { files });
  await (await editor(page, "appset.yaml")).pressSequentially("# note\n");
  await page.getByRole("button", { name: "Edit label env of staging" }).click();
  await page.keyboard.type("prod\n");
  await expect(summary(page)).toHaveText("3 of 4 clusters → 3 Applications");
  await page.getByRole("button", { name: "Delete appset.yaml" }).click();
  await page.getByRole("button", { name: "Before" }).click();

  await undo(page).click();
  await expect(summary(page)).toHaveText("3 of 4 clusters → 3 Applications");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(summary(page)).toHaveText("2 of 4 clusters → 2 Applications");
  await (await editor(page, "clusters.yaml")).press("ControlOrMeta+z");
  expect(await textOf(page, "appset.yaml")).toBe(files["appset.yaml"]);
  await page.keyboard.press("ControlOrMeta+Shift+Z");
  await expect(await editor(page, "appset.yaml")).toContainText("# note");
});

test("a double click makes a fix once, and deletes one file", async ({ page }) => {
  await open(page, "appset", {
    files: { ...files, "appset.yaml": applicationSet(production, { server: "{{server}}" }) },
  });
  await page.locator(".problem-foot .button").first().dblclick();
  await expect(summary(page)).toHaveText("2 of 4 clusters → 2 Applications");
  expect(await textOf(page, "appset.yaml")).toBe(files["appset.yaml"]);

  await page.getByRole("button", { name: "Delete clusters.yaml" }).dblclick();
  await expect(page.locator(".file-name")).toHaveText(["appset.yaml"]);
  await expect(page.getByRole("button", { name: "Undo", exact: true })).toBeVisible();
});

test("Copy says when its result is from an earlier text", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await open(page, "appset", { files, tab: "applications" });
  await replaceText(page, "appset.yaml", "goTemplate: true", "goTemplate: [");
  await expect(summary(page)).toContainText("last good result");
  await page.getByRole("button", { name: "Copy 2 Applications as YAML" }).click();
  await expect(page.getByText("Copied the result of an earlier text")).toBeVisible();
});

test("a large fleet is searched and filtered", async ({ page }) => {
  const clusters = Array.from({ length: 1000 }, (_, at) => secret(`c${at}`, { env: at === 700 ? "dev" : "prod" }));
  await open(page, "appset", {
    files: { ...withSet('{{if eq .name "c7"}}{{fail "no"}}{{end}}{{.name}}'), "clusters.yaml": documents(...clusters) },
  });
  const names = table(page, "Clusters").getByRole("rowheader");
  await page.getByRole("button", { name: "Unmatched" }).click();
  await expect(names).toHaveText([/c700/, /in-cluster/]);
  await page.getByRole("button", { name: "Failed" }).click();
  await expect(names).toHaveText([/^yes: c7 then fails/]);
  await page.getByRole("button", { name: "All", exact: true }).click();
  await page.getByLabel("Search clusters").fill("c999");
  await expect(names).toHaveText([/c999/]);
  await expectAccessible(page, ".result-pane");

  await openTab(page, "Applications");
  await page.getByLabel("Search Applications").fill("c888");
  await expect(page.getByRole("textbox", { name: "YAML of c888" })).toBeVisible();
  await openTab(page, "Parameters");
  await page.getByLabel("Search rows").fill("c777");
  await expect(table(page, "Parameters of c777")).toBeVisible();
});

test("the editor finds and replaces, indents with Tab, and can have more room", async ({ page }) => {
  await open(page, "appset", { files });
  const box = await editor(page, "clusters.yaml");
  await box.press("ControlOrMeta+f");
  await page.getByRole("textbox", { name: "Find" }).pressSequentially('"staging"');
  await page.getByRole("textbox", { name: "Replace" }).pressSequentially('"prod"');
  await expectAccessible(page, ".file-panel");
  await page.getByRole("button", { name: "replace all" }).click();
  await expect(summary(page)).toHaveText("3 of 4 clusters → 3 Applications");

  await (await editor(page, "appset.yaml")).getByText("goTemplate").click();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Escape");
  await page.keyboard.press("Tab");
  await expect(page.getByRole("separator")).toBeFocused();
  expect(await textOf(page, "appset.yaml")).toContain("\n    goTemplate");
  await expect(page.locator(".callout-error")).toContainText(/Indent it by 2 spaces, not 4.*appset.yaml:7/);

  const size = async () => (await page.locator(".file-card").first().boundingBox()) ?? { width: 0, height: 0 };
  const before = await size();
  await page.getByRole("separator").press("ArrowRight");
  await page.getByRole("button", { name: "Show appset.yaml at full height" }).click();
  await expect.poll(async () => (await size()).height).toBeGreaterThan(1.7 * before.height);
  expect((await size()).width).toBeGreaterThan(before.width);
});

test("the headline says when Argo CD would apply nothing", async ({ page }) => {
  await open(page, "appset", { files: withSet("same") });
  await expect(summary(page)).toHaveText(/^Argo CD would apply nothing/);
});

test("hover, or a key, explains the text, and the cursor lights up its results", async ({ page }) => {
  await open(page, "appset", { files });
  const [box, tip] = [await editor(page, "appset.yaml"), page.locator(".hover")];
  await box.getByText("{{.nameNormalized}}").hover();
  await expect(tip.locator("dt, dd")).toHaveText(["my_cluster", "my-cluster", "other", "other"]);
  await box.getByText("matchLabels").click();
  await page.mouse.move(0, 0);
  await page.keyboard.press("ControlOrMeta+i");
  await expect(tip).toContainText(/Selects 2 of 4 clusters.*Each of these labels must be there/);
  await expect(page.locator("[data-here]")).toHaveText(["env=prod"]);
  await (await editor(page, "clusters.yaml")).getByText("do-not-show").click();
  await expect(rowOf(page, "Clusters", "my_cluster").locator("[data-here]")).toBeVisible();

  await open(page, "kustomize", {
    files: { "kustomization.yaml": "configMapGenerator:\n- name: conf\n  literals: [A=1]\n" },
  });
  await (await editor(page, "kustomization.yaml")).getByText("name", { exact: true }).hover();
  await expect(tip).toContainText("ConfigMap conf-89g4tffbfk");

  const service = "apiVersion: v1\nkind: Service\nmetadata: {name: a}\nspec:\n  selector: {env: prod}\n";
  await open(page, "selector", { files: { "objects.yaml": `${service}---\n${pods(2)}` } });
  await (await editor(page, "objects.yaml")).getByText("selector").hover();
  await expect(tip).toContainText(/Selects Pods.*env=prod.*pod-1/);
});
