import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { copyFileSync, existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { writeFiles } from "./support/binary.ts";
import { repository } from "./support/inputs.ts";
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
  writeFiles(join(home, "shop"), repository(3));
  const rendered = JSON.parse(execute(home, "./genscope", ["render", "-o", "json", "shop"]));
  expect(rendered.map(({ objects }: { objects: unknown[] }) => objects.length)).toEqual([2, 2, 2]);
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

test("go install from a git URL gives a command that says how to get the page", async () => {
  test.skip(!existsSync(join(checkout, ".git")), "this is not a git checkout");
  test.setTimeout(600_000);
  // Go asks git for the module's address, and git is told to find it in a local repository.
  const module = "github.com/genscope/genscope";
  execute(home, "git", ["init", "--quiet", "origin"]);
  const git = (...args: string[]) => execute(join(home, "origin"), "git", args).trim();
  git("fetch", "--quiet", "--update-shallow", checkout, "HEAD");
  const commit = git(
    "-c",
    "user.name=a",
    "-c",
    "user.email=a@example.com",
    "commit-tree",
    "-m",
    "a",
    "FETCH_HEAD^{tree}",
  );
  git("update-ref", "HEAD", commit);
  execute(home, "go", ["install", `${module}/cmd/genscope@${commit}`], {
    GOBIN: home,
    GOPRIVATE: module,
    GIT_CONFIG_COUNT: "1",
    GIT_CONFIG_KEY_0: `url.file://${home}/origin.insteadOf`,
    GIT_CONFIG_VALUE_0: `https://${module}`,
  });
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
