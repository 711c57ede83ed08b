import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { unzipSync } from "fflate";
import { applicationSet, fleet, production, summary } from "./support/appset";
import { binary } from "./support/binary";
import { pods } from "./support/inputs";
import { decodeLink, encodeLink } from "./support/link";
import {
  editor,
  everythingStored,
  expect,
  open,
  paste,
  replaceText,
  settled,
  shareLink,
  test,
  textOf,
} from "./support/playground";

const marker = "MARKER1234567890";
const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

const generated = {
  "kustomization.yaml":
    "configMapGenerator:\n- {name: app, envs: [app.env]}\nsecretGenerator:\n- {name: db, envs: [db.txt]}\n",
  "app.env": "LOG_LEVEL=info\n",
  "db.txt": `HOST=${marker}\n`,
};

async function rename(page: Page, from: string, to: string) {
  await page
    .getByRole("button", { name: from, exact: true })
    .or(page.getByText(from, { exact: true }))
    .first()
    .hover();
  await button(page, `Rename ${from}`).click();
  await page.getByLabel("Path").fill(to);
  await page.keyboard.press("Enter");
}

async function download(page: Page) {
  await button(page, "Share").click();
  const downloading = page.waitForEvent("download");
  await button(page, "Download zip").click();
  const zip = test.info().outputPath("work.zip");
  await (await downloading).saveAs(zip);
  await page.keyboard.press("Escape");
  return zip;
}

test("a moved file keeps its values over a reload, and a Secret's stays out of links and storage", async ({
  page,
  context,
}) => {
  await open(page, "kustomize", { files: generated });
  await rename(page, "app.env", "moved.env");
  await rename(page, "db.txt", "moved.txt");
  await expect.poll(() => everythingStored(page)).toContain("moved.txt");
  await page.reload();
  expect([await textOf(page, "moved.env"), await textOf(page, "moved.txt")]).toEqual([
    generated["app.env"],
    generated["db.txt"],
  ]);
  await button(page, "Share").click();
  await expect(page.getByRole("list", { name: "Included files" })).toContainText("moved.txt");
  const linked = decodeLink(await shareLink(page));
  expect(linked).toContain("LOG_LEVEL=info");
  expect(linked + (await everythingStored(page))).not.toContain(marker);

  await page.close();
  const later = await context.newPage();
  await later.goto("./");
  for (const _ of ["at first", "after a reload"]) {
    expect(await textOf(later, "moved.txt")).toBe("HOST=REDACTED\n");
    await expect(later.getByText("Its credentials were left out")).toBeVisible();
    await later.reload();
  }
});

test("a planted credential reaches no link, zip or stored record, wherever it stands", async ({ page }) => {
  const files = {
    "objects.yaml": `apiVersion: v1
kind: ConfigMap
metadata:
  name: a
  annotations: {source: "https://me:${marker}@git.example.com/a"}
data: {apiKey: ${marker}, secretName: survives}
---
apiVersion: v1
kind: Pod
metadata: {name: b}
spec:
  containers: [{name: c, env: [{name: DB_PASSWORD, value: ${marker}}]}]
`,
    "values.yaml": `auth:\n  password: ${marker}\n`,
    "app.properties": `db.token=${marker}\n`,
  };
  await open(page, "selector", { files });
  await button(page, "Compare").click();
  await expect.poll(() => everythingStored(page)).toContain("survives");
  const unzipped = Object.values(unzipSync(readFileSync(await download(page)))).map((bytes) =>
    Buffer.from(bytes).toString(),
  );
  await button(page, "Share").click();
  for (const text of [decodeLink(await shareLink(page)), unzipped.join(), await everythingStored(page)]) {
    expect(text).toContain("survives");
    expect(text).not.toContain(marker);
  }

  await page.getByRole("checkbox", { name: /^apiKey .*objects.yaml:6$/ }).check();
  await expect.poll(async () => decodeLink(await shareLink(page)).split(marker).length - 1).toBe(1);
  expect(await everythingStored(page)).not.toContain(marker);
});

test("the editor marks a value that will not be kept, and the user can keep it", async ({ page }) => {
  await open(page, "selector", { files: { "values.yaml": `password: ${marker}\n` } });
  await page.locator(".cm-lintRange-hint").hover();
  await page.getByRole("button", { name: /Keep it/ }).click();
  await expect.poll(() => everythingStored(page)).toContain(marker);
});

test("a shared comparison still shows a changed password, and says that the suffix is unknown", async ({
  page,
  context,
}) => {
  await open(page, "kustomize", { files: generated });
  await button(page, "Compare").click();
  await replaceText(page, "db.txt", marker, "another");
  await button(page, "Share").click();
  const link = await shareLink(page);
  const other = await context.newPage();
  await other.goto(link);
  await expect(other.getByRole("list", { name: "Changes", exact: true })).toContainText("renamed Secret");
  await other.getByRole("tab", { name: "Generated" }).click();
  await expect(other.getByRole("row", { name: /suffix unknown/ })).toHaveText([/db-/]);
});

test("a link and an edit outlast a reload before the engine has loaded", async ({ page }) => {
  await page.route(/\.wasm/, () => undefined);
  await page.goto(
    `./#${encodeLink({ version: 1, tool: "selector", files: [{ name: "a.yaml", text: `password: ${marker}\n` }] })}`,
  );
  await expect(page).toHaveURL(/\?tool=selector$/);
  await (await editor(page, "a.yaml")).pressSequentially("# new\n");
  await page.reload();
  expect(await textOf(page, "a.yaml")).toBe(`# new\npassword: ${marker}\n`);
  expect(await everythingStored(page)).not.toContain(marker);
});

test("two tabs do not overwrite each other", async ({ page, context }) => {
  await open(page, "selector", { files: { "a.yaml": pods(1) } });
  const other = await context.newPage();
  await other.goto("./");
  await paste(other, "a.yaml", pods(3));
  await expect(other.getByText("saved as a copy")).toBeVisible();
  await paste(page, "a.yaml", pods(2));
  for (const [tab, count] of [
    [page, 2],
    [other, 3],
  ] as const) {
    await settled(tab);
    await tab.reload();
    expect(await textOf(tab, "a.yaml")).toBe(pods(count));
  }
});

test("opening one link many times leaves the user's own work in the history", async ({ page }) => {
  await open(page, "selector", { files: { "mine.yaml": pods(1) } });
  await paste(page, "mine.yaml", pods(2));
  for (let time = 0; time < 22; time++) {
    await page.evaluate(
      (link) => (location.hash = link),
      encodeLink({ version: 1, tool: "selector", files: [{ name: "theirs.yaml", text: "" }] }),
    );
    await expect(page).toHaveURL(/selector$/);
  }
  await page.reload();
  await button(page, "Examples").click();
  await page.getByRole("button", { name: /^mine.yaml/ }).click();
  await expect(summary(page)).toHaveText("2 of 2 objects selected");
});

test("a zip reopens as it was, line ends and all, and settings follow a renamed folder", async ({ page }) => {
  const overlay = "configMapGenerator:\r\n- name: a\n  literals: [A=1]\r\n";
  await open(page, "kustomize", {
    files: { "a/kustomization.yaml": "resources: []\n", "b/kustomization.yaml": overlay },
    options: { dir: "b" },
  });
  await rename(page, "b", "c");
  await expect(page.getByRole("combobox", { name: "Build" })).toHaveValue("c");
  await button(page, "Compare").click();
  await (await editor(page, "c/kustomization.yaml")).pressSequentially("#\n");
  const zip = await download(page);
  expect(Buffer.from(unzipSync(readFileSync(zip))["after/c/kustomization.yaml"]).toString()).toBe(`#\r\n${overlay}`);

  await open(page, "appset", { example: "list" });
  await page.locator("input[type=file]").first().setInputFiles(zip);
  await expect(page.getByRole("combobox", { name: "Build" })).toHaveValue("c");
  await expect(button(page, "Compare")).toHaveAttribute("aria-pressed", "true");
  await expect(page.getByRole("tab", { selected: true })).toHaveText("Compare");
});

test("full storage is said at once, and the link stays in the address", async ({ page }) => {
  await page.addInitScript(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await open(page, "selector", { files: { "a.yaml": pods(1) } });
  await expect(page.getByText("the browser's storage is full")).toBeVisible();
  await expect(page).toHaveURL(/#v1\./);
});

test("the command line renders a zip with no flag, under the page's settings", async ({ page }) => {
  const files = {
    "clusters.yaml": fleet,
    "appset.yaml": applicationSet(production),
    "checkout/shop/a.yaml": "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}",
  };
  const repositories = [{ url: "https://git.example.com/gitops.git", folder: "checkout" }];
  await open(page, "appset", { files, options: { repositories } });
  expect(execFileSync(binary, ["render", await download(page)], { encoding: "utf8" })).toContain(
    "2 Applications rendered, with 2 objects",
  );
});
