import { manual, tryIt } from "./support/embedding";
import { appset, fleet, pods, times } from "./support/inputs";
import { decodeLink, encodeLink } from "./support/link";
import { test as base, editor, expect, expectAccessible, paste, replaceText, settled } from "./support/playground";
import { serve, siteFolder } from "./support/server.mjs";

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
    const show = (body: string, script = 'type="module"') => {
      pages["/index.html"] = `<!doctype html><html lang="en"><title>Docs</title><link rel="stylesheet" href="/host.css">
        <script ${script} src="${folder}embed.js"></script><main><h1>Docs</h1>${body}</main></html>`;
      return page.goto(host.origin);
    };
    await use({ show, pages, folder, requests: files.requests });
    await Promise.all([files.close(), host.close()]);
  },
});

test("nothing heavy loads until one is in view, and ten share one worker", async ({ page, docs }) => {
  await docs.show(`<div class="far"></div>${times(10, () => example())}`);
  await page.waitForLoadState("networkidle");
  expect(docs.requests.filter((path) => !path.endsWith("/embed.js"))).toEqual([]);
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
  await expect(page.locator(".embed-box")).toHaveCSS("background-color", "rgb(255, 255, 255)");
  await expectAccessible(page, "genscope-playground");
  await page.evaluate(() => document.body.classList.add("dark"));
  await expect(page.locator(".embed-box")).toHaveCSS("background-color", "rgb(21, 25, 34)");
  await expectAccessible(page, "genscope-playground");
});

test("a fix is offered only for a file that can be edited", async ({ page, docs }) => {
  for (const [attributes, fixes] of [
    ["", 1],
    ['readonly="appset.yaml"', 0],
  ]) {
    await docs.show(example(attributes).replace("{{.server}}", "{{server}}"));
    await expect(page.locator(".callout-error")).toContainText("server");
    await expect(page.locator(".callout-error .problem-foot .button")).toHaveCount(fixes);
  }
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
  await page.getByRole("button", { name: "Open in the playground" }).click();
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

const code = (text: string, more = "") => `<pre ${more}><code>${text.replaceAll("<", "&lt;")}</code></pre>`;

test("a block stays as it is, and nothing but the loader is fetched before the click", async ({ page, docs }) => {
  const others = ["plain: yaml", "kubectl get pods", "template:\n  spec: {containers: []}"].map((text) => code(text));
  await docs.show(
    `${others.join("")}<!-- genscope: skip -->${code(appset())}${code(appset(), 'id="own"')}`,
    "data-blocks",
  );
  await expect(page.getByRole("button", { name: "Try it" })).toHaveCount(1);
  await page.getByRole("button", { name: "Try it" }).hover();
  await page.waitForLoadState("networkidle");
  expect(docs.requests).toEqual(["/tools/genscope/embed.js"]);
  const { height } = await page.locator("#own").boundingBox();

  await page.setViewportSize({ width: 760, height: 800 });
  const example = await tryIt(page);
  await expect(example.locator(".results-summary")).toContainText("1 Application");
  await expect(example.getByTitle("sample-clusters.yaml", { exact: true })).toBeVisible();
  await expect(page.locator("#own")).toBeHidden();
  await expect(example).toBeInViewport({ ratio: 1 });
  expect((await example.boundingBox()).height).toBeLessThan(2.2 * height);
  expect(docs.requests.filter((path) => path.includes(".wasm"))).toHaveLength(1);
  await expectAccessible(page, "genscope-example");

  await example.getByRole("button", { name: "Close the example" }).click();
  await expect(page.locator("#own")).toBeVisible();
  await expect(page.getByRole("button", { name: "Try it" })).toBeFocused();
});

test("a class or a mark makes one block live, and marks hide files and choose tabs", async ({ page, docs }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await docs.show(`
    <!-- genscope: tabs=parameters,clusters,applications,names -->${code(appset(), 'class="genscope"')}
    <!-- genscope: hidden -->${code(fleet(2), 'title="fleet.yaml"')}
    ${code(appset())}
    <h2>Selectors</h2>${code(`# genscope: selector="shard=s1"\n${pods(2)}`)}
    <h2>Prose</h2><!-- genscope: live -->${code("no: example")}
    <!-- genscope: skip below -->${code(appset())}${code(appset(), 'class="genscope"')}`);
  await expect(page.getByRole("button", { name: "Try it" })).toHaveCount(3);
  const example = await tryIt(page);
  await expect(example.locator(".results-summary")).toContainText("2 Applications");
  await expect(example.getByRole("list", { name: "Files" }).getByRole("button")).toHaveText(["appset.yaml"]);
  await expect(example.getByRole("tab")).toHaveText([/Clusters/, /Applications/, /Parameters/, /Names/, /Problems/]);
  await expect(example.getByRole("tab", { name: "Parameters", selected: true })).toBeInViewport({ ratio: 1 });

  await expect((await tryIt(page, 1)).locator(".results-summary")).toContainText("1 of 2 objects selected");
  await page.getByRole("button", { name: "Try it" }).click();
  await expect(page.getByText("holds nothing that genscope runs")).toBeVisible();
});

test("a site declares a listing and a template, and a missing one is named", async ({ page, docs, expectedErrors }) => {
  expectedErrors.push(/404/);
  const git = code("- git: {repoURL: 'https://git.example.com/a', revision: HEAD, directories: [{path: apps/*}]}");
  await docs.show(
    git,
    'type="module" data-blocks="main" data-repository="/listing.txt" data-template="/template.yaml"',
  );
  docs.pages["/template.yaml"] = "template:\n  metadata: {name: '{{.path.basename}}'}\n";
  await page.getByRole("button", { name: "Try it" }).click();
  await expect(page.getByText("/listing.txt could not be loaded (HTTP 404)")).toBeVisible();
  await expect(page.locator("pre")).toBeVisible();
  docs.pages["/listing.txt"] = "apps/cart/app.yaml\napps/checkout/app.yaml\n";
  await page.getByRole("button", { name: "Try again" }).click();
  await expect(page.locator(".results-summary")).toContainText("2 Applications");
});

test("the playground gets the page's demo Secrets, and not the reader's", async ({ page, docs }) => {
  await docs.show(code(appset()) + code(`# clusters.yaml\n${fleet(2, "PUBLISHED")}`), "data-blocks");
  const example = await tryIt(page);
  await replaceText(example, "clusters.yaml", "PUBLISHED", "PRIVATE");
  await page.evaluate(() => {
    window.open = (address) => Object.assign(window, { opened: address });
  });
  await example.getByRole("button", { name: "Open in the playground" }).click();
  const shared = decodeLink(await (await page.waitForFunction(() => window.opened)).jsonValue());
  expect(shared).toContain("PUBLISHED");
  expect(shared).not.toContain("PRIVATE");
});

test("Share's embed code gives a frame that follows its page's theme from another origin", async ({
  page,
  docs,
  context,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto(`${docs.folder}?tool=selector`);
  await settled(page);
  await page.getByRole("button", { name: "Share" }).click();
  await page.getByRole("button", { name: "Copy embed code" }).click();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  await docs.show(copied.replace(/ style="[^"]*"/, ' width="700"')); // this host allows no inline style
  const box = page.frameLocator("iframe").locator(".embed-box");
  await expect(box.locator(".results-summary")).toContainText("selected");
  await expect(box).toHaveCSS("background-color", "rgb(255, 255, 255)");
  await page.evaluate(() => document.body.classList.add("dark"));
  await expect(box).toHaveCSS("background-color", "rgb(21, 25, 34)");
});
