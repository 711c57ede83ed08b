import { readFile } from "node:fs/promises";
import { gunzipSync } from "node:zlib";
import appset from "../../.build/wasm/appset.wasm.gz?url";
import helm from "../../.build/wasm/helm.wasm.gz?url";
import kustomize from "../../.build/wasm/kustomize.wasm.gz?url";
import selector from "../../.build/wasm/selector.wasm.gz?url";
import type { Run, Workspace } from "./api.ts";
import { LocalEngine } from "./local.ts";
import { runOnce, workspaceOn } from "./workspace.ts";

export * from "./api.ts";

const urls = { appset, helm, kustomize, selector };
const engine = new LocalEngine({
  compile: async (name) => WebAssembly.compile(gunzipSync(await readFile(new URL(urls[name])))),
});
let workspaces = 0;

/** Opens a workspace that keeps files parsed between runs. */
export function openWorkspace(): Workspace {
  const id = ++workspaces;
  return workspaceOn({
    run: async (op, options, sides) => JSON.parse(new TextDecoder().decode(await engine.run(op, options, sides, id))),
    close: () => engine.close(id),
  });
}

/** Runs one operation, and keeps nothing. */
export const run: Run = runOnce(openWorkspace);
