import { zipSync } from "fflate";
import { pods } from "./support/inputs";
import { editor, expect, expectAccessible, open, settled, test, textOf } from "./support/playground";

const tree = { "kustomization.yaml": "resources: [app/pod.yaml]\n", "app/pod.yaml": pods(1) };

test("files are added, renamed, deleted and brought back", async ({ page }) => {
  await open(page, "kustomize", { files: tree });
  await page.getByRole("button", { name: "New file" }).click();
  await page.getByLabel("Path").fill("app/pod.yaml");
  await page.keyboard.press("Enter");
  await expect(page.getByText("app/pod.yaml already exists.")).toBeVisible();
  await expectAccessible(page);
  await page.getByLabel("Path").fill("app/my notes.txt");
  await page.keyboard.press("Enter");
  await expect(await editor(page, "app/my notes.txt")).toBeFocused();
  await page.keyboard.type("kept");

  await page.getByRole("button", { name: "app", exact: true }).hover();
  await page.getByRole("button", { name: "Rename app", exact: true }).click();
  await page.getByLabel("Path").fill("web");
  await page.keyboard.press("Enter");
  await expect(page.locator(".callout-error")).toContainText("app/pod.yaml");

  await page.getByRole("button", { name: "Delete web/my notes.txt" }).click();
  await expect(page.getByTitle("web/my notes.txt", { exact: true })).toHaveCount(0);
  await page.getByRole("button", { name: "Undo", exact: true }).click();
  expect(await textOf(page, "web/my notes.txt")).toBe("kept");
});

test("a zip opens below its one top folder, and joins the work before it", async ({ page }) => {
  await open(page, "kustomize", { files: { "kustomization.yaml": "# mine\nresources: []\n" } });
  const packed = Object.fromEntries(
    Object.entries(tree).map(([name, text]) => [`repo-main/${name}`, Buffer.from(text)]),
  );
  const buffer = Buffer.from(
    zipSync({ ...packed, "repo-main/logo.png": Uint8Array.of(0x89, 0, 0xff), "repo-main/.git/HEAD": Buffer.from("x") }),
  );
  await page
    .locator("input[type=file]")
    .first()
    .setInputFiles({ name: "repo.zip", mimeType: "application/zip", buffer });
  await expect(page.getByRole("list", { name: "Files" }).locator(".file-label")).toHaveText([
    "app",
    "pod.yaml",
    "kustomization-2.yaml",
    "kustomization.yaml",
    "logo.png",
  ]);
  await page.getByTitle("logo.png").click();
  await expect(page.getByText("Its 3 bytes are used as they are.")).toBeVisible();
  await page.getByRole("button", { name: "Undo", exact: true }).click();
  await expect(await editor(page, "kustomization.yaml")).toContainText("# mine");
});

test("a dropped UTF-16 file is read as it is, and can be converted to edit", async ({ page }) => {
  await open(page, "selector", { files: { "objects.yaml": "" }, options: { selector: "env=prod" } });
  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(bytes)], "pods.yaml"));
      return transfer;
    },
    [...Buffer.from(`\ufeff${pods(2)}`, "utf16le")],
  );
  await (await editor(page, "objects.yaml")).dispatchEvent("drop", { dataTransfer });
  await expect(page.getByRole("tabpanel")).toContainText("pod-1");
  await page.getByRole("button", { name: "Convert to UTF-8 to edit" }).click();
  expect(await textOf(page, "pods.yaml")).toBe(pods(2));
});

test("a problem's place moves the cursor there", async ({ page }) => {
  await open(page, "selector", { files: { "objects.yaml": `${pods(20)}---\nname: {{name}}\n` } });
  await settled(page);
  await page
    .getByRole("button", { name: /^objects.yaml:\d+$/ })
    .first()
    .click();
  await expect(page.locator(".cm-focused .cm-activeLine")).toHaveText("name: {{name}}");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("{{");
});
