import { zipSync } from "fflate";
import { applicationSet, fleet, openTab, production, rowOf, summary } from "./support/appset";
import { writeFiles } from "./support/binary";
import {
  editor,
  expect,
  expectAccessible,
  open,
  openFolder,
  paste,
  pasteOnPage,
  test,
  textOf,
} from "./support/playground";

const flatList = "- clusters:\n    flatList: true\n    selector:\n      matchLabels:\n        env: prod\n";
const service =
  "apiVersion: v1\nkind: Service\nmetadata: {name: web, labels: {app: web}}\nspec:\n  selector: {app: web}\n";

for (const [colorScheme, width] of [
  ["light", 1440],
  ["dark", 360],
] as const) {
  test(`two pastes on the first screen give the answer, ${colorScheme} and ${width} px wide`, async ({
    page,
    context,
  }) => {
    await context.grantPermissions(["clipboard-read", "clipboard-write"]);
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    await page.goto("./");
    await expect(page.getByText("An example")).toBeVisible();
    for (const [text, said] of [
      [fleet, "Pasted 3 clusters."],
      [flatList, "Pasted 1 ApplicationSet."],
    ] as const) {
      await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
      await page.keyboard.press("ControlOrMeta+v");
      await expect(page.getByText(said)).toBeVisible();
    }
    await expect(summary(page)).toHaveText("2 of 4 clusters → 1 parameter set");
    await expect(rowOf(page, "Clusters", "yes: my_cluster")).toContainText(/my-cluster.*“_” replaced/);
    await expect(page.getByRole("textbox", { name: /^Parameters of/ })).toContainText(
      /clusters:.*nameNormalized: my-cluster/,
    );
    await expect(page.locator(".file-name")).toHaveText(["clusters.yaml", "appset.yaml"]);
    await expectAccessible(page);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  });
}

test("a Service pasted onto the example opens the view that answers it, and can be undone", async ({ page }) => {
  await open(page, "appset");
  await paste(page, "appset.yaml", service);
  await expect(page.getByRole("link", { name: "Selectors" })).toHaveAttribute("aria-current", "page");
  await expect(page.locator(".file-name")).toHaveText(["objects.yaml"]);
  await page.getByRole("button", { name: "Undo pasting" }).click();
  await expect(summary(page)).toHaveText("2 of 4 clusters → 2 Applications");
});

test("Paste yours takes a table of labels, and a kubectl command selects from it", async ({ page }) => {
  await open(page, "appset");
  await page.getByRole("button", { name: "Paste yours" }).click();
  await expectAccessible(page);
  const rows = "NAME READY STATUS RESTARTS AGE LABELS\nweb 1/1 Running 0 1d app=web\ndb 1/1 Running 0 1d app=db\n";
  await page.getByLabel("Your text").fill(rows);
  await page.getByRole("button", { name: "Show what it does" }).click();
  await expect(summary(page)).toHaveText("2 of 2 objects selected");
  await pasteOnPage(page, "kubectl get pods -n shop -l 'app in (db)'");
  await expect(summary(page)).toHaveText("1 of 2 objects selected");
});

test("text that is not recognised never gets No problems", async ({ page }) => {
  await open(page, "appset");
  await pasteOnPage(page, "dear all,\nthe deploy is on Friday\n");
  await openTab(page, "Problems");
  await expect(page.locator(".problems")).toContainText("holds nothing that genscope reads");
  await pasteOnPage(page, applicationSet(production).replace("ApplicationSet", "Applicationset"));
  await expect(page.locator(".callout-error")).toContainText("Write the kind as ApplicationSet.");
});

const directories = applicationSet(
  "git: {repoURL: 'https://git.example.com/gitops.git', revision: main, directories: [{path: 'apps/*'}]}",
  { name: "{{.path.basename}}", server: "https://kubernetes.default.svc", source: "path: '{{.path.path}}'" },
);

test("the folder that an error asks for joins the pasted work", async ({ page }) => {
  await open(page, "appset");
  await pasteOnPage(page, directories);
  await expect(summary(page)).toContainText("A repository or a fixture is missing");
  await openFolder(
    page,
    writeFiles(test.info().outputPath("repo"), { "apps/a/s.yaml": service, "apps/b/s.yaml": service }),
  );
  await expect(summary(page)).toHaveText("2 parameter sets → 2 Applications");
  expect(await textOf(page, "appset.yaml")).toBe(directories);
});

test("the output of tree stands in for the repository", async ({ page }) => {
  await open(page, "appset");
  await pasteOnPage(page, directories);
  await pasteOnPage(page, ".\n└── apps\n    ├── a\n    ├── b\n    └── c\n");
  await expect(summary(page)).toHaveText("3 parameter sets → 3 Applications");
});

test("a lone template renders against parameters that can be edited", async ({ page }) => {
  await open(page, "appset");
  await pasteOnPage(page, "template:\n  metadata:\n    name: 'shop-{{.region}}'\n");
  await page.getByRole("button", { name: "Edit the parameters" }).click();
  await paste(page, "sample-parameters.yaml", "region: north\n");
  await expect(page.getByRole("heading", { name: "shop-north" })).toBeVisible();
});

test("one fix creates a kustomization's missing files, and a named section fills one", async ({ page }) => {
  await open(page, "appset");
  await pasteOnPage(page, "configMapGenerator:\n- name: conf\n  envs: [a.env, b.env]\n");
  await expect(page.locator(".problem-message")).toHaveText("A file or folder is missing");
  await expect(page.locator(".problem-words")).toContainText("Kustomize says:");
  await page.getByRole("button", { name: "Create the 2 missing files" }).click();
  await expect(summary(page)).toHaveText("1 object, 1 generated");
  await pasteOnPage(page, "# a.env\nA=1\n");
  await expect(rowOf(page, "Keys by layer", /^A$/)).toContainText("a.env:1");
});

test("a zipped checkout opens on its ApplicationSet, however large its .git and node_modules", async ({ page }) => {
  const bulk = new Uint8Array(66 << 20);
  const entries = {
    "r/.git/pack": bulk,
    "r/node_modules/a": bulk,
    "r/apps/a/s.yaml": Buffer.from(service),
    "r/z/set.yaml": Buffer.from(directories),
  };
  await open(page, "selector");
  await page
    .locator("input[type=file]")
    .first()
    .setInputFiles({ name: "r.zip", mimeType: "application/zip", buffer: Buffer.from(zipSync(entries, { level: 1 })) });
  await expect(summary(page)).toHaveText("1 parameter set → 1 Application");
  await expect(page.locator(".file-name")).toHaveText("z/set.yaml");
  await expect(await editor(page, "z/set.yaml")).toContainText("directories");
});
