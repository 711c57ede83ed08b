import type { EngineResponse, OpName, OptionsOf, ResultOf } from "../src/engine/operations.ts";
import type { SourceFile } from "../src/engine/types/api.ts";

export type { EngineResponse, OpName, OptionsOf, ResultOf } from "../src/engine/operations.ts";
export type { Diagnostic, Edit, Fix, Position, Severity, SourceFile } from "../src/engine/types/api.ts";
export { versions } from "../src/engine/types/api.ts";

/** What an operation runs on. It is also the body of POST /api/v1/{op}. */
export interface Input<Op extends OpName> {
  files?: readonly SourceFile[];
  /** The earlier side, for operations that compare. */
  before?: readonly SourceFile[];
  options?: OptionsOf<Op>;
}

/** Runs an operation. Whatever is wrong with the files is in the response's diagnostics, and is never thrown. */
export type Run = <Op extends OpName>(op: Op, input?: Input<Op>) => Promise<EngineResponse<ResultOf<Op>>>;

/** Keeps files parsed between runs. Give it all the files each time: only the changed ones are read again. */
export interface Workspace {
  run: Run;
  /** Frees what the workspace keeps. */
  close(): void;
}
