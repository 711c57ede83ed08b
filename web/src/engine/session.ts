import { type Send, settle } from "./ask";
import { hosts } from "./host";
import {
  type EngineResponse,
  type ModuleName,
  moduleOf,
  type OpName,
  type OptionsOf,
  type ResultOf,
  type Sides,
} from "./operations";

let sessions = 0;

/** A workspace that the modules keep parsed between requests. */
export class Session {
  private readonly workspace = ++sessions;

  async run<Op extends OpName>(
    op: Op,
    options: OptionsOf<Op>,
    sides: Sides,
    { signal, module = moduleOf(op) }: { signal?: AbortSignal; module?: ModuleName } = {},
  ): Promise<EngineResponse<ResultOf<Op>>> {
    const send: Send = (name, task) => hosts[name].run({ workspace: this.workspace, task, sides, signal });
    return JSON.parse(new TextDecoder().decode(await settle(send, module, { op, options })));
  }

  close(): void {
    for (const host of Object.values(hosts)) host.close(this.workspace);
  }
}
