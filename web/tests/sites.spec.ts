import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { writeFiles } from "./support/binary";
import { recipe, tryIt } from "./support/embedding";
import { fleet } from "./support/inputs";
import { editor, expect, replaceText, test, textOf } from "./support/playground";
import { serve, siteFolder } from "./support/server.mjs";

const fence = (info: string, text: string) => `\`\`\`${info}\n${text}\`\`\`\n\n`;
const generator = "- clusters:\n\n    selector:\n      matchLabels:\n        tier: gold\n";
const kustomization = "configMapGenerator:\n  - name: app\n    envs: [app.env]\n";

/** Two pages, of which the first links to the second. `info` writes a fence that has a title and line numbers. */
const pagesOf = (link: string, info: (title: string) => string) => ({
  first: `# Fleet\n\n${fence(info("generator.yaml"), generator)}${fence("yaml", "plain: yaml\n")}[Onward](${link})\n`,
  second: `# Tree\n\n${fence("yaml", kustomization)}${fence("sh", "# app.env\nLEVEL=info\n")}`,
});

function build(program: string, args: string[], cwd: string) {
  try {
    execFileSync(program, args, { cwd });
  } catch (error) {
    test.skip(
      error.code === "ENOENT" && !process.env.CI,
      `needs ${program}: apt-get install mkdocs mkdocs-material hugo`,
    );
    throw error;
  }
}

/** Serves a built site, with genscope's files where the recipe puts them, and edits an example on each page. */
async function read(page: Page, origins: string[], built: string, base: string, more?: () => Promise<void>) {
  const server = await serve({ folders: { [`${base}genscope/`]: siteFolder, [base]: built } });
  origins.push(server.origin);
  await page.goto(server.origin + base);
  await expect(page.getByRole("button", { name: "Try it" })).toHaveCount(1);
  await page.waitForLoadState("networkidle");
  expect(server.requests.filter((path) => /genscope|fleet/.test(path))).toEqual([`${base}genscope/embed.js`]);

  const example = await tryIt(page);
  await expect(page.getByText("tier", { exact: true }).first()).toBeHidden();
  expect(await textOf(example, "generator.yaml")).toBe(generator);
  await expect(example.locator(".results-summary")).toContainText("2 of 4 clusters");
  await replaceText(example, "generator.yaml", "gold", "core");
  await expect(example.locator(".results-summary")).toContainText("1 of 4 clusters");
  await more?.();

  await page.getByRole("link", { name: "Onward" }).click();
  await expect(page.getByRole("heading", { name: "Tree" })).toBeVisible();
  await expect(page.locator("genscope-example")).toHaveCount(1);
  const tree = await tryIt(page);
  await replaceText(tree, "app.env", "info", "debug");
  await expect(tree.getByRole("tabpanel")).toContainText("LEVEL: debug");
  await server.close();
  return server.requests.filter((path) => path.endsWith("/embed.js")).length;
}

test("MkDocs Material, with instant navigation", async ({ page, origins }) => {
  const { first, second } = pagesOf("second.md", (title) => `yaml title="${title}" linenums="1"`);
  const folder = writeFiles(test.info().outputPath(), {
    "mkdocs.yml": `site_name: Docs
site_url: http://docs.example.com/project/
theme:
  name: material
  font: false
  features: [navigation.instant]
  palette:
    - {scheme: default, toggle: {icon: material/weather-night, name: Dark}}
    - {scheme: slate, toggle: {icon: material/weather-sunny, name: Light}}
${recipe("mkdocs.yml")}`,
    "docs/fleet.yaml": fleet(3),
    "docs/index.md": first,
    "docs/second.md": second,
    "docs/element.md": `<genscope-playground tool="appset">\n\n${fence('yaml title="fleet.yaml"', fleet(2))}</genscope-playground>\n`,
  });
  build("mkdocs", ["build", "--quiet"], folder);
  const loads = await read(page, origins, join(folder, "site"), "/project/", async () => {
    // The theme takes s, f and / for its search.
    await (await editor(page, "generator.yaml")).pressSequentially("# fs/\n");
    await expect(await editor(page, "generator.yaml")).toContainText("# fs/");
    await page.getByTitle("Dark").click();
    await expect(page.locator(".embed-box")).toHaveCSS("background-color", "rgb(21, 25, 34)");
    await page.getByRole("link", { name: "Element", exact: true }).first().click();
    await expect(await editor(page, "fleet.yaml")).toContainText("cluster-0");
    await page.goBack();
    await expect(page.getByRole("button", { name: "Try it" })).toHaveCount(1);
  });
  expect(loads).toBe(1);
});

test("Hugo", async ({ page, origins }) => {
  const { first, second } = pagesOf("second/", (title) => `yaml {title="${title}" linenos=table}`);
  const layout = `<!doctype html><html lang="en"><title>Docs</title>{{ partial "genscope.html" . }}<main>{{ .Content }}</main></html>`;
  const folder = writeFiles(test.info().outputPath(), {
    "config.toml": 'baseURL = "http://docs.example.com/project/"\n',
    "layouts/partials/genscope.html": recipe("layouts/partials/genscope.html"),
    "layouts/_default/list.html": layout,
    "layouts/_default/single.html": layout,
    "static/fleet.yaml": fleet(3),
    "content/_index.md": `---\ntitle: Fleet\n---\n${first}`,
    "content/second.md": `---\ntitle: Tree\n---\n${second}`,
  });
  build("hugo", ["--quiet"], folder);
  await read(page, origins, join(folder, "public"), "/project/");
});

test("Docusaurus, with its routing", async ({ page, origins }) => {
  const installed = process.env.DOCUSAURUS;
  test.skip(!installed, "it takes minutes: make test-docusaurus");
  test.setTimeout(900_000);
  const { first, second } = pagesOf("./second.md", (title) => `yaml title="${title}" showLineNumbers`);
  rmSync(join(installed, "docs"), { recursive: true, force: true });
  const folder = writeFiles(installed, {
    "docusaurus.config.js": `module.exports = {
      title: "Docs", url: "http://docs.example.com", baseUrl: "/", trailingSlash: true,
      presets: [["classic", { docs: { routeBasePath: "/" }, blog: false }]],
      ${recipe("docusaurus.config.js")}
    };`,
    "static/fleet.yaml": fleet(3),
    "docs/index.md": first,
    "docs/second.md": second,
  });
  build("npx", ["--no-install", "docusaurus", "build"], folder);
  expect(await read(page, origins, join(folder, "build"), "/")).toBe(1);
});
