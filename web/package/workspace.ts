import type { EngineResponse, OpName, ResultOf, Sides } from "../src/engine/operations.ts";
import type { SourceFile } from "../src/engine/types/api.ts";
import type { Input, Run, Workspace } from "./api.ts";

/** One kept workspace, wherever its modules run. */
export interface Backend {
  run(op: OpName, options: unknown, sides: Sides): Promise<EngineResponse>;
  close(): void;
}

export function workspaceOn(backend: Backend): Workspace {
  return {
    async run<Op extends OpName>(op: Op, { files = [], before = [], options }: Input<Op> = {}) {
      const response = await backend.run(op, options, { files: snapshot(files), before: snapshot(before) });
      return response as EngineResponse<ResultOf<Op>>;
    },
    close: () => backend.close(),
  };
}

export function runOnce(open: () => Workspace): Run {
  return (op, input) => {
    const workspace = open();
    return workspace.run(op, input).finally(() => workspace.close());
  };
}

/** A change is noticed by comparing with the files of the last run, which the caller may since have edited in place. */
function snapshot(files: readonly SourceFile[]): SourceFile[] {
  const isFile = (file: SourceFile): boolean =>
    typeof file?.name === "string" && typeof (file.text ?? file.base64 ?? "") === "string";
  if (!Array.isArray(files) || !files.every(isFile)) {
    throw new TypeError('files must be an array such as [{ name: "a.yaml", text: "…" }]');
  }
  return files.map((file) => ({ ...file }));
}
