import "../../../.build/wasm/wasm_exec.js";
import { type Bytes, contentOf } from "./bytes.ts";
import type { Call } from "./call";

/** One running WebAssembly module. After it throws, its runtime is corrupt: start another. */
export interface RunningModule {
  /** Returns the response as UTF-8 JSON. */
  run(call: Call): Bytes;
  close(workspace: number): void;
  memoryBytes(): number;
}

interface Bridge {
  run(call: string, contents: Uint8Array[]): Bytes;
  close(workspace: number): void;
}

let started = 0;

/** Starts a compiled module. It needs no DOM, so it serves a worker, Node and the edge alike. */
export async function startModule(
  compiled: WebAssembly.Module,
  env: Record<string, string> = {},
): Promise<RunningModule> {
  const go = new Go();
  const ready = `genscopeReady${++started}`;
  go.env = { GOGC: "400", GOMEMLIMIT: "350MiB", ...env, GENSCOPE_READY: ready };
  const instance = await WebAssembly.instantiate(compiled, go.importObject);
  const bridge = await new Promise<Bridge>((resolve, reject) => {
    Reflect.set(globalThis, ready, resolve);
    go.run(instance).then(() => reject(new Error("the module stopped as it started")), reject);
  }).finally(() => Reflect.deleteProperty(globalThis, ready));
  const memory = instance.exports.mem as WebAssembly.Memory;
  return {
    run({ contents, ...call }) {
      const response: Bytes | undefined = bridge.run(
        JSON.stringify(call),
        contents.map((each) => (each instanceof Uint8Array ? each : contentOf(each))),
      );
      if (!response) throw new Error("the module stopped");
      return response;
    },
    close: (workspace) => bridge.close(workspace),
    memoryBytes: () => memory.buffer.byteLength,
  };
}
