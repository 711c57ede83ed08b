import type { Page } from "@playwright/test";
import { expect, expectAccessible, open, paste, replaceText, settled, test, textOf } from "./support/playground";

const field = (page: Page, name = "Label selector") => page.getByRole("textbox", { name, exact: true });
const summary = (page: Page) => page.locator(".results-summary");
const openTab = (page: Page, name: string) => page.getByRole("tab", { name }).click();

test("each cell gives its reason, and leads to the label", async ({ page }) => {
  await open(page, "selector");
  await expect(summary(page)).toHaveText("3 of 6 objects selected");
  await expect(page.getByRole("row", { name: /^selected: Pod api-legacy/ })).toContainText(
    "there is no env label, and != accepts that",
  );
  await field(page).fill("env=prod");
  await field(page, "Field selector").fill("metadata.name!=api-prod");
  await expect(summary(page)).toHaveText("1 of 6 objects selected");
  await page.getByRole("button", { name: "env is Prod, not prod (case matters)" }).click();
  await expect(page.locator(".cm-focused .cm-activeLine")).toHaveText("    env: Prod");
  await page.getByLabel("Only the selected").check();
  await expect(page.getByRole("rowheader")).toHaveText(["Pod web-prod"]);
});

test("a bad selector is marked and mended, and the last good result stays", async ({ page }) => {
  await open(page, "selector");
  await field(page).fill("env=prod OR tier=web");
  await expect(page.locator(".selector-mark")).toHaveText("OR");
  await expect(field(page)).toHaveAccessibleDescription(/nothing does across keys/);
  await expect(summary(page)).toContainText("3 of 6 objects selectedlast good result");
  await field(page).fill("env=prod or env=staging");
  await page.getByRole("button", { name: "Use env in (prod,staging)" }).press("Enter");
  await expect(field(page)).toBeFocused();
  await expect(summary(page)).toHaveText("4 of 6 objects selected");
});

test("YAML converts to a -l string, and a form says what it cannot express", async ({ page }) => {
  await open(page, "selector", { example: "conversion" });
  await field(page).fill("matchExpressions:\n- {key: app, operator: In, values: [search]}");
  await expect(page.locator(".selector-form .cm-content")).toContainText(["app in (search)", "In", "app: search"]);
  await expectAccessible(page);
  await field(page).fill("shard>2");
  await expect(page.getByRole("tabpanel")).toContainText("matchExpressions cannot compare numbers");
});

test("two selectors are compared, with labels as proof", async ({ page }) => {
  await open(page, "selector", { example: "two-selectors" });
  await expect(page.getByRole("tabpanel")).toContainText("The first is inside the second");
  await field(page, "Second selector").fill("env in (prod,dev)");
  await expect(page.getByRole("tabpanel")).toContainText("They overlap");
  await expect(page.getByRole("list", { name: "Only the first" })).toContainText("staging");
  await expect(page.getByRole("row", { name: /^Only the first/ })).toContainText("env=staging");
  await expectAccessible(page);
});

test("the picture names the nearest miss, and follows the fix", async ({ page }) => {
  await open(page, "selector", { example: "who-selects-whom" });
  const shop = page.getByRole("figure", { name: "Namespace shop" });
  await expect(shop.locator(".graph-line")).toHaveCount(8);
  await expect(shop).toContainText("The nearest miss is Deployment checkout: app is checkout, not check-out.");
  await expectAccessible(page);
  await page.emulateMedia({ colorScheme: "dark" });
  await page.setViewportSize({ width: 360, height: 740 });
  await expectAccessible(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);

  await replaceText(page, "manifests.yaml", "check-out", "checkout");
  await expect(shop).not.toContainText("nearest miss");
  const explain = shop.getByRole("button", { name: "Explain the selector of Service web" });
  await explain.focus();
  await expect(shop.locator(".graph-line[data-lit]")).toHaveCount(2);
  await explain.press("Enter");
  await expect(summary(page)).toHaveText("2 of 4 Pods and templates selected");
});

test("validation quotes a boolean, and sees a change to an immutable selector", async ({ page }) => {
  await open(page, "selector", { example: "refused" });
  await expect(summary(page)).toHaveText("4 of 5 objects would be refused");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Add quotes" }).click();
  await expect(summary(page)).toHaveText("3 of 5 objects would be refused");
  expect(await textOf(page, "manifests.yaml")).toContain('country: "no"');

  await page.getByRole("button", { name: "Keep as the previous version" }).click();
  await replaceText(page, "manifests.yaml", "app: web\n", "app: website\n");
  await expect(page.getByRole("tabpanel")).toContainText("field is immutable");
});

test("a long list draws only what is in view, to its last row", async ({ page }) => {
  const application = (_: unknown, n: number) =>
    `{kind: Pod, metadata: {name: pod-${n}, labels: {app: a${n}}}}\n---\n` +
    `{kind: Service, metadata: {name: service-${n}}, spec: {selector: {app: a${n}}}}\n`;
  await open(page, "selector", { files: { "objects.yaml": "" }, options: { selector: "app" } });
  await paste(page, "objects.yaml", Array.from({ length: 1000 }, application).join("---\n"));
  await expect(summary(page)).toHaveText("1,000 of 2,000 objects selected");
  await settled(page);
  await page.getByRole("group", { name: "Objects by requirement" }).press("End");
  await expect(page.getByRole("row", { name: /pod-999 / })).toContainText("app is a999");
  expect(await page.getByRole("row").count()).toBeLessThan(60);
  await page.getByRole("searchbox", { name: "Search objects" }).fill("-777");
  await expect(page.getByRole("rowheader")).toHaveText(["Pod pod-777", "Service service-777"]);
  await page.getByRole("button", { name: "Not selected" }).click();
  await expect(page.getByRole("rowheader")).toHaveText(["Service service-777"]);

  await openTab(page, "Who selects whom");
  await settled(page);
  await expect(page.locator(".graph-band")).toHaveCount(30);
  await page.getByRole("searchbox").fill("service-999");
  await expect(page.locator(".graph-pods")).toContainText(["pod-999"]);
});

test("a label is changed, added and removed in the table", async ({ page }) => {
  await open(page, "selector", { example: "missing-labels" });
  const edit = async (subject: string) => {
    await settled(page);
    await page.getByRole("button", { name: `Edit label ${subject}`, exact: true }).click();
    return page.getByRole("textbox", { name: `Label ${subject}` });
  };
  const added = await edit("env of api-legacy");
  await added.fill("no good");
  await added.press("Enter");
  await expect(page.getByRole("alert")).toContainText("the API server would refuse this label");
  await added.fill("prod");
  await added.press("Enter");
  await expect(summary(page)).toHaveText("2 of 6 objects selected");
  await edit("env of api-legacy");
  await page.getByRole("button", { name: "Remove label env of api-legacy" }).click();
  await expect(summary(page)).toHaveText("3 of 6 objects selected");
});

test("a selector completes from the labels in the files, in its field and in a manifest", async ({ page }) => {
  const pods =
    "kind: Pod\nmetadata: {name: a, labels: {tier: web, team: shop}}\n---\nkind: Service\nspec:\n  selector:\n    tier: ";
  await open(page, "selector", { files: { "pods.yaml": pods } });
  await field(page).pressSequentially("ti");
  await expect(page.getByRole("option")).toHaveText(["tier"]);
  await settled(page);
  await field(page).press("ArrowDown");
  await expectAccessible(page);
  await field(page).press("Enter");
  await field(page).press("=");
  await page.getByRole("option", { name: "web" }).click();
  await expect(field(page)).toHaveValue("tier=web");
  await expect(field(page)).toBeFocused();

  await field(page, "pods.yaml").press("ControlOrMeta+End");
  await page.keyboard.type("w");
  await expect(page.locator(".cm-tooltip-autocomplete")).toContainText("web");
});

test("what one selector cannot say comes as several, and as generators", async ({ page }) => {
  await open(page, "selector");
  await field(page).fill("!(env=prod,tier=web)");
  await expect(field(page)).toHaveAccessibleDescription(/-l 'env!=prod' and -l 'env=prod,tier!=web'/);
  await page.getByText("As Argo CD cluster generators").click();
  await expect(page.locator(".selector-fault .cm-content")).toContainText("operator: NotIn");
});

test("the grid of connections follows the dash, and a cell gives each rule's verdict", async ({ page }) => {
  await open(page, "selector", { example: "network-policy" });
  const debug = page.getByRole("button", { name: /^edge\/debug to store\/shop/ });
  const detail = page.getByRole("region", { name: "The chosen connection" });
  await expect(debug).toContainText("TCP 8080");
  await debug.click();
  await expect(detail).toContainText("from every Pod in namespace edge; http is TCP 8080 there");
  await expectAccessible(page);
  await detail.getByRole("button", { name: "shop, ingress rule 1" }).click();
  await expect(page.locator(".cm-focused .cm-activeLine")).toHaveText("    - from:");

  await replaceText(page, "manifests.yaml", "- podSelector:", "  podSelector:");
  await expect(debug).toContainText("blocked");
  await expect(detail).toContainText("app is debug, not gateway");

  await page.getByRole("combobox", { name: "From" }).selectOption("edge/gateway");
  await page.getByRole("combobox", { name: "To" }).selectOption("store/shop");
  await field(page, "Port").fill("0");
  await expect(page.getByRole("tabpanel")).toContainText("neither a number from 1 to 65535");
  await field(page, "Port").fill("80");
  await expect(detail).toContainText("that leaves out TCP 80");

  await openTab(page, "Who selects whom");
  await expect(page.getByRole("list", { name: "Selected by ingress rule 1 of shop" })).toHaveText(/edge\/gateway$/);
  await expectAccessible(page);
});

test("the grid of Nodes gives a reason in each cell, and follows a toleration", async ({ page }) => {
  await open(page, "selector", { example: "nodes" });
  await expect(summary(page)).toHaveText("2 of 4 workloads fit on 3 Nodes");
  const train = page.getByRole("row", { name: /Deployment train/ });
  await train.getByRole("button", { name: /does not tolerate gpu=true:NoSchedule/ }).click();
  await expect(page.getByRole("region", { name: "The chosen cell" })).toContainText("0/3 nodes are available");
  await expectAccessible(page);
  await page.emulateMedia({ colorScheme: "dark" });
  await page.setViewportSize({ width: 360, height: 740 });
  await expectAccessible(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);

  const tolerant = "tolerations: [{key: gpu, operator: Exists}]\n      nodeSelector:";
  await replaceText(page, "manifests.yaml", "nodeSelector:", tolerant);
  await expect(train).toContainText("1 Pod placed");
});
