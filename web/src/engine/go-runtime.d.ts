// Go's own wasm_exec.js, which `make wasm` copies from the toolchain that built the modules.
declare module "*/wasm_exec.js";

declare class Go {
  env: Record<string, string>;
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}
