import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { copyFileSync, existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, settled, test } from "./support/playground.ts";
import { applicationNames, checkout, execute, newHome, release, released } from "./support/release.ts";

let home: string;
let stop: (() => void) | undefined;

test.beforeEach(() => {
  home = newHome();
});

test.afterEach(() => {
  stop?.();
  rmSync(home, { recursive: true });
});

function expectMainJob() {
  const printed = execute(home, "./genscope", ["appset", "-o", "json", "clusters.yaml", "appset.yaml"]);
  expect(JSON.parse(printed).map(({ metadata }: { metadata: { name: string } }) => metadata.name)).toEqual(
    applicationNames,
  );
}

async function serve() {
  const server = spawn("./genscope", ["serve", "--addr", "127.0.0.1:0"], { cwd: home });
  stop = () => server.kill();
  const [said] = await once(server.stdout, "data");
  return /http:\/\/[\d.:]+/.exec(String(said))?.[0] ?? "";
}

test("the released binary works alone: the main job, completion and the playground", async ({ page, origins }) => {
  copyFileSync(released(/^genscope-[a-z]+-/), join(home, "genscope"));
  expectMainJob();
  expect(execute(home, "./genscope", ["completion", "bash"])).toContain("__start_genscope");
  const origin = await serve();
  origins.push(origin);
  await page.goto(origin);
  await settled(page);
  await expect(page.locator(".result-pane")).toContainText("Application");
});

test("go install from a clone gives a command that says how to get the page", async () => {
  test.skip(!existsSync(join(checkout, ".git")), "this is not a git checkout");
  test.setTimeout(600_000);
  execute(home, "git", ["clone", "--quiet", checkout, "clone"]);
  execute(join(home, "clone"), "go", ["install", "./cmd/genscope"], { GOBIN: home });
  expectMainJob();
  const origin = await serve();
  expect(await (await fetch(origin)).text()).toContain("make binary");
  expect((await fetch(`${origin}/api/v1/redact`, { method: "POST", body: "{}" })).status).toBe(200);
});

test("the release has checksums and licences", () => {
  const sums = readFileSync(join(release, "SHA256SUMS"), "utf8");
  for (const file of [released(/^genscope-[a-z]+-/), released(/\.tgz$/), join(release, "site/index.html")]) {
    const hash = createHash("sha256").update(readFileSync(file)).digest("hex");
    expect(sums).toContain(`${hash}  ${file.slice(release.length + 1)}\n`);
  }
  const licences = readFileSync(join(release, "THIRD_PARTY_LICENSES.txt"), "utf8");
  for (const work of ["sigs.k8s.io/kustomize/api", "github.com/spf13/cobra", "preact", "@codemirror/view"]) {
    expect(licences).toContain(`\n${work} `);
  }
});
