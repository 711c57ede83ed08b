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

  run<Op extends OpName>(
    op: Op,
    options: OptionsOf<Op>,
    sides: Sides,
    { signal, module = moduleOf(op) }: { signal?: AbortSignal; module?: ModuleName } = {},
  ): Promise<EngineResponse<ResultOf<Op>>> {
    const job = { workspace: this.workspace, op, options, sides, signal };
    return hosts[module].run(job) as Promise<EngineResponse<ResultOf<Op>>>;
  }

  close(): void {
    for (const host of Object.values(hosts)) host.close(this.workspace);
  }
}
