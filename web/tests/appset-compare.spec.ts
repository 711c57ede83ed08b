import { applicationSet, fleet, openTab, production } from "./support/appset";
import { expect, expectAccessible, open, replaceText, test, textOf } from "./support/playground";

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
