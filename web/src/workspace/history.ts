import { computed, type ReadonlySignal, signal } from "@preact/signals";
import { sides, type Workspace } from "./workspace";

export interface Step {
  /** What was done, to follow "Undo". */
  label: string;
  from: Workspace;
  to: Workspace;
  /** A step joins the one before it if they have the same run, and there was no pause between them. */
  run?: string | undefined;
  /** It brought in the user's files. */
  opens?: boolean | undefined;
}

const pauseMs = 1000;
const mostSteps = 500;
const mostCharacters = 100_000_000;

/** The one line of changes to a workspace. Only the last can be taken back, so undoing never overwrites newer work. */
export class History {
  private readonly done = signal<readonly Step[]>([]);
  private readonly undone = signal<readonly Step[]>([]);
  readonly last: ReadonlySignal<Step | undefined> = computed(() => this.done.value.at(-1));
  readonly next: ReadonlySignal<Step | undefined> = computed(() => this.undone.value.at(-1));
  private recordedAt = Number.NEGATIVE_INFINITY;

  record(step: Step): void {
    const last = this.last.value;
    const continues = step.run !== undefined && step.run === last?.run && Date.now() - this.recordedAt < pauseMs;
    if (continues) this.amend(step.to);
    else this.done.value = withinLimits([...this.done.value, step]);
    this.undone.value = [];
    this.recordedAt = Date.now();
  }

  /** Gives the last step another outcome. */
  amend(to: Workspace): void {
    const last = this.last.value;
    if (last) this.done.value = this.done.value.with(-1, { ...last, to });
  }

  /** The workspace just after files were last brought in. */
  get opened(): Workspace | undefined {
    return this.done.value.findLast(({ opens }) => opens)?.to;
  }

  undo(): Step | undefined {
    return this.move(this.done, this.undone);
  }

  redo(): Step | undefined {
    return this.move(this.undone, this.done);
  }

  private move(from: typeof this.done, to: typeof this.done): Step | undefined {
    const step = from.value.at(-1);
    if (step) [from.value, to.value] = [from.value.slice(0, -1), [...to.value, step]];
    this.recordedAt = Number.NEGATIVE_INFINITY;
    return step;
  }
}

const weights = new WeakMap<Workspace, number>();

/** A step holds on to the whole text of each file that it changed. */
function weightOf({ from, to }: Step): number {
  let weight = weights.get(to);
  if (weight === undefined) {
    const kept = new Set(sides.flatMap((side) => to[side] ?? []));
    const lost = sides.flatMap((side) => from[side] ?? []).filter((file) => !kept.has(file));
    weight = lost.reduce((sum, file) => sum + (file.text ?? file.base64 ?? "").length, 0);
    weights.set(to, weight);
  }
  return weight;
}

function withinLimits(steps: Step[]): Step[] {
  let characters = 0;
  const oldest = steps.findLastIndex((step) => {
    characters += weightOf(step);
    return characters > mostCharacters;
  });
  return steps.slice(Math.max(oldest, steps.length - mostSteps, 0));
}
