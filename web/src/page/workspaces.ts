import { effect, signal } from "@preact/signals";
import { load } from "../persist/database";
import { Judge } from "../persist/judge";
import { isWork, listSaved, prune } from "../persist/library";
import { rescued } from "../persist/rescue";
import { Saver, type Start } from "../persist/saver";
import { blankWorkspace, type Example, exampleNamed, examplesOf, openExample } from "../workspace/examples";
import { Progress } from "../workspace/progress";
import { WorkspaceStore } from "../workspace/store";
import { type ToolId, tools } from "../workspace/tools";
import { sameFiles } from "../workspace/workspace";

/** The workspace on the page, with what keeps it. */
export interface Open {
  key: number;
  store: WorkspaceStore;
  judge: Judge;
  saver: Saver;
  start: Start;
  close(): Promise<void>;
}

/** Opens workspaces, one at a time. Opening one never overwrites another: that stays in the history. */
export class Workspaces {
  readonly current = signal<Open | undefined>(undefined);
  readonly progress = new Progress();
  /** Those that were open in this tab, whole, so that the way back needs no storage. */
  private readonly left = new Map<string, Open>();
  private opened = 0;

  /** `said` tells the user, with the way back, if that takes their own work off the screen. */
  async open(start: Start, said?: string): Promise<Open> {
    const published = start.published ?? (await exampleNamed(start.example)?.catch(() => undefined));
    // An example's answers from build time are found by its very files.
    const { workspace: given, secretFiles } = start.unsaved ?? start;
    const workspace = published && sameFiles(given, published) ? { ...given, files: published.files } : given;
    const store = new WorkspaceStore(workspace, { published, progress: this.progress });
    const judge = new Judge(store, secretFiles, start.loaded?.header.keep);
    const ownId = said && (await this.ownWork());
    const open = this.present(store, judge, new Saver(store, judge, start), start);
    if (said && ownId)
      store.notify({ text: said, action: { label: "Back to my work", run: () => void this.reopen(ownId) } });
    void open.saver
      .save()
      .then(prune)
      .catch(() => undefined); // the saver says when storage is off
    return open;
  }

  async openExample(tool: ToolId, example: Example | undefined, said?: string): Promise<void> {
    const published = example && (await openExample(tool, example));
    await this.open(
      { workspace: published ?? blankWorkspace(tool), published, example: example && `${tool}/${example.id}` },
      said,
    );
  }

  /** Opens a saved workspace, if it is still there. */
  async reopen(id: string): Promise<boolean> {
    if (this.current.peek()?.saver.id.peek() === id) return true;
    const left = this.left.get(id);
    if (left) {
      await left.close();
      left.store.notify(undefined);
      this.present(left.store, left.judge, left.saver, left.start);
      return true;
    }
    const loaded = await load(id).catch(() => undefined);
    const unsaved = await rescued(id, loaded?.header.revision);
    const released = loaded ? undefined : (await listSaved()).find((entry) => entry.id === id);
    if (loaded) await this.open({ ...loaded, loaded, unsaved });
    else if (released?.saved) await this.open({ ...released.saved, original: id, unsaved });
    else if (unsaved) await this.open({ ...unsaved, unsaved });
    else return false;
    return true;
  }

  /** Opens the latest work, of one tool or of any, or else the first example. */
  async openLatest(tool: ToolId | undefined): Promise<void> {
    const entries = (await listSaved()).filter((entry) => isWork(entry) && entry.tool === (tool ?? entry.tool));
    for (const { id } of entries) if (await this.reopen(id)) return;
    await this.openExample(tool ?? "appset", examplesOf(tool ?? "appset")[0]);
  }

  /** Shows the open files in another view. An example that has nothing for that view makes way for one that has. */
  async showTool(tool: ToolId): Promise<void> {
    const store = this.current.peek()?.store;
    const isBare = store?.files.peek().length === 0 && tools[store.tool.peek()].wide;
    const isOtherExample = store?.untouched.peek() && store.published?.tool !== tool && !store.findings.countFor(tool);
    if (store && (tools[tool].wide || !(isBare || isOtherExample))) store.setTool(tool);
    else await this.openLatest(tool);
  }

  forget(id: string): void {
    this.left.delete(id);
  }

  /** The id of the user's work that is on the screen, or that would have been. */
  private async ownWork(): Promise<string | undefined> {
    const saver = this.current.peek()?.saver;
    if (saver) return saver.isEdited ? saver.id.peek() : undefined;
    return (await listSaved()).find(({ edited }) => edited)?.id;
  }

  private present(store: WorkspaceStore, judge: Judge, saver: Saver, start: Start): Open {
    const last = this.current.peek();
    if (last) {
      if (last.saver.isEdited) this.left.set(last.saver.id.peek(), last);
      void last.close();
    }
    const stopJudging = judge.watch();
    saver.watch();
    let closing: Promise<void> | undefined;
    const close = (): Promise<void> => {
      // What is not judged yet is sealed, and would go with the tab.
      closing ??= judge
        .update()
        .then(stopJudging)
        .then(() => saver.close());
      return closing;
    };
    this.current.value = { key: ++this.opened, store, judge, saver, start, close };
    return this.current.value;
  }

  /** Calls back with the open workspace's id and tool, whenever either changes. */
  follow(onChange: (id: string, tool: ToolId) => void): void {
    effect(() => {
      const open = this.current.value;
      if (open) onChange(open.saver.id.value, open.store.tool.value);
    });
  }
}
