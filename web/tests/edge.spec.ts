import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, relative } from "node:path";
import type { Readable } from "node:stream";
import { expect, test } from "@playwright/test";
import { bodyBytes, env, keptBytes, limits } from "../edge/limits.ts";
import { LocalEngine } from "../package/local.ts";
import { startServer } from "./support/binary.ts";
import { appset, fleet, kustomizeTree, list, matrix, pods } from "./support/inputs.ts";
import { oversized } from "./support/oversized.ts";

const moduleNames = ["appset", "kustomize", "selector"];
const folder = join(import.meta.dirname, "../../.build/edge");
const MiB = 1 << 20;

/** Runs the built Worker in workerd on loopback, with the site's folder in the place of Cloudflare's asset store. */
async function startWorker(scratch: string) {
  const wrangler = JSON.parse(readFileSync(join(folder, "wrangler.json"), "utf8"));
  const embed = (name: string) => `embed ${JSON.stringify(relative(scratch, join(folder, name)))}`;
  const modules = moduleNames.map((name) => `(name = "${name}.wasm", wasm = ${embed(`${name}.wasm`)})`);
  const config = join(scratch, "workerd.capnp");
  writeFileSync(
    config,
    `using Workerd = import "/workerd/workerd.capnp";
    const config :Workerd.Config = (
      services = [
        (name = "main", worker = (
          modules = [(name = "${wrangler.main}", esModule = ${embed(wrangler.main)}), ${modules}],
          compatibilityDate = "${wrangler.compatibility_date}",
          bindings = [(name = "${wrangler.assets.binding}", service = "site")])),
        (name = "site", disk = ${JSON.stringify(join(folder, wrangler.assets.directory))}),
        (name = "internet", network = (allow = []))],
      sockets = [(name = "http", address = "127.0.0.1:0", http = (), service = "main")]);`,
  );
  const workerd = spawn(createRequire(import.meta.url)("workerd").default, ["serve", config, "--control-fd=3"], {
    stdio: ["ignore", "inherit", "inherit", "pipe"],
  });
  const [said] = await once(workerd.stdio[3] as Readable, "data");
  return { origin: `http://127.0.0.1:${JSON.parse(String(said)).port}`, close: () => workerd.kill("SIGKILL") };
}

let worker: Awaited<ReturnType<typeof startWorker>>;
let server: Awaited<ReturnType<typeof startServer>>;

test.beforeAll(async () => {
  worker = await startWorker(join(folder, ".."));
  server = await startServer();
});

test.afterAll(() => {
  worker?.close();
  server?.close();
});

const filesOf = (files: Record<string, string>) => Object.entries(files).map(([name, text]) => ({ name, text }));
const post = (files: Record<string, string>, options = {}) => ({
  method: "POST",
  body: JSON.stringify({ files: filesOf(files), options }),
});

async function seenAt(origin: string, path: string, request: RequestInit = {}) {
  const response = await fetch(origin + path, request);
  const names = ["Content-Security-Policy", "X-Content-Type-Options", "Cache-Control", "Access-Control-Allow-Origin"];
  return {
    status: response.status,
    headers: names.map((name) => response.headers.get(name)),
    body: await response.text(),
  };
}

const mainJob = post({ "clusters.yaml": fleet(3), "appset.yaml": appset() });

test("the Worker gives the same bytes as genscope serve", async () => {
  const asset = readdirSync(join(folder, "site/assets")).find((name) => name.endsWith(".js"));
  const exchanges: [number, string, RequestInit?][] = [
    [200, "/api/v1/appset", mainJob],
    [200, "/api/v1/appset", post({ "broken.yaml": "a: [" })],
    [200, "/api/v1/kustomize", post(kustomizeTree(4), { dir: "prod" })],
    [200, "/api/v1/select", post({ "pods.yaml": pods(3) }, { selector: "shard=s1" })],
    [200, "/api/v1/lab", post({ "pods.yaml": pods(3) }, { script: "kubectl apply -f pods.yaml" })],
    [200, "/api/v1/redact", post({ "clusters.yaml": fleet(1) })],
    [400, "/api/v1/select", post({}, { selektor: "" })],
    [400, "/api/v1/select", { method: "POST", body: '{"files": [{"text": ""}]}' }],
    [404, "/api/v2/select", mainJob],
    [405, "/api/v1/select"],
    [200, "/"],
    [200, `/assets/${asset}`],
  ];
  for (const [status, path, request] of exchanges) {
    const seen = await seenAt(worker.origin, path, request);
    expect(seen, path).toEqual({ ...(await seenAt(server.origin, path, request)), status });
  }
});

test("the Worker refuses what is past its own limits, and goes on", async () => {
  const refusals: [number, string, string, RequestInit][] = [
    [413, "limit-exceeded", "appset", post({ "large.yaml": "#".repeat(bodyBytes) })],
    [200, "limit-exceeded", "appset", post({ "large.yaml": "#".repeat(bodyBytes * 0.75) })],
    [200, "limit-exceeded", "appset", post({ "a.yaml": appset({ generator: matrix(list("a", 50), list("b", 50)) }) })],
    [404, "bad-request", "appsets", mainJob],
    [400, "bad-request", "appset", { method: "POST", body: "kind: Secret" }],
  ];
  for (const [status, code, op, request] of refusals) {
    const seen = await seenAt(worker.origin, `/api/v1/${op}`, request);
    expect([seen.status, JSON.parse(seen.body).diagnostics[0].code]).toEqual([status, code]);
  }
  const alone = await seenAt(server.origin, "/api/v1/appset", mainJob);
  const together = await Promise.all(
    Array.from({ length: 20 }, () => seenAt(worker.origin, "/api/v1/appset", mainJob)),
  );
  for (const seen of together) expect(seen).toEqual(alone);
});

test("the upload is within Cloudflare's sizes", () => {
  const sizeOf = (name: string) => statSync(join(folder, name)).size;
  const script = ["worker.js", ...moduleNames.map((name) => `${name}.wasm`)];
  expect(script.reduce((sum, name) => sum + sizeOf(name), 0)).toBeLessThan(63.9 * MiB);
  for (const name of readdirSync(join(folder, "site"), { recursive: true, encoding: "utf8" })) {
    expect(sizeOf(join("site", name)), name).toBeLessThan(25 * MiB);
  }
});

// workerd enforces no memory limit, so the modules are measured here, with the Worker's settings and in its order.
test("the modules stay within an isolate's memory", async () => {
  const compiled = new Map(
    moduleNames.map((name) => [name, WebAssembly.compile(readFileSync(join(folder, `${name}.wasm`)))]),
  );
  const engine = new LocalEngine({ compile: (name) => compiled.get(name) as Promise<WebAssembly.Module>, limits, env });
  const jobs: [string, Record<string, string>, object?][] = [
    ["appset", { "clusters.yaml": fleet(1000), "appset.yaml": appset() }],
    ["select", { "pods.yaml": pods(10_000) }, { selector: "env=prod" }],
    ["kustomize", kustomizeTree(90), { dir: "prod" }],
    ...Object.values(oversized)
      .filter(({ files }) => JSON.stringify(files).length < bodyBytes)
      .map(({ tool, files, dir }): [string, Record<string, string>, object?] => [tool, files, dir ? { dir } : {}]),
  ];
  for (const [index, [op, files, options]] of jobs.entries()) {
    const response = JSON.parse(new TextDecoder().decode(await engine.run(op, options, { files: filesOf(files) })));
    if (index < 3)
      expect(response.diagnostics.filter(({ severity }: { severity: string }) => severity === "error")).toEqual([]);
    expect(engine.memoryBytes(), `job ${index}`).toBeLessThan(112 * MiB);
    if (engine.memoryBytes() > keptBytes) engine.dropAll();
  }
});
