import { failed, settle, type Task } from "../src/engine/ask.ts";
import type { Bytes } from "../src/engine/bytes.ts";
import { Mirror } from "../src/engine/call.ts";
import { type RunningModule, startModule } from "../src/engine/module.ts";
import { type ModuleName, moduleOf, type Sides } from "../src/engine/operations.ts";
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

  private passing = 0;

  constructor(private readonly settings: Settings) {}

  /** Returns the response as UTF-8 JSON. Without a workspace, nothing is kept. */
  async run(op: string, options: unknown, sides: Sides, kept?: number): Promise<Bytes> {
    const workspace = kept ?? --this.passing;
    try {
      return await settle((name, task) => this.send(name, task, sides, workspace), moduleOf(op), { op, options });
    } finally {
      if (kept === undefined) this.close(workspace);
    }
  }

  private async send(name: ModuleName, task: Task, sides: Sides, workspace: number): Promise<Bytes> {
    let instance = this.instances.get(name);
    for (; !instance; instance = this.instances.get(name)) await this.start(name);
    const mirror = instance.mirrors.get(workspace) ?? new Mirror(workspace, this.settings.limits);
    instance.mirrors.set(workspace, mirror);
    try {
      return instance.module.run(mirror.call(task, sides));
    } catch (error) {
      this.instances.delete(name);
      return failed("engine-stopped", `the engine was stopped: ${error}`, "The next request starts another.");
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
