import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { encodeLink } from "./link";
import { serve, siteFolder } from "./server.mjs";

export { expect };

/** Serves the built site under a sub-path. Every test fails on a console error or a request to another origin. */
export const test = base.extend<{ origins: string[]; expectedErrors: RegExp[] }, { site: string }>({
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const server = await serve({ folders: { "/some/path/": siteFolder } });
      await use(`${server.origin}/some/path/`);
      await server.close();
    },
    { scope: "worker" },
  ],
  baseURL: ({ site }, use) => use(site),
  /** The origins that the page may ask. A test that starts a server of its own adds it. */
  origins: ({ site }, use) => use([new URL(site).origin]),
  // biome-ignore lint/correctness/noEmptyPattern: as above
  expectedErrors: ({}, use) => use([]),
  context: async ({ context, origins, expectedErrors }, use) => {
    const faults: string[] = [];
    context.on("console", (message) => message.type() === "error" && faults.push(`console: ${message.text()}`));
    context.on("weberror", (error) => faults.push(`thrown: ${error.error().stack}`));
    context.on("request", (request) => {
      const url = new URL(request.url());
      if (url.protocol !== "data:" && !origins.includes(url.origin)) faults.push(`request: ${url}`);
    });
    await use(context);
    expect(faults.filter((fault) => !expectedErrors.some((expected) => expected.test(fault)))).toEqual([]);
  },
});

/** Waits until no answer is on its way. */
export async function settled(page: Page | Locator) {
  await expect(page.locator(".result-pane > :not(.engine-progress)").first()).toBeVisible();
  await expect(page.locator("[aria-busy=true], .engine-progress")).toHaveCount(0);
}

/** Opens a tool on its first example, on another one, or on the given files (name → text). */
export async function open(
  page: Page,
  tool: string,
  start: { example?: string; files?: Record<string, string>; options?: object; tab?: string } = {},
) {
  const { example, files, options = {}, tab } = start;
  const listed = Object.entries(files ?? {}).map(([name, text]) => ({ name, text }));
  await page.goto(
    files
      ? `./#${encodeLink({ version: 1, tool, files: listed, options, tab })}`
      : `./?tool=${tool}${example ? `&example=${example}` : ""}`,
  );
  await settled(page);
}

/** The editor of a file, opened from the tree if need be. */
export async function editor(page: Page | Locator, name: string) {
  const found = page.getByRole("textbox", { name, exact: true });
  await expect(page.locator(".file-card").first()).toBeVisible();
  if ((await found.count()) > 0) return found;
  const row = (path: string) => page.getByRole("list", { name: "Files" }).getByTitle(path, { exact: true });
  for (const { index } of name.matchAll(/\//g)) {
    const closed = row(name.slice(0, index)).and(page.locator("[aria-expanded=false]"));
    if ((await closed.count()) > 0) await closed.click();
  }
  await row(name).click();
  return found;
}

/** Replaces a file's text by pasting over it. */
export async function paste(page: Page | Locator, name: string, text: string) {
  const box = await editor(page, name);
  await box.press("ControlOrMeta+a");
  await box.evaluate((element, pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", pasted);
    element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, text);
}

/** A file's whole text, by copying it: an editor draws only the lines in view. */
export async function textOf(page: Page | Locator, name: string) {
  const box = await editor(page, name);
  await box.press("ControlOrMeta+a");
  return box.evaluate((element) => {
    const clipboardData = new DataTransfer();
    element.dispatchEvent(new ClipboardEvent("copy", { clipboardData, bubbles: true, cancelable: true }));
    return clipboardData.getData("text/plain");
  });
}

/** Changes the first `from` in a file. */
export async function replaceText(page: Page | Locator, name: string, from: string, to: string) {
  const text = await textOf(page, name);
  expect(text).toContain(from);
  await paste(
    page,
    name,
    text.replace(from, () => to),
  );
}

/** Opens a folder on the disk, as choosing or dropping it does. */
export async function openFolder(page: Page, folder: string) {
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Folder", exact: true }).click();
  await (await chooser).setFiles(folder);
}

/** Pastes with nothing in focus, as Ctrl+V on the first screen does. */
export async function pasteOnPage(page: Page, text: string) {
  await page.locator("body").evaluate((body, pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", pasted);
    body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, text);
  await settled(page);
}

/** The link in the open Share dialog. */
export async function shareLink(page: Page) {
  const box = page.getByRole("textbox", { name: "Link" });
  await expect(box).toHaveValue(/#v2\./);
  return box.inputValue();
}

/** All that the site has stored, as text. What is sealed is given byte for byte. */
export function everythingStored(page: Page) {
  return page.evaluate(async () => {
    const done = (request) =>
      new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
    const records = [];
    for (const { name } of await indexedDB.databases()) {
      const database = await done(indexedDB.open(name));
      for (const store of database.objectStoreNames)
        records.push(await done(database.transaction(store).objectStore(store).getAll()));
      database.close();
    }
    const all = [records, localStorage, sessionStorage, document.cookie, location.href, history.state];
    return JSON.stringify(all, (_, value) =>
      value instanceof ArrayBuffer ? new TextDecoder("latin1").decode(value) : value,
    );
  });
}

const axeSource = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

export async function expectAccessible(page: Page, within = "html") {
  await page.evaluate(axeSource);
  const found = await page.evaluate(`axe.run(${JSON.stringify(within)}).then(({ violations }) =>
    violations.flatMap(({ id, nodes }) => nodes.slice(0, 3).map((node) => id + ": " + node.html.slice(0, 150) + " " + node.failureSummary)))`);
  expect(found).toEqual([]);
}
