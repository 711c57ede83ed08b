import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import type { Page } from "@playwright/test";
import type { ExampleEntry } from "../src/workspace/examples";
import {
  applicationSet,
  cursorLine,
  documents,
  fleet,
  openTab,
  production,
  rowOf,
  summary,
  table,
} from "./support/appset";
import { editor, expect, expectAccessible, open, openFolder, replaceText, settled, test } from "./support/playground";

const examples = fileURLToPath(new URL("../examples/appset/", import.meta.url));
const generator = (page: Page, name: string | RegExp) =>
  page.getByRole("list", { name: "Generators" }).getByRole("button", { name });

test("says which of a merge's twelve children supplied each value", async ({ page }) => {
  await open(page, "appset", { example: "merge" });
  await expect(summary(page)).toHaveText("5 of 7 clusters → 5 Applications");
  await expect(generator(page, /^1\.\d+ /)).toHaveCount(12);
  await table(page, "Parameter sets").getByRole("button", { name: "prod-eu" }).click();
  const cells = (name: string) => rowOf(page, "Parameters of prod-eu", name).getByRole("cell");
  await expect(cells("values.version")).toHaveText([/^4.11.8.*over 4.12.1 from 1.1$/, "1.12 list"]);
  await expect(cells("values.replicas")).toHaveText([/^3/, "1.4 clusters"]);
  await cells("values.waf").getByRole("button", { name: "1.9 clusters" }).click();
  await expect(cursorLine(page)).toContainText("- clusters:");

  await generator(page, /^1\.4 /).click();
  await expect(rowOf(page, "Parameter sets", "batch")).toContainText("no:");
  await expect(rowOf(page, "Parameter sets", "prod-us")).toContainText("yes:");

  await openTab(page, "Clusters");
  await page.getByLabel("Generator").selectOption("1.9");
  await expect(table(page, "Clusters").getByRole("rowheader", { name: "yes:" })).toHaveText([/prod-eu/]);
});

test("runs a matrix over a dropped folder, and says why a row was dropped", async ({ page }) => {
  await open(page, "appset");
  await openFolder(page, `${examples}matrix`);
  await expect(summary(page)).toHaveText("3 of 5 clusters → 7 Applications");
  await openTab(page, "Parameters");
  await generator(page, /dropped row/).click();
  await expect(rowOf(page, "Parameter sets", "dev")).toContainText("addons/*/dev.yaml matched no file");

  await openTab(page, "Applications");
  const paths = page.getByRole("list", { name: "Paths" }).getByRole("listitem");
  await expect(paths).toHaveText([/yes: addons\/ingress\s*exists/, /yes: addons\/ingress\/prod.yaml\s*exists/]);
  await replaceText(
    page,
    "appset.yaml",
    "['{{.path.filename}}']",
    "[typo.yaml]\n          ignoreMissingValueFiles: true",
  );
  await expect(paths.last()).toHaveText(/no: addons\/ingress\/typo.yaml\s*is missing, and ignoreMissingValueFiles/);
});

test("builds ApplicationSets with Kustomize when a kustomization patches them", async ({ page }) => {
  await open(page, "appset");
  await openFolder(page, `${examples}kustomized`);
  await expect(summary(page)).toHaveText("3 ApplicationSets → 10 Applications");
  await expect(rowOf(page, "What dev gets", "backups")).toContainText("env");

  await openTab(page, "Settings");
  await page.getByLabel("Folder to build").selectOption("argocd/live");
  await page.getByRole("button", { name: "Build", exact: true }).click();
  await openTab(page, "Built");
  await expect(page.locator(".result-pane")).toContainText("env: prod");

  await openTab(page, "Clusters");
  await page.getByRole("button", { name: "Edit label env of prod-us" }).click();
  await page.keyboard.type("dev\n");
  await expect(page.getByRole("list", { name: "Changes" }).locator("> li")).toHaveText([/backups-prod-us/]);

  await replaceText(page, "argocd/live/kustomization.yaml", "../base", "../gone");
  await expect(summary(page)).toHaveText(/9 Applications.*last good result/);
  await expect(page.locator(".callout-error").first()).toContainText("gone");
});

test("says what a cluster gets from fifty ApplicationSets", async ({ page }) => {
  const sets = Array.from({ length: 50 }, (_, at) =>
    applicationSet(at % 2 ? production : "clusters: {}", { set: `s${at}`, name: `s${at}-{{.nameNormalized}}` }),
  );
  await open(page, "appset", { files: { "clusters.yaml": fleet, "sets.yaml": documents(...sets) } });
  await expect(summary(page)).toHaveText("50 ApplicationSets → 150 Applications");
  await expect(table(page, "Clusters by ApplicationSet").getByRole("columnheader")).toHaveCount(51);
  await page.getByRole("button", { name: "staging", exact: true }).click();
  await expect(page.getByRole("heading", { name: "staging gets 25 Applications" })).toBeVisible();
  await expect(rowOf(page, "What staging gets", /^s1$/)).toContainText("env");
  await page.getByRole("button", { name: "s0-staging" }).click();
  await expect(table(page, "Applications").getByRole("rowheader")).toHaveText(["s0-staging"]);
  await page.getByRole("button", { name: "Show every cluster" }).click();
  await expect(table(page, "Applications").getByRole("rowheader")).toHaveCount(4);
});

test("opens an Application's path in the Kustomize tool", async ({ page }) => {
  await open(page, "appset", { example: "git-directories" });
  await page.getByRole("button", { name: "checkout", exact: true }).last().click();
  await settled(page);
  await page.getByRole("button", { name: "Open in Kustomize" }).click();
  await expect(page.locator(".playground-kustomize .result-pane")).toContainText(/checkout-\w{10}/);
});

test("takes a repository by its URL, and Argo CD's settings", async ({ page }) => {
  const git = "git: {repoURL: 'https://git.example.com/gitops.git', revision: main, files: [{path: 'envs/*.json'}]}";
  const set = applicationSet(git, { name: "{{.env}}", server: "https://kubernetes.default.svc", source: "path: envs" });
  const files = { "appset.yaml": set, "gitops/envs/a.json": '{"env": "a"}', "gitops/envs/old/b.json": '{"env": "b"}' };
  await open(page, "appset", { files, tab: "settings" });
  await expect(summary(page)).toContainText("0 Applications");
  await page.getByRole("textbox", { name: "Folder" }).fill("gitops");
  await page.getByLabel("Repository URL").fill("https://me:token@git.example.com/gitops.git");
  await page.getByRole("button", { name: "Add repository" }).click();
  await expect(summary(page)).toHaveText("2 parameter sets → 2 Applications");
  await expect(page.getByRole("tabpanel")).not.toContainText("token");

  await expect(page.getByLabel("Namespace")).toHaveAttribute("placeholder", "argocd (assumed)");
  await page.getByLabel("Git file globbing").selectOption("true");
  await expect(summary(page)).toHaveText("1 parameter set → 1 Application");
});

test("with no cluster, lists the labels that are read and offers sample clusters", async ({ page }) => {
  const set = applicationSet(production, { name: "shop-{{.metadata.labels.region}}" });
  await open(page, "appset", { files: { "appset.yaml": set } });
  await expect(page.getByText("Labels that are read").locator(".chip")).toHaveText(["env", "region"]);
  await page.getByRole("button", { name: "Try sample clusters" }).click();
  await expect(summary(page)).toHaveText("1 of 3 clusters → 1 Applicationsample clusters");
  await page
    .locator(".results")
    .getByRole("button", { name: /^Delete sample/ })
    .click();
  await expect(page.getByText("There is no cluster Secret yet")).toBeVisible();
});

test("puts each Application in its RollingSync step", async ({ page }) => {
  await open(page, "appset", { example: "rolling-sync" });
  const steps = page.getByRole("list", { name: "RollingSync steps" }).getByRole("listitem");
  await expect(steps).toHaveText([
    /payments-dev/,
    /payments-staging/,
    /4 Applications, 2 at a time.*payments-prod-eu-1/,
  ]);
  await replaceText(page, "appset.yaml", "values: [dev]", "values: [qa]");
  await expect(page.getByText("No step takes 1 Application")).toBeVisible();
});

test("completes fields, parameters and the fleet's labels", async ({ page }) => {
  await open(page, "appset", { files: { "clusters.yaml": fleet, "appset.yaml": applicationSet(production) } });
  const box = await editor(page, "appset.yaml");
  const options = page.getByRole("listbox").getByRole("option");
  const typeLine = async (below: string, text: string) => {
    await box.getByText(below).click();
    await page.keyboard.press("End");
    await page.keyboard.insertText(`\n${text.slice(0, -1)}`);
    await page.keyboard.type(text.slice(-1));
  };
  await typeLine("goTemplate", "  goTemplateO");
  await expect(options.first()).toContainText("goTemplateOptions");
  await replaceText(page, "appset.yaml", "\n  goTemplateO", "");

  await typeLine("nameNormalized", "      labels:\n        tier: '{{.metadata.labels.ti");
  await options.filter({ hasText: "tier" }).click();
  await expect(cursorLine(page)).toContainText("{{.metadata.labels.tier");
});

const listed: ExampleEntry[] = JSON.parse(readFileSync(`${examples}index.json`, "utf8"));

test("every example makes Applications, and draws no warning", async ({ page }) => {
  for (const { id } of listed) {
    await open(page, "appset", { example: id });
    await expect(summary(page), id).toHaveText(/→ [1-9]\d* Applications?$/);
    await openTab(page, "Problems");
    expect.soft(await page.locator(".callout-warning, .callout-error").allTextContents(), id).toEqual([]);
  }
});

for (const [example, colorScheme, width] of [
  ["merge", "light", 1440],
  ["kustomized", "dark", 1440],
  ["rolling-sync", "light", 390],
] as const) {
  test(`every tab of ${example} is accessible, ${colorScheme} and ${width} px wide`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 900 });
    await open(page, "appset", { example });
    for (const tab of await page.getByRole("tab").all()) {
      await tab.click();
      await settled(page);
      await expectAccessible(page, ".result-pane");
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    }
    await openTab(page, "Clusters");
    await page.getByRole("button", { name: "Edit the labels and version of dev" }).click();
    await page.getByRole("dialog").getByRole("button", { name: "Edit label env of dev" }).click();
    await expectAccessible(page, "dialog");
  });
}
