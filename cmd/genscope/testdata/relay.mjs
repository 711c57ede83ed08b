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

const moduleOfTool = { appset: "appset", clusters: "appset", render: "appset", diff: "appset", check: "appset", kustomize: "kustomize", helm: "helm" };
const running = {};
let workspace = 0;

async function run(request, { files = [], before = [] }) {
  const name = moduleOfTool[(request.asked ?? request).op.split(".")[0]] ?? "selector";
  running[name] ??= await start(name);
  for (let answers = []; ; ) {
    const contents = [];
    const list = (side) =>
      side.map(({ name, role, text = "", base64 }) => {
        const content = base64 ? Buffer.from(base64, "base64") : Buffer.from(text);
        return { name, role, sent: contents.push(content) };
      });
    const call = { ...request, workspace, files: list(files), before: list(before) };
    call.answers = answers.map(({ key, call, answer }) => ({ key, before: call.before, sent: contents.push(answer) }));
    const reply = Buffer.from(running[name].run(JSON.stringify(call), contents));
    if (!reply.toString("utf8", 0, 10).includes("pending")) return reply;
    answers = JSON.parse(reply).pending;
    for (const pending of answers) pending.answer = await run({ asked: pending.call }, { files, before });
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  const { op, options, ...sides } = JSON.parse(line);
  workspace++;
  process.stdout.write(await run({ op, options }, sides));
  for (const module of Object.values(running)) module.close(workspace);
}
