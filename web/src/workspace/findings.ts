import { batch, computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import type { Diagnostic } from "../engine/types/api";
import type { Survey } from "../engine/types/paste";
import type { Inputs } from "./inputs";
import type { ToolId } from "./tools";
import type { Options } from "./workspace";

/** Asks the engine what is wrong, as far as one tool goes. It runs on every edit, so it repeats the view's requests. */
export type Diagnose = (inputs: Inputs, options: Options, signal: AbortSignal) => Promise<readonly Diagnostic[]>;

interface Source {
  inputs: ReadonlySignal<Inputs>;
  tool: ReadonlySignal<ToolId>;
  /** Those of the open tool. */
  options: ReadonlySignal<Options>;
}

/** What concerns the whole workspace waits for a pause, so that it never holds up the answer to a keystroke. */
const pauseMs = 250;

/** What the engine makes of a workspace, whatever is on the screen. */
export class Findings {
  /** What the files hold. It is undefined until the engine has looked. */
  readonly found = signal<Survey | undefined>(undefined);
  private readonly diagnosers = signal<Partial<Record<ToolId, Diagnose>>>({});
  /** The open tool's problems are on their way. */
  readonly pending = signal(false);
  private readonly own = signal<readonly Diagnostic[]>([]);
  private readonly general = signal<readonly Diagnostic[]>([]);
  /** The worst first. */
  readonly problems: ReadonlySignal<readonly Diagnostic[]> = computed(() =>
    distinct([...this.general.value, ...this.own.value]),
  );

  constructor(private readonly source: Source) {}

  /** Takes the way to find a tool's problems, once its code has loaded. */
  register(tool: ToolId, diagnose: Diagnose): void {
    if (!this.diagnosers.peek()[tool]) this.diagnosers.value = { ...this.diagnosers.peek(), [tool]: diagnose };
  }

  /** How many things the files hold that a tool is about. */
  countFor(tool: ToolId): number {
    const { applicationSets = 0, applications = 0, kustomizations = 0, objects = 0 } = this.found.value ?? {};
    return { appset: applicationSets + applications, kustomize: kustomizations, selector: objects, lab: 0, learn: 0 }[
      tool
    ];
  }

  /** Keeps them up to date, until the function that it returns is called. */
  watch(): () => void {
    const { inputs, tool, options } = this.source;
    let diagnosed: ToolId | undefined;
    const stops = [
      effect(() => {
        const superseded = new AbortController();
        const diagnose = this.diagnosers.value[tool.value];
        this.pending.value = !!diagnose;
        if (diagnosed !== tool.value) this.own.value = [];
        diagnosed = tool.value;
        void diagnose?.(inputs.value, options.value, superseded.signal).then((diagnostics) => {
          if (superseded.signal.aborted) return;
          batch(() => {
            if (diagnostics.length + this.own.value.length > 0) this.own.value = diagnostics;
            this.pending.value = false;
          });
        });
        return () => superseded.abort();
      }),
      effect(() => {
        const [superseded, latest] = [new AbortController(), inputs.value];
        const timer = setTimeout(() => this.look(latest, superseded.signal), this.found.peek() ? pauseMs : 0);
        return () => {
          clearTimeout(timer);
          superseded.abort();
        };
      }),
    ];
    return () => {
      for (const stop of stops) stop();
    };
  }

  private async look(inputs: Inputs, signal: AbortSignal): Promise<void> {
    const { result, diagnostics } = await inputs.run("paste.survey", {}, { signal, priority: "idle" });
    if (signal.aborted) return;
    batch(() => {
      if (result && JSON.stringify(result) !== JSON.stringify(this.found.value)) this.found.value = result;
      if (diagnostics.length + this.general.value.length > 0) this.general.value = diagnostics;
    });
  }
}

const ranks = { error: 0, warning: 1, note: 2 };

/** Of two that say the same, the later stays. */
function distinct(all: readonly Diagnostic[]): Diagnostic[] {
  const byIdentity = new Map(
    all.map((d) => [JSON.stringify([d.code, d.file, d.line, d.column, d.before, d.message]), d]),
  );
  return [...byIdentity.values()].sort((a, b) => ranks[a.severity] - ranks[b.severity]);
}
