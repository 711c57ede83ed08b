import { Session } from "../engine/session";
import { redact } from "../share/redaction";
import { forget, type Kept, keep, listKept } from "../share/storage";
import type { ToolId } from "../shell/catalog";
import { blankWorkspace, examplesOf, openExample } from "../shell/examples";
import { sameWork, type Workspace } from "../shell/workspace";
import type { Notice } from "../ui/NoticeBar";
import { reasonOf } from "../ui/reason";

/** A workspace that is open, or was. In memory it is whole; in storage it has no credentials. */
export interface Entry extends Kept {
  /** The example as it is bundled, once the entry has been opened. */
  published?: Workspace | undefined;
}

const keptPerTool = 20;

/** The page's state: every tool's workspaces, the latest of each being the open one. Opening never overwrites. */
export class Desk {
  tool: ToolId = "appset";
  /** The latest first. */
  entries: readonly Entry[] = [];
  notice: Notice | undefined;
  onChange: () => void = () => undefined;
  private readonly session = new Session();
  private readonly unsaved = new Set<string>();
  private timer: ReturnType<typeof setTimeout> | undefined;
  private saving: Promise<void> = Promise.resolve();

  get open(): Entry | undefined {
    return this.entries.find((entry) => entry.tool === this.tool);
  }

  get earlier(): Entry[] {
    return this.entries.filter((entry) => entry.tool === this.tool).slice(1);
  }

  async restore(): Promise<void> {
    this.entries = await listKept().catch(() => []); // the first save will say that storage is off
  }

  /** Switches to a tool, on its latest workspace or its first example. */
  async show(tool: ToolId): Promise<void> {
    const latest = this.entries.find((entry) => entry.tool === tool);
    if (latest) return this.reopen(latest);
    const [example] = examplesOf(tool);
    const workspace = example ? await openExample(example) : blankWorkspace(tool);
    this.present({ ...newEntry(tool, workspace), example: example?.id, published: workspace }, undefined);
  }

  async reopen(entry: Entry): Promise<void> {
    const example = examplesOf(entry.tool).find((each) => each.id === entry.example);
    const published = entry.published ?? (await (example && openExample(example))?.catch(() => undefined));
    const isFirstLook = entry.redacted && !("published" in entry);
    const text = "Restored from this browser, without its credentials: those are never stored.";
    const overtakes = entry !== this.entries.find((each) => each.tool === entry.tool);
    this.present({ ...entry, published }, isFirstLook ? { text } : undefined);
    if (overtakes) this.changed(entry.id);
  }

  /** Opens a new workspace. Work that was open stays in the history, and the notice offers it back. */
  add(tool: ToolId, workspace: Workspace, said: string, details: Partial<Entry> = {}): void {
    const [last, ...older] = this.entries.filter((entry) => entry.tool === tool);
    const hasWork = last !== undefined && !(last.published && sameWork(last.workspace, last.published));
    for (const entry of [...(last && !hasWork ? [last] : []), ...older.slice(keptPerTool - 2)]) this.remove(entry);
    const action = hasWork ? { label: "Back to my work", run: () => void this.reopen(last) } : undefined;
    const entry = { published: undefined, ...newEntry(tool, workspace), ...details };
    this.present(entry, action || entry.redacted ? { text: said, action } : undefined);
    this.changed(entry.id);
  }

  update(id: string, change: (workspace: Workspace) => Workspace): void {
    this.entries = this.entries.map((entry) =>
      entry.id === id ? { ...entry, workspace: change(entry.workspace) } : entry,
    );
    this.changed(id);
  }

  remove({ id }: Entry): void {
    this.entries = this.entries.filter((entry) => entry.id !== id);
    this.saving = this.saving.then(() => forget(id)).catch(() => undefined); // without storage there is nothing to forget
    this.onChange();
  }

  notify(notice: Notice | undefined): void {
    this.notice = notice;
    this.onChange();
  }

  save(): void {
    this.saving = this.saving.then(async () => {
      for (const entry of this.entries.filter(({ id }) => this.unsaved.delete(id)).reverse()) {
        try {
          const { workspace, omissions } = await redact(this.session, entry.tool, entry.workspace, entry.published);
          await keep({ ...entry, workspace, redacted: omissions.length > 0, savedAt: Date.now() });
        } catch (error) {
          this.notify({
            severity: "warning",
            text: `This work is not saved, and a reload would lose it: ${reasonOf(error)}`,
          });
        }
      }
    });
  }

  private present(entry: Entry, notice: Notice | undefined): void {
    this.entries = [entry, ...this.entries.filter(({ id }) => id !== entry.id)];
    this.tool = entry.tool;
    this.notify(notice);
  }

  private changed(id: string): void {
    this.unsaved.add(id);
    // Checking a large workspace for credentials would hold up the next keystroke's answer, so that waits for a pause.
    const size =
      this.open?.workspace.files.reduce((total, file) => total + (file.text ?? file.base64 ?? "").length, 0) ?? 0;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.save(), size < 20_000 ? 30 : 1000);
    this.onChange();
  }
}

function newEntry(tool: ToolId, workspace: Workspace): Entry {
  const id = `${Date.now().toString(36)}-${Math.random().toString(36).slice(2)}`;
  return { id, tool, workspace, savedAt: Date.now(), redacted: false };
}
