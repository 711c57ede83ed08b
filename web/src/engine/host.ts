import type { Bytes } from "./bytes";
import { download } from "./download";
import { type Job, Lane } from "./lane";
import type { ModuleName } from "./operations";

/** In fewer characters than this, no idle job takes long enough to be felt. */
const largeInput = 20_000;

/** One module. It is fetched on first use, and runs in one worker or, for a large workspace, in two. */
export class Host {
  /** How much of the module has arrived, while it is on its way. */
  progress: number | undefined;
  readonly listeners = new Set<() => void>();
  private compiled: Promise<WebAssembly.Module> | undefined;
  private readonly front = new Lane(() => this.compile());
  private readonly back = new Lane(() => this.compile());

  constructor(private readonly name: ModuleName) {}

  /** A running job cannot give way, so a long idle one goes where no keystroke waits. Builds stay with their cache. */
  run(job: Job): Promise<Bytes> {
    const isLarge = job.sides.files.reduce((size, { text = "" }) => size + text.length, 0) > largeInput;
    return (job.priority === "idle" && "op" in job.task && isLarge ? this.back : this.front).run(job);
  }

  close(workspace: number): void {
    this.front.close(workspace);
    this.back.close(workspace);
  }

  private compile(): Promise<WebAssembly.Module> {
    const report = (progress: number | undefined): void => {
      this.progress = progress;
      for (const listener of this.listeners) listener();
    };
    if (!this.compiled) {
      report(0);
      this.compiled = download(this.name, report).finally(() => report(undefined));
      this.compiled.catch(() => {
        this.compiled = undefined;
      });
    }
    return this.compiled;
  }
}

/** Every playground on a page shares these. */
export const hosts: Record<ModuleName, Host> = {
  appset: new Host("appset"),
  helm: new Host("helm"),
  kustomize: new Host("kustomize"),
  selector: new Host("selector"),
};
