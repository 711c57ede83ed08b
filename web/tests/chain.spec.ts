import { execFileSync } from "node:child_process";
import { applicationSet, documents, openTab, production, secret, summary } from "./support/appset";
import { writeFiles } from "./support/binary";
import { expect, expectAccessible, open, pasteOnPage, replaceText, settled, test } from "./support/playground";

test("the chain leads from a label to a Service, and a generated name opens onto its suffix", async ({ page }) => {
  await open(page, "appset", { example: "chain" });
  const chains = page.getByRole("list", { name: "Chains" }).locator("> li");
  await expect(chains).toHaveText([
    /2 clusters.*env in \(prod,staging\).*shop-prod-us.*by labels.env.*overlays\/prod.*tuning-g6kth952hf.*Deployment.*selects its Pods.*Service/,
    /staging.*overlays\/staging/,
  ]);
  await page.getByRole("button", { name: "tuning-g6kth952hf" }).click();
  await expect(page.getByRole("heading", { name: "Why the suffix is g6kth952hf" })).toBeVisible();
  await expectAccessible(page);
  await page.emulateMedia({ colorScheme: "dark" });
  await page.setViewportSize({ width: 360, height: 740 });
  await expectAccessible(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);

  await replaceText(page, "clusters.yaml", "env: staging", "env: dev");
  await expect(chains).toHaveCount(1);
  await expect(page.locator(".appset-left-out")).toContainText("env is dev");
  await openTab(page, "Applications");
  await page.getByRole("button", { name: "Objects" }).click();
  await page.locator(".chain-step", { hasText: "Deployment" }).getByRole("button").click();
  await expect(page.getByRole("textbox", { name: "YAML of Deployment shop" })).toContainText("name: tuning-g6kth952hf");
});

test("a fleet is one group, in which a cluster can be found", async ({ page }) => {
  const files = {
    "clusters.yaml": documents(...Array.from({ length: 300 }, (_, at) => secret(`c${at}`, { env: "prod" }))),
    "appset.yaml": applicationSet(production),
    "shop/a.yaml": "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}",
  };
  await open(page, "appset", { files, tab: "chain" });
  const chains = page.getByRole("list", { name: "Chains" }).locator("> li");
  await expect(chains).toHaveText([/300 clusters.*and 296 more.*ConfigMap a/]);
  await page.getByLabel("Search the chain").fill("c277");
  await expect(chains).toHaveText([/shop-c277 deploys/]);
});

test("a missing chart is dropped as an archive", async ({ page }) => {
  await open(page, "appset");
  await pasteOnPage(
    page,
    `apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: web, namespace: argocd}
spec:
  project: default
  source: {repoURL: 'https://charts.example.com', chart: web, targetRevision: 1.0.0}
  destination: {name: in-cluster, namespace: web}
`,
  );
  await expect(summary(page)).toHaveText("1 Application1 not rendered");
  const cwd = writeFiles(test.info().outputPath(), {
    "web/Chart.yaml": "{apiVersion: v2, name: web, version: 1.0.0}",
    "web/templates/a.yaml": "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {{ .Release.Name }}-settings\n",
  });
  execFileSync("tar", ["czf", "web-1.0.0.tgz", "web"], { cwd });
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Open a chart" }).click();
  await (await chooser).setFiles(`${cwd}/web-1.0.0.tgz`);
  await settled(page);
  await expect(page.getByRole("button", { name: "ConfigMap web-settings" })).toBeVisible();
  await expect(summary(page)).toHaveText("1 Application → 1 object");
});

test("Problems has what only the rendered objects show, in any view", async ({ page }) => {
  await open(page, "appset", { example: "chain" });
  await replaceText(page, "base/shop.yaml", "  selector: {app: shop}", "  selector: {app: shpo}");
  await openTab(page, "Problems");
  await expect(page.locator(".problems .callout-warning")).toHaveText([
    /In shop-prod-eu, shop-prod-us, shop-staging.*selects-nothing/,
  ]);
  await expect(page.locator(".problems")).not.toContainText("--repo");
  await page.getByRole("link", { name: "Kustomize" }).click();
  await openTab(page, "Problems");
  await expect(page.locator(".problems")).toContainText("selects-nothing");
});
