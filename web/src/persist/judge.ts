import { effect, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import type { Sides } from "../engine/operations";
import type { Session } from "../engine/session";
import type { SourceFile } from "../engine/types/api";
import type { Omission, SecretUse } from "../engine/types/redact";
import type { WorkspaceStore } from "../workspace/store";
import { lineageOf, sameFiles, sides, type Workspace } from "../workspace/workspace";
import type { Saved } from "./format";

/** What the engine took out of one version of the files. */
export interface Judgement {
  of: Sides;
  safe: Sides;
  omissions: readonly Omission[];
  suffixesDiffer: boolean;
}

/** Has the engine take the credentials out of a store's files, and remembers which files were a Secret's source. */
export class Judge {
  /** The ids of the values that the user chose to keep. */
  readonly keep: Signal<readonly string[]>;
  private readonly judged = signal<Judgement | undefined>(undefined);
  readonly latest: ReadonlySignal<Judgement | undefined> = this.judged;
  private readonly session: Session;
  private readonly uses = new WeakMap<object, SecretUse>();
  /** The ends of steps that were not judged. One may be the only version in which a kustomization names a file. */
  private skipped: Sides[] = [];
  private catchingUp: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly store: WorkspaceStore,
    secretFiles: Saved["secretFiles"] = {},
    keep: readonly string[] = [],
  ) {
    this.session = store.newSession();
    this.keep = signal(keep);
    this.mark(store.workspace.peek(), secretFiles);
  }

  /** Keeps `latest` up to date, until the function that it returns is called. */
  watch(): () => void {
    const { inputs, history } = this.store;
    let [previous, step]: [Sides, unknown] = [inputs.peek(), history.last.peek()?.from];
    const stop = effect(() => {
      const [now, keep, last] = [inputs.value, this.keep.value, history.last.peek()];
      const isJudged = this.judged.peek()?.of === previous;
      if (last?.from !== step && !isJudged && previous.files.length > 1) this.skipped.push(previous);
      [previous, step] = [now, last?.from];
      // Judging a large workspace would hold up the next keystroke's answer, so that waits for a pause.
      const timer = setTimeout(() => this.update(now, keep), last?.run ? 400 : 0);
      return () => clearTimeout(timer);
    });
    return () => {
      stop();
      this.close();
    };
  }

  close(): void {
    this.session.close();
  }

  /** A workspace as it goes into a link or a zip. */
  shared(workspace: Workspace, judgement: Judgement, wasPartial?: boolean): Saved {
    const { files, before } = judgement.safe;
    const redacted = isPartial(judgement, wasPartial);
    return { workspace: { ...workspace, files, before }, redacted, secretFiles: this.secretFilesIn(workspace) };
  }

  /** Brings `latest` up to date. If the engine fails it stays as it is, and the next edit tries again. */
  async update(given: Sides = this.store.inputs.peek(), keep = this.keep.peek()): Promise<void> {
    const judgement = await this.judge(given, keep).catch(() => undefined);
    if (judgement) this.judged.value = judgement;
  }

  /** Throws if the engine cannot. A file that is still as it was published has nothing to hide, and is kept whole. */
  async judge(given: Sides, keep: readonly string[]): Promise<Judgement> {
    const { published } = this.store;
    if (published && sameFiles(given, published))
      return { of: given, safe: given, omissions: [], suffixesDiffer: false };
    for (const version of this.skipped.splice(0))
      this.catchingUp = this.catchingUp.then(() => this.redact(version, [])).catch(() => this.skipped.push(version));
    await this.catchingUp;
    const result = await this.redact(given, keep);
    const publicTexts = new Set(sides.flatMap((side) => published?.[side] ?? []).map((file) => file.text));
    const changed = { files: new Set<string>(), before: new Set<string>() };
    const [files = [], before] = sides.map((side) => {
      const redacted = new Map(result[side].map((file) => [file.name, file]));
      return given[side]?.map((file): SourceFile => {
        if (file.text !== undefined && publicTexts.has(file.text)) return file;
        changed[side].add(file.name);
        return redacted.get(file.name) ?? file;
      });
    });
    const omissions = result.omissions.filter(({ before, file = "" }) =>
      changed[before ? "before" : "files"].has(file),
    );
    return { of: given, safe: { files, before }, omissions, suffixesDiffer: result.suffixesDiffer };
  }

  /** By the names that they have in `given`. */
  secretFilesIn(given: Sides): Record<string, SecretUse> {
    const marked = sides
      .flatMap((side) => given[side] ?? [])
      .flatMap((file) => {
        const use = this.uses.get(lineageOf(file));
        return use ? [[file.name, use] as const] : [];
      });
    return Object.fromEntries(marked);
  }

  private async redact(given: Sides, keep: readonly string[]) {
    const options = { keep: [...keep], secretFiles: this.secretFilesIn(given) };
    const { result, diagnostics } = await this.session.run("redact", options, given, { priority: "idle" });
    if (!result) throw new Error(diagnostics[0]?.message);
    this.mark(given, result.secretFiles);
    return result;
  }

  private mark(given: Sides, secretFiles: Readonly<Record<string, SecretUse>>): void {
    const byName = new Map(Object.entries(secretFiles));
    for (const file of sides.flatMap((side) => given[side] ?? [])) {
      const use = byName.get(file.name);
      if (use) this.uses.set(lineageOf(file), use);
    }
  }
}

/** Whether a placeholder still stands where a value was left out. */
export function hasPlaceholders(given: Sides): boolean {
  return sides.some((side) => given[side]?.some((file) => file.text?.includes("REDACTED")));
}

/** Whether the judged files lack a value: one that was just left out, or one that was left out before. */
export function isPartial({ omissions, of }: Judgement, wasPartial = false): boolean {
  return omissions.some(({ kept }) => !kept) || (wasPartial && hasPlaceholders(of));
}
