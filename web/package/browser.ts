import type { OpName, OptionsOf } from "../src/engine/operations.ts";
import { Session } from "../src/engine/session.ts";
import { runOnce, workspaceOn } from "./workspace.ts";

export * from "./api.ts";

export function openWorkspace() {
  const session = new Session();
  return workspaceOn({
    run: (op, options, sides) => session.run(op, options as OptionsOf<OpName>, sides),
    close: () => session.close(),
  });
}

export const run = runOnce(openWorkspace);
