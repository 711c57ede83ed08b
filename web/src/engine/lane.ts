import { failed, type Task } from "./ask";
import type { Bytes } from "./bytes";
import { Mirror } from "./call";
import type { FromWorker, ToWorker } from "./messages";
import type { Sides } from "./operations";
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

/** One edit asks several things. Sent together, they run while the page is busy painting that edit. */
const mostSent = 3;

/** One Web Worker of a module, which runs a job at a time and is replaced when it throws or overruns. */
export class Lane {
  private worker: Worker | undefined;
  private isStarting = false;
  private readonly mirrors = new Map<number, Mirror>();
  private readonly queue: Waiting[] = [];
  /** The first is running. */
  private readonly sent: Waiting[] = [];
  private stopTiming: (() => void) | undefined;

  constructor(private readonly compile: () => Promise<WebAssembly.Module>) {}

  /** Never rejects. A job that is aborted before its turn is dropped, and its promise stays pending. */
  run(job: Job): Promise<Bytes> {
    return new Promise((answer) => {
      this.queue.push({ ...job, answer });
      this.queue.sort((a, b) => priorities.indexOf(a.priority) - priorities.indexOf(b.priority));
      this.send();
    });
  }

  close(workspace: number): void {
    if (this.mirrors.delete(workspace)) this.worker?.postMessage({ kind: "close", workspace } satisfies ToWorker);
  }

  private send(): void {
    for (let job = this.queue[0]; job; job = this.queue[0]) {
      if (!this.worker) return void this.start();
      const [running] = this.sent;
      if (running && (running.sides !== job.sides || this.sent.length === mostSent)) return;
      this.queue.shift();
      if (job.signal?.aborted) continue;
      const mirror = this.mirrors.get(job.workspace) ?? new Mirror(job.workspace);
      this.mirrors.set(job.workspace, mirror);
      this.worker.postMessage({ kind: "run", call: mirror.call(job.task, job.sides) } satisfies ToWorker);
      if (this.sent.push(job) === 1) this.time(job);
    }
  }

  private async start(): Promise<void> {
    if (this.isStarting) return;
    this.isStarting = true;
    try {
      this.worker = startWorker(await this.compile());
      this.worker.onerror = (event) => this.replace(event.message || "its worker could not start");
      this.worker.onmessage = ({ data }: MessageEvent<FromWorker>) =>
        data.kind === "crash" ? this.replace(data.message) : this.finish(data.json);
    } catch (error) {
      const hint = "Check the connection and the page's Content-Security-Policy. The next edit tries again.";
      const response = failed("engine-unavailable", `the engine could not be loaded: ${error}`, hint);
      for (const job of this.queue.splice(0)) job.answer(response);
    }
    this.isStarting = false;
    this.send();
  }

  private time({ signal }: Job): void {
    const limit = (ms: number, reason: string) => setTimeout(() => this.replace(reason), ms);
    const timers = [limit(deadlineMs, `it gave no answer in ${deadlineMs / 1000} seconds`)];
    const abandon = (): void => void timers.push(limit(abandonedMs, "the input changed"));
    if (signal?.aborted) abandon();
    signal?.addEventListener("abort", abandon);
    this.stopTiming = () => {
      for (const timer of timers) clearTimeout(timer);
      signal?.removeEventListener("abort", abandon);
    };
  }

  private finish(response: Bytes): void {
    this.stopTiming?.();
    this.sent.shift()?.answer(response);
    if (this.sent[0]) this.time(this.sent[0]);
    this.send();
  }

  /** Only the running job fails. Those behind it go to the next worker. */
  private replace(reason: string): void {
    if (!this.worker) return;
    this.worker.onmessage = this.worker.onerror = null;
    this.worker.terminate();
    this.worker = undefined;
    this.mirrors.clear();
    this.queue.unshift(...this.sent.splice(1));
    const hint = "Your text is intact. Edit it to try again.";
    this.finish(failed("engine-stopped", `the engine was stopped: ${reason}`, hint));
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
