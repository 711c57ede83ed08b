import {
  applicationSet,
  cursorLine,
  documents,
  fleet,
  openTab,
  production,
  rowOf,
  secret,
  summary,
  table,
} from "./support/appset";
import { editor, expect, open, paste, replaceText, settled, test, textOf } from "./support/playground";

const files = { "clusters.yaml": fleet, "appset.yaml": applicationSet(production) };

test("shows the first example's result before its module arrives", async ({ page }) => {
  let release = () => {};
  const held = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route(/\.wasm/, (route) => held.then(() => route.continue()));
  await page.goto("./");
  await expect(summary(page)).toHaveText("2 of 4 clusters → 2 Applications");
  await expect(rowOf(page, "Clusters", "prod_EU")).toContainText("no tier label");
  await expect(page.getByText("Loading the engine")).toBeVisible();
  await page.getByRole("tab", { name: "Applications" }).click();
  await expect(page.getByRole("textbox", { name: "YAML of shop-prod-us" })).toContainText("path: shop/prod");

  await replaceText(page, "clusters.yaml", "env: staging", "env: prod");
  release();
  await expect(summary(page)).toHaveText("3 of 4 clusters → 3 Applications");
});

test("matches a pasted fleet, with a reason for every cluster", async ({ page }) => {
  await open(page, "appset");
  const unlabelled = secret("forgotten", { env: "prod" }).replace(/.*secret-type.*\n/, "");
  await paste(page, "clusters.yaml", documents(fleet, unlabelled));
  await paste(
    page,
    "appset.yaml",
    applicationSet(
      "clusters: {selector: {matchLabels: {env: prod}, matchExpressions: [{key: tier, operator: NotIn, values: [edge]}]}}",
    ),
  );
  await expect(summary(page)).toHaveText("1 of 4 clusters → 1 Application");
  const cells = (name: string) => rowOf(page, "Clusters", name).getByRole("cell");
  await expect(cells("yes: my_cluster")).toContainText(["my-cluster", "yes: prod", "yes: no tier label"]);
  await expect(cells("my_cluster").locator("mark")).toHaveText(["-"]);
  await expect(cells("no: other")).toContainText(["yes: prod", "no: edge"]);
  await expect(cells("no: staging")).toContainText(["no: staging"]);
  await expect(rowOf(page, "Clusters", "no: in-cluster")).toContainText("no Secret");
  await expect(rowOf(page, "Clusters", "forgotten")).toContainText(/ignored.*secret-type/);
  await expect(page.getByText(/Assumed of Argo CD: namespace argocd/)).toBeVisible();
  await expect(page.locator(".result-pane")).not.toContainText("do-not-show");
});

test("makes one Application of a flatList", async ({ page }) => {
  const flat = applicationSet("clusters: {flatList: true, selector: {matchLabels: {env: prod}}}", {
    name: "all",
    server: "https://kubernetes.default.svc",
    source: "path: '{{range .clusters}}{{.nameNormalized}}.{{end}}'",
  });
  await open(page, "appset", { files: { ...files, "appset.yaml": flat }, tab: "applications" });
  await expect(summary(page)).toHaveText("2 of 4 clusters → 1 Application");
  await expect(page.getByRole("textbox", { name: "YAML of all" })).toContainText("path: my-cluster.other.");
});

test("copies one Application, all of them, or a parameter set", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const copied = () => page.evaluate(() => navigator.clipboard.readText());
  const names = async () => (await copied()).match(/(?<=^ {2}name: ).*/gm);
  await open(page, "appset", { files, tab: "applications" });
  await page.getByRole("button", { name: "shop-other" }).click();
  await page.getByRole("button", { name: "Copy YAML of shop-other" }).click();
  await expect.poll(names).toEqual(["shop-other"]);
  await page.getByRole("button", { name: "Copy 2 Applications as YAML" }).click();
  await expect.poll(names).toEqual(["shop-my-cluster", "shop-other"]);
  expect((await copied()).split("\n---\n")).toHaveLength(2);

  await openTab(page, "Parameters");
  await expect(rowOf(page, "Parameters of my_cluster", ".nameNormalized")).toContainText("my-cluster");
  await page.getByRole("button", { name: "Copy as YAML" }).click();
  await expect.poll(copied).toContain("nameNormalized: my-cluster");
  expect(await copied()).not.toContain("do-not-show");
});

test("normalizes names that are typed, with no files", async ({ page }) => {
  await open(page, "appset", { files: { "appset.yaml": "" }, tab: "names" });
  await page.getByLabel("Cluster names").fill("_My_Cluster\nmy cluster");
  await expect(rowOf(page, "Normalized names", "_My_Cluster").getByRole("cell")).toHaveText([
    "my-cluster same as my cluster",
    /“_” trimmed.*“M” “C” lower/,
  ]);
});

test("moves the cursor to the text that caused a result", async ({ page }) => {
  await open(page, "appset", { files });
  await page.getByRole("button", { name: "env=prod" }).click();
  await expect(cursorLine(page)).toContainText("matchLabels: {env: prod}");
  await page.getByRole("button", { name: "staging", exact: true }).click();
  await expect(await editor(page, "clusters.yaml")).toBeFocused();

  await openTab(page, "Applications");
  await page.getByRole("button", { name: "Explain fields" }).click();
  const field = rowOf(page, "Fields of shop-my-cluster", /^metadata.name$/);
  await expect(field).toContainText("shop-{{.nameNormalized}}");
  await field.getByRole("button", { name: "appset.yaml:12" }).click();
  await expect(cursorLine(page)).toContainText("name: 'shop-{{.nameNormalized}}'");
});

test("selects by a Kubernetes version that is stated", async ({ page }) => {
  await open(page, "appset", { example: "version" });
  await expect(summary(page)).toHaveText("2 of 5 clusters → 2 Applications");
  await page.getByRole("button", { name: "Edit the labels and version of prod-us" }).click();
  await page.getByLabel("Kubernetes version").fill("v1.34.1-gke.200");
  await page.keyboard.press("Enter");
  await expect(summary(page)).toHaveText("3 of 5 clusters → 3 Applications");
});

for (const [what, file, from, to, cause] of [
  ["YAML", "clusters.yaml", 'env: "staging"', 'env: ["staging"', /yaml-syntax/],
  ["selector", "appset.yaml", "{env: prod}", "{env: not valid}", /a valid label must be/],
  ["template", "appset.yaml", "{{.nameNormalized}}", "{{.nameNormalized", /unclosed action/],
] as const) {
  test(`keeps the last good result, dimmed, while the ${what} is broken`, async ({ page }) => {
    await open(page, "appset", { files });
    await replaceText(page, file, from, to);
    await expect(summary(page)).toHaveText(/2 of 4 clusters → 2 Applications.*last good result/);
    await expect(page.locator(".callout-error")).toContainText(cause);
    await expect(page.locator(".cm-lintRange-error, .cm-lintPoint-error").first()).toBeAttached();
    await expect(page.locator(".stale").getByRole("rowheader", { name: "yes: other" })).toBeVisible();
    await openTab(page, "Applications");
    await expect(table(page, "Applications").getByRole("rowheader")).toHaveText(["shop-my-cluster", "shop-other"]);

    await replaceText(page, file, to, from);
    await expect(summary(page)).toHaveText("2 of 4 clusters → 2 Applications");
    await expect(page.locator(".stale")).toHaveCount(0);
  });
}

test("points at bad base64", async ({ page }) => {
  await open(page, "appset", { files });
  await replaceText(
    page,
    "clusters.yaml",
    'stringData:\n  name: "staging"',
    'data:\n  project: "b2s="\n  name: "b3RoZX*="',
  );
  await openTab(page, "Problems");
  await expect(page.locator(".problems")).toContainText("base64");
});

test("shows the other clusters when one fails", async ({ page }) => {
  await open(page, "appset", { files, tab: "applications" });
  const strict = applicationSet(production, { name: "shop-{{.metadata.labels.tier}}" });
  await paste(page, "appset.yaml", strict.replace("spec:\n", "spec:\n  goTemplateOptions: [missingkey=error]\n"));
  await expect(summary(page)).toContainText("Argo CD would apply nothing");
  await expect(page.locator(".callout-error").first()).toContainText('map has no entry for key "tier"');
  await expect(table(page, "Applications").getByRole("rowheader")).toHaveText([/shop-edge/]);
  await expect(page.locator(".stale")).toHaveCount(0);
});

test("edits, adds and removes a label in the Secret's text", async ({ page }) => {
  await open(page, "appset", { files });
  await page.getByRole("button", { name: "Edit label env of staging" }).press("Enter");
  await page.keyboard.type("not valid\n");
  await expect(page.getByRole("alert")).toContainText("a valid label must be");
  await page.getByRole("textbox", { name: "Label env of staging" }).fill("prod");
  await page.keyboard.press("Enter");
  await expect(summary(page)).toHaveText("3 of 4 clusters → 3 Applications");
  await expect(page.getByRole("button", { name: "Edit label env of staging" })).toBeFocused();
  await expect(page.getByRole("list", { name: "Changes" })).toContainText("shop-staging");

  await page.getByRole("button", { name: "Edit label env of other" }).click();
  await page.getByRole("button", { name: "Remove label env of other" }).click();
  await expect(rowOf(page, "Clusters", "no: other")).toContainText("no env label");

  await page.getByRole("button", { name: "Edit the labels and version of in-cluster" }).click();
  await page.getByLabel("Key").fill("env");
  await page.getByLabel("Value").fill("prod");
  await page.getByRole("button", { name: "Add label" }).click();
  await expect(page.getByRole("dialog")).toContainText("3 of 4 clusters → 3 Applications");
  await page.keyboard.press("Escape");
  const text = await textOf(page, "clusters.yaml");
  expect(text.match(/env: "?\w+/g)?.map((label) => label.replace('"', ""))).toEqual(Array(3).fill("env: prod"));
  expect(text).toContain("https://kubernetes.default.svc");
});

test("shows markup in names and labels as text", async ({ page }) => {
  const markup = "<img src=x onerror=console.error(1)>";
  const marked = documents(secret(markup, { env: "prod", note: markup }), secret("b", { env: markup }));
  const set = applicationSet(production, { name: "{{.name}}" });
  await open(page, "appset", { files: { "clusters.yaml": marked, "appset.yaml": set }, options: { names: markup } });
  for (const tab of ["Clusters", "Applications", "Parameters", "Names", "Problems"]) {
    await openTab(page, tab);
    await expect(page.getByRole("tabpanel")).toContainText(markup);
    await expect(page.locator(".result-pane img")).toHaveCount(0);
  }
});

test("passes over options of the wrong type", async ({ page }) => {
  const options = { namespace: 1, repositories: [null, { folder: 2 }], clusterVersions: { a: [] }, kustomize: {} };
  await open(page, "appset", { files, options });
  await expect(summary(page)).toHaveText("2 of 4 clusters → 2 Applications");
});

test("draws only the rows in view of a large fleet", async ({ page }) => {
  const names = Array.from({ length: 2000 }, (_, at) => `c${String(at).padStart(4, "0")}`);
  await open(page, "appset", { files });
  await paste(page, "clusters.yaml", documents(...names.map((name) => secret(name, { env: "prod" }))));
  await expect(summary(page)).toHaveText("2,000 of 2,001 clusters → 2,000 Applications");
  for (const [tab, list, last] of [
    ["Clusters", "Clusters", "c1999"],
    ["Parameters", "Parameter sets", "c1999"],
    ["Applications", "Applications", "shop-c1999"],
  ] as const) {
    await openTab(page, tab);
    await page.getByRole("group", { name: list, exact: true }).evaluate((box) => box.scrollTo(0, box.scrollHeight));
    await expect(rowOf(page, list, last)).toBeInViewport();
    expect(await table(page, list).getByRole("row").count()).toBeLessThan(60);
  }
  await page.getByRole("button", { name: "shop-c1999" }).click();
  await settled(page);
  await expect(page.getByRole("textbox", { name: "YAML of shop-c1999" })).toContainText("https://c1999.example.com");
});

test("lists the clusters while there is no ApplicationSet", async ({ page }) => {
  await open(page, "appset", { files });
  await (await editor(page, "appset.yaml")).press("ControlOrMeta+a");
  await page.keyboard.press("Delete");
  await expect(summary(page)).toHaveText("No ApplicationSet yet");
  await expect(rowOf(page, "Clusters", "my_cluster")).toContainText("https://my-cluster.example.com");
  await expect(page.locator(".stale, .callout-error")).toHaveCount(0);
});
