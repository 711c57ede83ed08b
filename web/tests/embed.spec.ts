import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { writeFiles } from "./support/binary";
import { appset, fleet, pods, times } from "./support/inputs";
import { decodeLink, encodeLink } from "./support/link";
import { test as base, editor, expect, expectAccessible, paste, settled } from "./support/playground";
import { serve, siteFolder } from "./support/server.mjs";

const manual = readFileSync(join(import.meta.dirname, "../../docs/embedding.md"), "utf8");
const block = (name: string, text: string) =>
  `<pre data-file="${name}"><code>${text.replaceAll("<", "&lt;")}</code></pre>`;
const example = (attributes = "") =>
  `<genscope-playground tool="appset" ${attributes}>${block("clusters.yaml", fleet(2))}${block("appset.yaml", appset())}</genscope-playground>`;

/** A docs page on one origin, with genscope's files on another, under the policy that the manual gives. */
const test = base.extend({
  docs: async ({ page, origins }, use) => {
    const files = await serve({
      folders: { "/tools/genscope/": siteFolder },
      headers: { "Access-Control-Allow-Origin": "*" },
    });
    const policy = /^Content-Security-Policy: ([^`]*)/m
      .exec(manual)[1]
      .replaceAll("https://cdn.example.com", files.origin)
      .replace(/\s+/g, " ");
    expect(policy).not.toMatch(/'unsafe-/);
    const pages = {
      "/host.css":
        ".dark { background: #111; color: #eee } .far { height: 3000px } button { color: red } body { font: 30px serif }",
    };
    const host = await serve({ pages, headers: { "Content-Security-Policy": policy } });
    origins.push(files.origin, host.origin);
    const folder = `${files.origin}/tools/genscope/`;
    const show = (body: string) => {
      pages["/index.html"] = `<!doctype html><html lang="en"><title>Docs</title><link rel="stylesheet" href="/host.css">
        <script type="module" src="${folder}embed.js"></script><main><h1>Docs</h1>${body}</main></html>`;
      return page.goto(host.origin);
    };
    await use({ show, pages, folder, requests: files.requests });
    await Promise.all([files.close(), host.close()]);
  },
});

test("nothing heavy loads until one is in view, and ten share one worker", async ({ page, docs }) => {
  await docs.show(`<div class="far"></div>${times(10, () => example())}`);
  await page.waitForLoadState("networkidle");
  expect(docs.requests.filter((path) => !/(embed|element-.*|preload-helper-.*)\.js$/.test(path))).toEqual([]);
  for (const element of await page.locator("genscope-playground").all()) {
    await element.scrollIntoViewIfNeeded();
    await expect(element.locator(".results-summary")).toContainText("2 Applications");
  }
  await paste(page.locator("genscope-playground").last(), "clusters.yaml", fleet(5));
  await expect(page.locator(".results-summary").last()).toContainText("5 Applications");
  await expect(page.locator(".results-summary").first()).toContainText("2 Applications");
  expect(page.workers()).toHaveLength(1);
  expect(docs.requests.filter((path) => path.includes(".wasm"))).toHaveLength(1);
});

test("it keeps its styles to itself, and follows the host's theme", async ({ page, docs }) => {
  await docs.show(`<button type="button" class="button">Host</button>${example()}`);
  await settled(page);
  await expect(page.getByRole("button", { name: "Host" })).toHaveCSS("border-radius", "0px");
  await expect(page.getByRole("button", { name: "Reset" })).not.toHaveCSS("color", "rgb(255, 0, 0)");
  await expect(page.locator(".embed")).toHaveCSS("background-color", "rgb(255, 255, 255)");
  await expectAccessible(page, "genscope-playground");
  await page.evaluate(() => document.body.classList.add("dark"));
  await expect(page.locator(".embed")).toHaveCSS("background-color", "rgb(21, 25, 34)");
  await expectAccessible(page, "genscope-playground");
});

test("read-only files, a first tab, reset, and open in playground without what the reader pasted in secret", async ({
  page,
  docs,
  context,
}) => {
  await docs.show(example('readonly="appset.yaml" tab="applications"'));
  await expect(page.getByRole("tab", { selected: true })).toContainText("Applications");
  await expect(await editor(page, "appset.yaml")).toHaveAttribute("aria-readonly", "true");
  await paste(page, "clusters.yaml", fleet(4, "MARKER"));
  await expect(page.locator(".results-summary")).toContainText("4 Applications");

  await page.evaluate(() => {
    window.open = (address) => Object.assign(window, { opened: address });
  });
  await page.getByRole("button", { name: "Open in playground" }).click();
  const address = await (await page.waitForFunction(() => window.opened)).jsonValue();
  expect(decodeLink(address)).not.toContain("MARKER");
  const playground = await context.newPage();
  await playground.goto(address);
  await expect(playground.locator(".results-summary")).toContainText("4 Applications");

  await page.getByRole("button", { name: "Reset" }).click();
  await expect(page.locator(".results-summary")).toContainText("2 Applications");
});

test("src loads the host's own files, and a wrong one leaves the blocks readable", async ({
  page,
  docs,
  expectedErrors,
}) => {
  expectedErrors.push(/404/);
  docs.pages["/files/pods.yaml"] = pods(2).replace("pod-1", "'<img src=x onerror=alert(1)>'");
  await docs.show(
    `${example('src="missing.yaml"')}<genscope-playground tool="selector" src="files/pods.yaml" selector="shard=s1"></genscope-playground>`,
  );
  await expect(page.getByText("/missing.yaml could not be loaded (HTTP 404)")).toBeVisible();
  await expect(page.locator("pre").first()).toBeVisible();
  await page.locator("genscope-playground").last().scrollIntoViewIfNeeded();
  await expect(page.getByRole("tabpanel")).toContainText("<img src=x onerror=alert(1)>");
  await expect(page.locator("img")).toHaveCount(0);
});

test("a lesson embeds", async ({ page, docs }) => {
  await docs.show('<genscope-playground lesson="missing-keys"></genscope-playground>');
  await expect(page.locator(".playground-learn").getByRole("checkbox").first()).toBeVisible();
  await expectAccessible(page);
});

test("an iframe sizes itself", async ({ page, docs }) => {
  const link = encodeLink({
    version: 1,
    tool: "selector",
    files: [{ name: "pods.yaml", text: pods(3) }],
    options: { selector: "env" },
  });
  await docs.show(`<iframe title="Example" width="700" src="${docs.folder}frame.html#${link}"></iframe>`);
  const frame = page.frameLocator("iframe");
  await expect(frame.getByRole("tabpanel")).toContainText("pod-2");
  await expect
    .poll(() => frame.locator("html").evaluate((html) => [innerHeight > 400, html.scrollHeight - innerHeight]))
    .toEqual([true, 0]);
});

test("in MkDocs Material, by the manual's recipe", async ({ page, origins, browser }) => {
  const fence = (name: string, text: string) => `\`\`\`yaml title="${name}" linenums="1"\n${text}\`\`\`\n`;
  const folder = writeFiles(test.info().outputPath(), {
    "mkdocs.yml": `site_name: Docs
theme:
  name: material
  font: false
  palette:
    - {scheme: default, toggle: {icon: material/weather-night, name: Dark}}
    - {scheme: slate, toggle: {icon: material/weather-sunny, name: Light}}
${/```yaml title="mkdocs.yml"\n([^`]*)/.exec(manual)[1]}`,
    "docs/genscope/embed.js": "",
    "docs/index.md": `# Fleet\n\n<genscope-playground tool="appset">\n\n${fence("fleet.yaml", fleet(2))}\n${fence("shop.yaml", appset())}\n</genscope-playground>\n`,
    "docs/load-genscope.js": /```js title="docs\/load-genscope.js"\n([^`]*)/.exec(manual)[1],
  });
  try {
    execFileSync("mkdocs", ["build", "--quiet"], { cwd: folder });
  } catch (error) {
    test.skip(
      error.code === "ENOENT" && !process.env.CI,
      "needs MkDocs Material: apt-get install mkdocs mkdocs-material",
    );
    throw error;
  }
  const server = await serve({ folders: { "/project/genscope/": siteFolder, "/project/": join(folder, "site") } });
  origins.push(server.origin);

  const plain = await browser.newPage({ javaScriptEnabled: false });
  await plain.goto(`${server.origin}/project/`);
  await expect(plain.locator("article code").last()).toContainText("kind: ApplicationSet");
  await expect(plain.locator("article code").last()).toBeVisible();
  await plain.close();

  await page.goto(`${server.origin}/project/`);
  await expect(page.locator(".file-name")).toHaveText(["fleet.yaml", "shop.yaml"]);
  await expect(page.locator(".results-summary")).toContainText("2 Applications");
  await expect(page.locator("article .highlight").last()).toBeHidden();
  // The theme takes s, f and / for its search.
  await (await editor(page, "shop.yaml")).pressSequentially("# fs/\n");
  await expect(await editor(page, "shop.yaml")).toContainText("# fs/");
  await page.getByTitle("Dark").click();
  await expect(page.locator(".embed")).toHaveCSS("background-color", "rgb(21, 25, 34)");
  await server.close();
});
