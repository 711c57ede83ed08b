import type { Bytes } from "../src/engine/bytes.ts";
import { Mirror } from "../src/engine/call.ts";
import { type RunningModule, startModule } from "../src/engine/module.ts";
import { failure, type ModuleName, moduleOf, type Sides } from "../src/engine/operations.ts";
import type { Limits } from "../src/engine/types/api.ts";

export interface Settings {
  compile(name: ModuleName): Promise<WebAssembly.Module>;
  limits?: Limits;
  /** For the Go runtime. */
  env?: Record<string, string>;
}

interface Instance {
  module: RunningModule;
  mirrors: Map<number, Mirror>;
}

/** The modules on the caller's own thread, for Node and the edge. Each starts on first use, and again after it throws. */
export class LocalEngine {
  private readonly instances = new Map<ModuleName, Instance>();
  private readonly starting = new Map<ModuleName, Promise<void>>();

  constructor(private readonly settings: Settings) {}

  /** Returns the response as UTF-8 JSON. Workspace 0 is not kept. */
  async run(op: string, options: unknown, sides: Sides, workspace = 0): Promise<Bytes> {
    const name = moduleOf(op);
    let instance = this.instances.get(name);
    for (; !instance; instance = this.instances.get(name)) await this.start(name);
    const mirror = instance.mirrors.get(workspace) ?? new Mirror(workspace, this.settings.limits);
    instance.mirrors.set(workspace, mirror);
    try {
      return instance.module.run(mirror.call(op, options, sides));
    } catch (error) {
      this.instances.delete(name);
      const response = failure(
        "engine-stopped",
        `the engine was stopped: ${error}`,
        "The next request starts another.",
      );
      return new TextEncoder().encode(`${JSON.stringify(response)}\n`);
    }
  }

  close(workspace: number): void {
    for (const { module, mirrors } of this.instances.values()) {
      if (mirrors.delete(workspace)) module.close(workspace);
    }
  }

  memoryBytes(): number {
    return [...this.instances.values()].reduce((sum, { module }) => sum + module.memoryBytes(), 0);
  }

  /** A module's memory never shrinks, so only dropping the module gives it back. */
  dropAll(): void {
    this.instances.clear();
  }

  private start(name: ModuleName): Promise<void> {
    const started =
      this.starting.get(name) ??
      this.settings
        .compile(name)
        .then((compiled) => startModule(compiled, this.settings.env))
        .then((module) => void this.instances.set(name, { module, mirrors: new Map() }))
        .finally(() => this.starting.delete(name));
    this.starting.set(name, started);
    return started;
  }
}
