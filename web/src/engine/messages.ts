import type { Bytes } from "./bytes";
import type { Call } from "./call";

export type ToWorker =
  { kind: "start"; compiled: WebAssembly.Module } | { kind: "run"; call: Call } | { kind: "close"; workspace: number };

export type FromWorker = { kind: "answer"; json: Bytes } | { kind: "crash"; message: string };
