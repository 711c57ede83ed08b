// Answers each line of stdin, a JSON request, with a line from the module that has its operation.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const folder = resolve(process.argv[2]);
await import(pathToFileURL(resolve(folder, "wasm_exec.js")));

async function start(name) {
  const go = new Go();
  go.env = { GENSCOPE_READY: "ready" };
  const { instance } = await WebAssembly.instantiate(readFileSync(resolve(folder, `${name}.wasm`)), go.importObject);
  return new Promise((ready) => {
    globalThis.ready = ready;
    go.run(instance);
  });
}

const moduleOfTool = { appset: "appset", clusters: "appset", kustomize: "kustomize" };
const running = {};
for await (const line of createInterface({ input: process.stdin })) {
  const { op, options, files = [], before = [] } = JSON.parse(line);
  const name = moduleOfTool[op.split(".")[0]] ?? "selector";
  running[name] ??= await start(name);
  const contents = [];
  const list = (side) =>
    side.map(({ name, role, text = "", base64 }) => {
      const content = base64 ? Buffer.from(base64, "base64") : Buffer.from(text);
      return { name, role, sent: contents.push(content) };
    });
  process.stdout.write(running[name].run(JSON.stringify({ op, options, files: list(files), before: list(before) }), contents));
}
