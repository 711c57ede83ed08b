import { batch, computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import type { Diagnostic } from "../engine/types/api";
import type { Survey } from "../engine/types/paste";
import type { CheckOptions } from "../engine/types/repo";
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
  /** Those for the check of a whole repository, or undefined where none is wanted. */
  checkOptions: ReadonlySignal<CheckOptions | undefined>;
}

/** What concerns the whole workspace waits for a pause, so that it never holds up the answer to a keystroke. */
const pauseMs = 400;

/** What the engine makes of a workspace, whatever is on the screen. */
export class Findings {
  /** What the files hold. It is undefined until the engine has looked. */
  readonly found = signal<Survey | undefined>(undefined);
  private readonly diagnosers = signal<Partial<Record<ToolId, Diagnose>>>({});
  /** The open tool's problems are on their way. */
  readonly pending = signal(false);
  /** Those of the whole workspace are. */
  readonly checking = signal(true);
  private readonly checked = signal<readonly Diagnostic[]>([]);
  private readonly own = signal<readonly Diagnostic[]>([]);
  private readonly general = signal<readonly Diagnostic[]>([]);
  /** The worst first. */
  readonly problems: ReadonlySignal<readonly Diagnostic[]> = computed(() =>
    distinct([...this.general.value, ...this.own.value], this.checked.value),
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
    const { inputs, tool, options, checkOptions } = this.source;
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
        const [superseded, latest, wanted] = [new AbortController(), inputs.value, checkOptions.value];
        this.checking.value = true;
        const timer = setTimeout(() => this.look(latest, wanted, superseded.signal), this.found.peek() ? pauseMs : 0);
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

  private async look(inputs: Inputs, options: CheckOptions | undefined, signal: AbortSignal): Promise<void> {
    const { result, diagnostics } = await inputs.run("paste.survey", {}, { signal, priority: "idle" });
    if (signal.aborted) return;
    batch(() => {
      if (result && JSON.stringify(result) !== JSON.stringify(this.found.value)) this.found.value = result;
      if (diagnostics.length + this.general.value.length > 0) this.general.value = diagnostics;
    });
    const check =
      options &&
      result &&
      isRepository(inputs, result) &&
      (await inputs.run("check", options, { signal, priority: "idle" }));
    if (signal.aborted) return;
    batch(() => {
      if (check || this.checked.value.length > 0) this.checked.value = check ? check.diagnostics : [];
      this.checking.value = false;
    });
  }
}

/** Whether there are Applications to follow to their objects. A list of paths has nothing to render. */
function isRepository({ files }: Inputs, { applications, applicationSets }: Survey): boolean {
  const hasSources = files.some(
    ({ name, role }) => role === "found" || (role !== "asset" && name.includes("/")) || name.endsWith(".tgz"),
  );
  return applications > 0 || (applicationSets > 0 && hasSources);
}

const ranks = { error: 0, warning: 1, note: 2 };

/** The check words some things otherwise than a view does, so at one place only the view's words stay. */
function distinct(own: readonly Diagnostic[], checked: readonly Diagnostic[]): Diagnostic[] {
  const placeOf = (d: Diagnostic): string => JSON.stringify([d.code, d.file, d.line, d.before]);
  const known = new Set(own.map(placeOf));
  const all = [...own, ...checked.filter((d) => !known.has(placeOf(d)))];
  const byIdentity = new Map(all.map((d) => [JSON.stringify([placeOf(d), d.column, d.message]), d]));
  return [...byIdentity.values()].sort((a, b) => ranks[a.severity] - ranks[b.severity]);
}
