import { failed, type Task } from "./ask";
import type { Bytes } from "./bytes";
import { Mirror } from "./call";
import { download } from "./download";
import type { FromWorker, ToWorker } from "./messages";
import type { ModuleName, Sides } from "./operations";
import workerUrl from "./worker?worker&url";

const deadlineMs = 60_000;
/** How long an answer that nobody wants any more may hold up the next. Replacing the worker costs its parsed files. */
const abandonedMs = 4_000;

/** Hover and completion are urgent. What nobody is waiting to see, such as saving, is idle. */
export type Priority = "urgent" | "normal" | "idle";
const priorities: readonly Priority[] = ["urgent", "normal", "idle"];

export interface Job {
  workspace: number;
  task: Task;
  sides: Sides;
  signal?: AbortSignal | undefined;
  priority: Priority;
}

interface Waiting extends Job {
  answer(response: Bytes): void;
}

/** One module in one Web Worker, which runs a job at a time and is replaced when it throws or overruns. */
export class Host {
  /** How much of the module has arrived, while it is on its way. */
  progress: number | undefined;
  readonly listeners = new Set<() => void>();
  private compiled: Promise<WebAssembly.Module> | undefined;
  private worker: Worker | undefined;
  private readonly mirrors = new Map<number, Mirror>();
  private readonly queue: Waiting[] = [];
  private draining = false;

  constructor(private readonly name: ModuleName) {}

  /** Never rejects. A job that is aborted before its turn is dropped, and its promise stays pending. */
  run(job: Job): Promise<Bytes> {
    return new Promise((answer) => {
      this.queue.push({ ...job, answer });
      this.queue.sort((a, b) => priorities.indexOf(a.priority) - priorities.indexOf(b.priority));
      if (!this.draining) void this.drain();
    });
  }

  close(workspace: number): void {
    if (this.mirrors.delete(workspace)) this.worker?.postMessage({ kind: "close", workspace } satisfies ToWorker);
  }

  private async drain(): Promise<void> {
    this.draining = true;
    while (this.queue.length > 0) {
      try {
        this.worker ??= startWorker(await this.compile());
      } catch (error) {
        this.compiled = undefined;
        const hint = "Check the connection and the page's Content-Security-Policy. The next edit tries again.";
        const response = failed("engine-unavailable", `the engine could not be loaded: ${error}`, hint);
        for (const job of this.queue.splice(0)) job.answer(response);
        break;
      }
      const job = this.queue.shift();
      if (job && !job.signal?.aborted) job.answer(await this.exchange(this.worker, job));
    }
    this.draining = false;
  }

  private compile(): Promise<WebAssembly.Module> {
    const report = (progress: number | undefined): void => {
      this.progress = progress;
      for (const listener of this.listeners) listener();
    };
    if (!this.compiled) {
      report(0);
      this.compiled = download(this.name, report).finally(() => report(undefined));
    }
    return this.compiled;
  }

  private exchange(worker: Worker, job: Job): Promise<Bytes> {
    const mirror = this.mirrors.get(job.workspace) ?? new Mirror(job.workspace);
    this.mirrors.set(job.workspace, mirror);
    return new Promise((resolve) => {
      const finish = (response: Bytes): void => {
        for (const timer of timers) clearTimeout(timer);
        job.signal?.removeEventListener("abort", abandon);
        worker.onmessage = worker.onerror = null;
        resolve(response);
      };
      const replace = (reason: string): void => {
        worker.terminate();
        this.worker = undefined;
        this.mirrors.clear();
        finish(
          failed("engine-stopped", `the engine was stopped: ${reason}`, "Your text is intact. Edit it to try again."),
        );
      };
      const timers = [setTimeout(replace, deadlineMs, `it gave no answer in ${deadlineMs / 1000} seconds`)];
      const abandon = (): void => void timers.push(setTimeout(replace, abandonedMs, "the input changed"));
      job.signal?.addEventListener("abort", abandon);
      worker.onerror = (event) => replace(event.message || "its worker could not start");
      worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
        if (data.kind === "crash") replace(data.message);
        else finish(data.json);
      };
      worker.postMessage({ kind: "run", call: mirror.call(job.task, job.sides) } satisfies ToWorker);
    });
  }
}

let importer: string | undefined;

function startWorker(compiled: WebAssembly.Module): Worker {
  let script = new URL(workerUrl, import.meta.url).href;
  // A worker's script must have the page's origin, but it may import one from elsewhere.
  if (new URL(script).origin !== location.origin) {
    importer ??= URL.createObjectURL(new Blob([`import ${JSON.stringify(script)};`], { type: "text/javascript" }));
    script = importer;
  }
  const worker = new Worker(script, { type: "module" });
  worker.postMessage({ kind: "start", compiled } satisfies ToWorker);
  return worker;
}

/** Every playground on a page shares these. */
export const hosts: Record<ModuleName, Host> = {
  appset: new Host("appset"),
  helm: new Host("helm"),
  kustomize: new Host("kustomize"),
  selector: new Host("selector"),
};
