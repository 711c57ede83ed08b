import { effect, type Signal, signal } from "@preact/signals";
import type { Sides } from "../engine/operations";
import type { SourceFile } from "../engine/types/api";
import { reasonOf } from "../workspace/reason";
import type { WorkspaceStore } from "../workspace/store";
import { sameContent, sameWork, sides, type Workspace } from "../workspace/workspace";
import { claim } from "./claim";
import { type Header, keyOf, type Listing, type Loaded, type Shelf, write } from "./database";
import { formatVersion, type Saved, toStored } from "./format";
import { isPartial, type Judge } from "./judge";
import { dropRescued, rescue } from "./rescue";
import { canSeal, seal } from "./seal";

/** Where a workspace came from. */
export interface Start extends Saved {
  /** The example as it is bundled, if that is available. */
  published?: Workspace | undefined;
  /** Its record, if it was saved before. */
  loaded?: Loaded;
  /** What the tab held as it was reloaded, if that is newer than its record. */
  unsaved?: Saved | undefined;
  /** The id of a record that must stay as it is. */
  original?: string;
}

/**
 * Keeps one workspace in the browser's storage. Each change is written at once, sealed. When the engine has judged it,
 * the text without credentials is written too, and what needs no seal loses it.
 */
export class Saver {
  /** It changes when the work has to go on as a copy. */
  readonly id: Signal<string>;
  /** Why the work is not saved. */
  readonly trouble = signal<string | undefined>(undefined);
  private revision: number;
  private safe: Shelf<SourceFile>;
  private sealed: Shelf<SourceFile | undefined>;
  private release: Promise<(() => void) | undefined> = Promise.resolve(undefined);
  private writing: Promise<void> = Promise.resolve();
  private isQueued = false;
  private written: Workspace | undefined;
  private stop: (() => void) | undefined;

  constructor(
    private readonly store: WorkspaceStore,
    private readonly judge: Judge,
    private readonly start: Start,
  ) {
    const { loaded, original } = start;
    this.id = signal(loaded?.header.id ?? original ?? newId());
    this.revision = loaded?.header.revision ?? 0;
    this.safe = loaded?.safe ?? new Map();
    this.sealed = loaded?.sealed ?? new Map();
  }

  /** Whether the user has changed it, now or before. */
  get isEdited(): boolean {
    return (
      !!this.start.original || !!this.start.loaded?.header.edited || this.hasNewWork || !!this.store.history.next.peek()
    );
  }

  private get hasNewWork(): boolean {
    const kept = this.start.loaded?.header.keep ?? [];
    return (
      !!this.start.unsaved ||
      !sameWork(this.store.workspace.peek(), this.start.workspace) ||
      `${this.judge.keep.peek()}` !== `${kept}`
    );
  }

  watch(): void {
    this.stop = effect(() => {
      void [this.store.workspace.value, this.judge.latest.value, this.judge.keep.value];
      void this.save();
    });
  }

  /** Resolves when all that has happened so far is written, or has failed to be. */
  save(): Promise<void> {
    if (this.isQueued) return this.writing;
    this.isQueued = true;
    this.writing = this.writing.then(async () => {
      this.isQueued = false;
      try {
        const [workspace, id] = [this.store.workspace.peek(), this.id.peek()];
        await this.write();
        this.written = workspace;
        if (workspace === this.store.workspace.peek()) dropRescued(id);
        this.trouble.value = undefined;
      } catch (error) {
        const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
        this.trouble.value = isFull ? "the browser's storage is full" : `the browser refused (${reasonOf(error)})`;
      }
    });
    return this.writing;
  }

  /** Does what can still be done as the page is left, and says whether the work is safe. */
  leave(): boolean {
    const workspace = this.store.workspace.peek();
    if (workspace === this.written || !this.isEdited) return true;
    const { example, redacted } = this.start;
    const saved = { workspace, example, redacted, secretFiles: this.judge.secretFilesIn(workspace) };
    return rescue(this.id.peek(), this.revision, saved) && !this.trouble.peek();
  }

  async close(): Promise<void> {
    this.stop?.();
    await this.save();
    (await this.release)?.();
    this.release = Promise.resolve(undefined);
  }

  private async write(): Promise<void> {
    const isOriginal = this.id.peek() === this.start.original;
    if (!(await this.release)) this.release = claim(this.id.peek());
    if (!isOriginal && (await this.release) && (await this.writeChanges())) return;
    if (!this.hasNewWork) return;
    (await this.release)?.();
    if (!isOriginal)
      this.store.notify({ text: "Another tab has this workspace too, so your edits are saved as a copy." });
    this.id.value = newId();
    this.release = claim(this.id.peek());
    [this.revision, this.safe, this.sealed] = [0, new Map(), new Map()];
    await this.writeChanges();
  }

  private async writeChanges(): Promise<boolean> {
    const workspace = this.store.workspace.peek();
    const judged = this.judge.latest.peek()?.safe;
    const safe = judged ? shelve(judged) : (this.start.loaded?.safe ?? new Map<string, SourceFile>());
    const differing = [...shelve(workspace)].filter(([key, file]) => !sameContent(file, safe.get(key)));
    const sealed = new Map((await canSeal()) ? differing : []);
    const seals = [...changesBetween(this.sealed, sealed)].map(
      async ([key, file]) => [key, file && (await seal(file))] as const,
    );
    const changes = { files: changesBetween(this.safe, safe), sealed: new Map(await Promise.all(seals)) };
    const header = this.headerOf(workspace, judged ? listingOf(judged) : this.start.loaded?.header.judged);
    if (!(await write(header, this.revision, changes))) return false;
    [this.revision, this.safe, this.sealed] = [header.revision, safe, sealed];
    return true;
  }

  private headerOf(workspace: Workspace, judged: Listing | undefined): Header {
    const { example, redacted: wasRedacted } = this.start;
    const judgement = this.judge.latest.peek();
    const redacted = judgement ? isPartial(judgement, wasRedacted) : wasRedacted;
    return {
      ...toStored({ workspace, redacted, example, secretFiles: this.judge.secretFilesIn(workspace) }),
      ...listingOf(workspace),
      version: formatVersion,
      tool: workspace.tool,
      id: this.id.peek(),
      revision: this.revision + 1,
      savedAt: Date.now(),
      edited: this.isEdited,
      keep: this.judge.keep.peek(),
      judged,
    };
  }
}

function newId(): string {
  return `${Date.now().toString(36)}-${Math.random().toString(36).slice(2)}`;
}

function listingOf({ files, before }: Sides): Listing {
  return { files: files.map(({ name }) => name), before: before?.map(({ name }) => name) };
}

function shelve(given: Sides): Shelf<SourceFile> {
  return new Map(sides.flatMap((side) => given[side]?.map((file) => [keyOf(side, file.name), file] as const) ?? []));
}

/** What to write, and as undefined what to delete. */
function changesBetween(held: Shelf<SourceFile | undefined>, wanted: Shelf<SourceFile>): Shelf<SourceFile | undefined> {
  const changes: Shelf<SourceFile | undefined> = new Map();
  for (const key of held.keys()) if (!wanted.has(key)) changes.set(key, undefined);
  for (const [key, file] of wanted) if (!sameContent(held.get(key), file)) changes.set(key, file);
  return changes;
}
