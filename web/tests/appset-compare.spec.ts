import { applicationSet, fleet, openTab, production } from "./support/appset";
import { writeFiles } from "./support/binary";
import { expect, expectAccessible, open, openFolder, replaceText, settled, test, textOf } from "./support/playground";

const files = { "clusters.yaml": fleet, "appset.yaml": applicationSet(production) };

test("edits a label, and shows the deletion with its cause", async ({ page }) => {
  await open(page, "appset", { files });
  await page.getByRole("button", { name: "Edit label env of other" }).click();
  await page.keyboard.type("dev\n");
  const change = page.getByRole("list", { name: "Changes" }).getByRole("listitem");
  await expect(change).toHaveText([/Deleted.*shop-other.*other no longer matches env=prod.*Resources\s*deleted/]);
  await expectAccessible(page);

  await openTab(page, "Compare");
  await expect(change).toHaveText([/Deleted.*shop-other/]);
  await expectAccessible(page);
  expect(await textOf(page, "clusters.yaml")).toMatch(/env: "?dev"?\n {4}tier/);
});

test("shows a rename as a deletion, and what keeps its resources", async ({ page }) => {
  await open(page, "appset", { files });
  await replaceText(page, "appset.yaml", "spec:\n", "spec:\n  syncPolicy: {preserveResourcesOnDeletion: true}\n");
  await page.getByRole("button", { name: "Compare", exact: true }).click();
  await expect(page.getByRole("list", { name: "Changes" })).toContainText("finalizers");
  await page.getByRole("button", { name: /^Compare from here/ }).click();
  await expect(page.getByText("No Application changes")).toBeVisible();

  await replaceText(page, "appset.yaml", "shop-{{", "store-{{");
  const changes = page.getByRole("list", { name: "Changes" }).locator(".change");
  await expect(changes).toHaveText([
    /Renamed: deleted and created.*shop-my-cluster → store-my-cluster.*kept, since preserveResourcesOnDeletion/,
    /shop-other → store-other/,
  ]);
});

test("does not take broken text for a deletion", async ({ page }) => {
  await open(page, "appset", { files, tab: "compare" });
  await page.getByRole("button", { name: "Start comparing" }).click();
  await expect(page.getByText("No Application changes")).toBeVisible();
  await replaceText(page, "clusters.yaml", 'tier: "edge"', 'tier: ["edge"');
  await expect(page.locator(".callout-error")).toContainText("yaml-syntax");
  await expect(page.getByRole("list", { name: "Changes" })).toHaveCount(0);
});

test("follows an edit down the chain, to a new suffix, a rollout and a pruned Service", async ({ page }) => {
  await open(page, "appset", { example: "chain" });
  await replaceText(page, "overlays/prod/kustomization.yaml", "POOL=4", "POOL=16");
  await replaceText(
    page,
    "base/shop.yaml",
    "kind: Service\nmetadata:\n  name: shop",
    "kind: Service\nmetadata:\n  name: web",
  );
  await page.getByRole("button", { name: "Compare", exact: true }).click();
  const change = page.locator(".change", { hasText: "shop-prod-us" });
  await expect(change).toContainText(/ConfigMap tuning-\w+ replaces tuning-g6kth952hf/);
  await expect(change.locator(".diff").first().locator("del, ins")).toHaveText(["4", "16"]);
  await expect(change).toContainText("Deployment shop rolls out");
  await expect(change).toContainText("Service shop is pruned");
  await expectAccessible(page);
});

test("compares two folders, with the changed lines of a long value", async ({ page }) => {
  const version = (name: string, last: string) =>
    writeFiles(test.info().outputPath(name), {
      ...files,
      "shop/a.yaml": `{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {conf: "a\\nb\\nc\\nd\\ne\\nf\\n${last}\\n"}}`,
    });
  await open(page, "appset");
  await openFolder(page, version("old", "g"));
  await expect(page.getByText("Opened old")).toBeVisible();
  await settled(page);
  await openFolder(page, version("new", "h"));
  await expect(page.locator(".diff").first()).toHaveText(/^from line \d.*fgh$/);
});
