import { rmSync } from "node:fs";
import { join } from "node:path";
import { writeFiles } from "./support/binary.ts";
import { appset, fleet, kustomizeTree, repository } from "./support/inputs.ts";
import { expect, settled, test } from "./support/playground.ts";
import { applicationNames, checkout, execute, newHome, released } from "./support/release.ts";
import { serve } from "./support/server.mjs";

let home: string;
const tool = (name: string) => join(checkout, "web/node_modules/.bin", name);

test.beforeAll(() => {
  home = writeFiles(newHome(), { "package.json": '{"private": true, "type": "module"}' });
  execute(home, "npm", ["install", "--offline", "--no-audit", "--no-fund", released(/\.tgz$/)]);
});

test.afterAll(() => rmSync(home, { recursive: true }));

/** A user's script. It leaves what it saw in `seen`. */
const script = `
import { openWorkspace, run } from "genscope";
const files = [{ name: "clusters.yaml", text: ${JSON.stringify(fleet(2))} }, { name: "appset.yaml", text: ${JSON.stringify(appset())} }];
const listed = (byName) => Object.entries(byName).map(([name, text]) => ({ name, text }));
const tree = listed(${JSON.stringify(kustomizeTree(2))});
const rendered = await run("render", { files: listed(${JSON.stringify(repository(3))}).map((file) => ({ ...file, role: "found" })) });
const names = ({ result }) => [...new Set(JSON.stringify(result).match(/shop-\\d-\\w+/g))];
const workspace = openWorkspace();
const first = await workspace.run("appset", { files });
files[1].text = files[1].text.replace("}}-shop", "}}-cart");
const edited = await workspace.run("appset", { files });
workspace.close();
const seen = {
  first: names(first),
  edited: names(edited),
  keptIsFresh: JSON.stringify(edited) === JSON.stringify(await run("appset", { files })),
  built: (await run("kustomize", { files: tree, options: { dir: "prod" } })).result.yaml.includes("prod-config-0-"),
  objects: rendered.result.applications.map(({ objects }) => objects.length),
  redacted: (await run("redact", { files })).result.omissions.length,
  unknown: (await run("nothing")).diagnostics[0].code,
};`;

const expected = {
  first: applicationNames,
  edited: ["shop-0-cart", "shop-1-cart"],
  keptIsFresh: true,
  built: true,
  objects: [2, 2, 2],
  redacted: 2,
  unknown: "bad-request",
};

test("the package runs in Node, and lets it exit", () => {
  writeFiles(home, { "script.js": `${script} console.log(JSON.stringify(seen));` });
  expect(JSON.parse(execute(home, process.execPath, ["script.js"]))).toEqual(expected);
});

test("the package's types tell each operation's options and result", () => {
  writeFiles(home, {
    "typed.ts": `import { run } from "genscope";
      import "genscope/element";
      const { result } = await run("redact", { files: [] });
      export const line: number | undefined = result?.omissions[0]?.line;
      // @ts-expect-error
      await run("select", { options: { selektor: "" } });
      // @ts-expect-error
      await run("nothing");`,
  });
  expect(execute(home, tool("tsc"), ["--strict", "--noEmit", "--module", "nodenext", "typed.ts"])).toBe("");
});

test("a bundler takes the API and the element into a page", async ({ page, origins }) => {
  writeFiles(home, {
    "main.js": `import "genscope/element"; ${script} document.title = JSON.stringify(seen);`,
    "index.html": `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><script type="module" src="./main.js"></script>
      <genscope-playground tool="appset"><pre><code>${fleet(2)}---\n${appset()}</code></pre></genscope-playground>`,
  });
  execute(home, tool("vite"), ["build", "--base", "./", "--logLevel", "error"]);
  const host = await serve({ folders: { "/app/": join(home, "dist") } });
  origins.push(host.origin);
  await page.goto(`${host.origin}/app/`);
  await expect(page).toHaveTitle(JSON.stringify(expected));
  await settled(page);
  await expect(page.locator(".result-pane")).toContainText("2 Applications");
  host.close();
});
