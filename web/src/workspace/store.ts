import { batch, computed, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import type { EngineResponse, OpName, OptionsOf, ResultOf, Sides } from "../engine/operations";
import { Session } from "../engine/session";
import type { Edit, Position, Severity, SourceFile } from "../engine/types/api";
import { Findings } from "./findings";
import { History, type Step } from "./history";
import { Inputs } from "./inputs";
import { withMove } from "./move";
import { isWithin } from "./paths";
import { Progress } from "./progress";
import { repositoryOptions } from "./repository";
import { StepKeeper } from "./steps";
import { type ToolId, toolIds, tools } from "./tools";
import {
  fileNamed,
  type Options,
  optionsOf,
  type Side,
  sameContent,
  sameFiles,
  sameWork,
  sides,
  type Workspace,
  withFiles,
  withOptions,
  withView,
} from "./workspace";

export interface Notice {
  text: string;
  severity?: Severity;
  action?: { label: string; run(): void } | undefined;
}

export interface Activity {
  label: string;
  /** From 0 to 1, if it is known. */
  fraction?: number | undefined;
}

/** The line that the cursor is on. */
export interface Selection {
  file: string;
  before: boolean;
  line: number;
  /** The first and last lines of the YAML document around it. */
  document: [first: number, last: number];
}

export interface StoreSettings {
  /** The example, or the docs page's blocks, that it began as. */
  published?: Workspace | undefined;
  /** The files that cannot be edited, or true for all. */
  readOnly?: readonly string[] | boolean;
  progress?: Progress;
}

/** The state of one playground. Every change to the work goes through `change`, and so can be undone. */
export class WorkspaceStore {
  private readonly state: Signal<Workspace>;
  readonly workspace: ReadonlySignal<Workspace> = computed(() => this.state.value);
  readonly files: ReadonlySignal<Sides["files"]> = computed(() => this.state.value.files);
  readonly before: ReadonlySignal<Sides["before"]> = computed(() => this.state.value.before);
  readonly tool: ReadonlySignal<ToolId> = computed(() => this.state.value.tool);
  readonly views: ReadonlySignal<Workspace["views"]> = computed(() => this.state.value.views);
  readonly comparing: ReadonlySignal<boolean> = computed(() => !!this.before.value);
  /** The files are still those that were published. */
  readonly untouched: ReadonlySignal<boolean> = computed(
    () => !!this.published && sameFiles(this.inputs.value, this.published),
  );

  // These are not saved.
  private readonly wantedSide = signal<Side>("files");
  /** The side whose files are in the editors. */
  readonly side: ReadonlySignal<Side> = computed(() => (this.comparing.value ? this.wantedSide.value : "files"));
  readonly openFile = signal<string | undefined>(undefined);
  /** Where the cursor was last asked to go. */
  readonly target = signal<Position | undefined>(undefined);
  private readonly selection = signal<Selection | undefined>(undefined);
  readonly notice = signal<Notice | undefined>(undefined);
  /** What is being read into the workspace. */
  readonly activity = signal<Activity | undefined>(undefined);

  readonly history = new History();
  readonly published: Workspace | undefined;
  readonly progress: Progress;
  private readonly initial: Workspace;
  private readonly readOnly: readonly string[] | boolean;
  private readonly session = this.newSession();
  readonly inputs: ReadonlySignal<Inputs> = computed(
    () => new Inputs(this.session, this.files.value, this.before.value),
  );
  private readonly argoOptions = computed(() => optionsOf(this.state.value, "appset"));
  private readonly isPlaying = computed(() => this.tool.value === "lab" || this.tool.value === "learn");
  readonly findings = new Findings({
    inputs: this.inputs,
    tool: this.tool,
    // An example is not worth the modules that a check would fetch.
    checkOptions: computed(() =>
      this.untouched.value || this.isPlaying.value ? undefined : repositoryOptions(this.argoOptions.value),
    ),
    options: computed(() => optionsOf(this.state.value, this.tool.value)),
  });

  readonly steps = new StepKeeper(this);

  constructor(workspace: Workspace, { published, readOnly = false, progress = new Progress() }: StoreSettings = {}) {
    this.state = signal(workspace);
    this.initial = workspace;
    this.published = published;
    this.readOnly = readOnly;
    this.progress = progress;
  }

  /** Has the engine follow the files, until the function that it returns is called. */
  connect(): () => void {
    const stops = [this.findings.watch(), this.steps.watch()];
    return () => {
      for (const stop of stops) stop();
      this.session.close();
    };
  }

  newSession(tool?: ToolId): Session {
    return new Session(() => tools[tool ?? this.tool.peek()].module);
  }

  /** Runs an operation on other files than the workspace's. */
  async runOn<Op extends OpName>(given: Sides, op: Op, options: OptionsOf<Op>): Promise<EngineResponse<ResultOf<Op>>> {
    const session = this.newSession();
    return session.run(op, options, given, { priority: "urgent" }).finally(() => session.close());
  }

  isReadOnly(name: string): boolean {
    return typeof this.readOnly === "boolean" ? this.readOnly : this.readOnly.includes(name);
  }

  /** Makes one step of the history. Changes of one `run` that follow each other closely make one together. */
  change(label: string, update: (last: Workspace) => Workspace, how: Pick<Step, "run" | "opens"> = {}): void {
    const from = this.state.peek();
    const to = update(from);
    batch(() => {
      this.state.value = to;
      if (sameWork(from, to)) return;
      this.history.record({ label, from, to, ...how });
      this.notice.value = undefined; // its Undo would now take back something else
    });
  }

  /** Corrects the step that began at `from`. If others have followed it, the correction is a step of its own. */
  amend(from: Workspace, label: string, update: (last: Workspace) => Workspace): void {
    if (this.history.last.peek()?.from !== from) {
      this.change(label, update);
      return;
    }
    batch(() => {
      this.state.value = update(this.state.peek());
      this.history.amend(this.state.peek());
    });
  }

  /** Takes an editor's text. `alone` keeps a paste or a cut apart from the typing around it. */
  type(side: Side, file: SourceFile, alone: boolean): void {
    const update = (last: Workspace): Workspace => ({ ...last, [side]: withFiles(last[side] ?? [], [file]) });
    this.change(`typing in ${file.name}`, update, { run: alone ? undefined : `${side}/${file.name}` });
  }

  /** Adds files, or replaces those of the same name. `also` belongs to the same step. */
  put(label: string, files: readonly SourceFile[], side: Side = "files", also = (next: Workspace) => next): void {
    if (this.allows(files.map((file) => file.name)))
      this.change(label, (last) => also({ ...last, [side]: withFiles(last[side] ?? [], files) }));
  }

  /** Has the engine make a fix's edits, which count lines in `basedOn`. It refuses a changed or read-only file. */
  async edit(label: string, edits: readonly Edit[], basedOn: Sides, { compare = false } = {}): Promise<boolean> {
    const names = edits.map((edit) => edit.file);
    if (!this.allows(names)) return false;
    const edited = (files: readonly SourceFile[]): SourceFile[] => files.filter((file) => names.includes(file.name));
    const files = edited(this.files.peek());
    const { result, diagnostics } = await this.runOn({ files, before: edited(basedOn.files) }, "edit", {
      edits: [...edits],
    });
    if (!result || !sameFiles({ files }, { files: edited(this.files.peek()) })) {
      const reason = diagnostics[0]?.message ?? "the text has changed meanwhile";
      this.notify({ severity: "warning", text: `Nothing was changed: ${reason}.` });
      return false;
    }
    const before = this.before.peek() ?? (compare ? this.files.peek() : undefined);
    this.put(label, result.files, "files", (next) => ({ ...next, before }));
    return true;
  }

  rename(from: string, to: string): void {
    const open = this.openFile.peek();
    batch(() => {
      this.change(`renaming ${from}`, (last) => withMove(last, this.side.peek(), from, to));
      if (open && isWithin(open, from)) this.show(to + open.slice(from.length));
    });
  }

  remove(path: string, side: Side = this.side.peek()): void {
    this.change(`deleting ${path}`, (last) => ({
      ...last,
      [side]: last[side]?.filter((file) => !isWithin(file.name, path)),
    }));
    this.offerUndo(`Deleted ${path}.`);
  }

  /** Merges into a tool's options. An undefined value removes one. */
  setOptions(tool: ToolId, changes: Options): void {
    this.change("changing a setting", (last) => withOptions(last, tool, changes), {
      run: `${tool} ${Object.keys(changes)}`,
    });
  }

  /** Keeps the files as they are now as the earlier side, unless there already is one. */
  startCompare(): void {
    this.change("starting to compare", (last) => ({ ...last, before: last.before ?? last.files }));
  }

  /** Compares with the files as they were opened or pasted, so that the edits since then show. */
  compareWithOpened(): void {
    const { files } = this.history.opened ?? this.initial;
    this.change("starting to compare", (last) => ({ ...last, before: files.length > 0 ? files : last.files }));
  }

  /** Makes the present files the earlier side too. */
  compareFromNow(): void {
    this.change("comparing from here", (last) => ({ ...last, before: last.files }));
  }

  stopCompare(): void {
    const isLoss = !sameFiles({ files: this.files.peek() }, { files: this.before.peek() ?? [] });
    this.change("dropping the earlier files", (last) => ({ ...last, before: undefined }));
    if (isLoss) this.offerUndo("Stopped comparing, and dropped the earlier files.");
  }

  setTab(tool: ToolId, tab: string | undefined): void {
    this.state.value = withView(this.state.peek(), tool, { tab });
  }

  setTool(tool: ToolId): void {
    if (tool !== this.tool.peek()) this.state.value = { ...this.state.peek(), tool };
  }

  /** Goes to what another tool shows of one thing. That is no change to the work, so there is nothing to undo. */
  openView(tool: ToolId, options: Options, tab?: string): void {
    this.state.value = withView(withOptions({ ...this.state.peek(), tool }, tool, options), tool, { tab });
  }

  undo(): void {
    const step = this.history.undo();
    if (step) this.restore(step, step.from);
  }

  redo(): void {
    const step = this.history.redo();
    if (step) this.restore(step, step.to);
  }

  /** Puts a file in the editor. */
  show(name: string | undefined, side: Side = this.side.peek()): void {
    batch(() => {
      this.wantedSide.value = side;
      this.openFile.value = name;
      this.target.value = undefined;
    });
  }

  /** Opens a file, and moves the cursor to a place in it. */
  reveal(at: Position): void {
    const side = at.before ? "before" : "files";
    if (!fileNamed(this.state.peek()[side], at.file)) {
      this.notify({ text: `${at.file} is not one of the files here.` });
      return;
    }
    batch(() => {
      this.show(at.file, side);
      this.target.value = { ...at };
    });
  }

  select(selection: Selection): void {
    if (JSON.stringify(selection) !== JSON.stringify(this.selection.peek())) this.selection.value = selection;
  }

  /** Whether the cursor is on that line or, with `whole`, anywhere in its YAML document. */
  isAtCursor({ file, before = false, line = 0 }: Position, whole = false): boolean {
    const at = this.selection.value;
    if (!at || at.file !== file || at.before !== before) return false;
    return whole ? at.document[0] <= line && line <= at.document[1] : at.line === line;
  }

  notify(notice: Notice | undefined): void {
    this.notice.value = notice;
  }

  offerUndo(text: string): void {
    this.notify({ text, action: { label: "Undo", run: () => this.undo() } });
  }

  private allows(names: readonly string[]): boolean {
    const locked = names.find((name) => this.isReadOnly(name));
    if (locked) this.notify({ severity: "warning", text: `Nothing was changed: ${locked} is read-only.` });
    return !locked;
  }

  /** Goes to one end of a step, and shows what that changes. The open tabs stay. */
  private restore({ from, to }: Step, end: Workspace): void {
    const now = this.state.peek();
    const isInView = from.tool === to.tool && !sameFiles(from, to);
    let next: Workspace = { ...now, files: end.files, before: end.before, tool: isInView ? now.tool : end.tool };
    for (const tool of toolIds) next = withView(next, tool, { options: optionsOf(end, tool) });
    batch(() => {
      this.state.value = next;
      this.notice.value = undefined;
      for (const side of sides.filter((each) => now[each] && now[each] !== end[each])) {
        const present = new Map(now[side]?.map((file) => [file.name, file]));
        const changed = end[side]?.filter((file) => !sameContent(file, present.get(file.name)));
        if (changed?.length === 1) this.show(changed[0]?.name, side);
      }
    });
  }
}
