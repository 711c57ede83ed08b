import { type Send, settle } from "./ask";
import { hosts } from "./host";
import type { Priority } from "./lane";
import {
  type EngineResponse,
  isCommon,
  type ModuleName,
  moduleOf,
  type OpName,
  type OptionsOf,
  type ResultOf,
  type Sides,
} from "./operations";

let sessions = 0;

export interface Manner {
  signal?: AbortSignal | undefined;
  priority?: Priority;
}

/** A workspace that the modules keep parsed between requests. */
export class Session {
  private readonly workspace = ++sessions;

  /** `home` names the module to run the common operations in, so that none is fetched for them alone. */
  constructor(private readonly home?: () => ModuleName) {}

  async run<Op extends OpName>(
    op: Op,
    options: OptionsOf<Op>,
    sides: Sides,
    { signal, priority = "normal" }: Manner = {},
  ): Promise<EngineResponse<ResultOf<Op>>> {
    const send: Send = (name, task) => hosts[name].run({ workspace: this.workspace, task, sides, signal, priority });
    const module = (isCommon(op) && this.home?.()) || moduleOf(op);
    return JSON.parse(new TextDecoder().decode(await settle(send, module, { op, options })));
  }

  close(): void {
    for (const host of Object.values(hosts)) host.close(this.workspace);
  }
}
