import { batch } from "@preact/signals";
import type { SourceFile } from "../engine/types/api";
import type { Part, Pasted } from "../engine/types/paste";
import { count } from "./count";
import { freeName } from "./paths";
import type { WorkspaceStore } from "./store";
import { toolIds, tools } from "./tools";
import {
  fileNamed,
  isEmpty,
  optionsOf,
  type Side,
  sameContent,
  succeeding,
  type Workspace,
  withFiles,
  withOptions,
  withView,
} from "./workspace";

/** Files that were chosen or dropped. */
export interface Taken {
  files: readonly SourceFile[];
  /** The name of the folder or zip that they came in. Their own names start below it. */
  folder?: string | undefined;
}

/** Whether the workspace has none of the user's text, so that what they bring takes its place. */
function isVacant(store: WorkspaceStore): boolean {
  return store.untouched.peek() || (!store.comparing.peek() && store.files.peek().every((f) => isEmpty(f) && !f.role));
}

/** What new input joins: the workspace, less an untouched example and the settings that came with it. */
function baseOf(store: WorkspaceStore): Workspace {
  const now = store.workspace.peek();
  if (!isVacant(store)) return now;
  const empty: Workspace = { files: [], tool: now.tool, views: {} };
  return toolIds.reduce((base, tool) => {
    const given = optionsOf(store.published ?? empty, tool);
    const own = Object.entries(optionsOf(now, tool)).filter(([name, value]) => value !== given[name]);
    return own.length > 0 ? withOptions(base, tool, Object.fromEntries(own)) : base;
  }, empty);
}

/** Puts a text in place of one file of an example. If it is of another kind than that file, it takes the whole example's place. */
export async function takePasteOver(store: WorkspaceStore, text: string, name: string): Promise<void> {
  const side = store.side.peek();
  const replaced = fileNamed(store[side].peek(), name);
  store.type(side, { ...replaced, name, text }, true);
  const step = store.history.last.peek();
  const viewOf = async (each = ""): Promise<string | undefined> =>
    (await store.runOn({ files: [{ name, text: each }] }, "paste", {})).result?.view;
  const view = await viewOf(text);
  if (!view || view === (await viewOf(replaced?.text)) || store.history.last.peek() !== step) return;
  await batch(() => {
    store.undo();
    return takePaste(store, text);
  });
}

/** Adds a text to the workspace as what it is, and opens the view that answers it. */
export async function takePaste(store: WorkspaceStore, text: string): Promise<void> {
  const [from, base, side] = [store.workspace.peek(), baseOf(store), store.side.peek()];
  const keepsExample = store.untouched.peek() && from.tool === "selector";
  // It is kept, and saved, before the engine has said what it is.
  const held = { name: freeName("pasted.yaml", base[side] ?? []), text };
  const { result } = await during(store, "Reading what you pasted", () => {
    store.change("pasting", () => ({ ...base, [side]: withFiles(base[side] ?? [], [held]) }), { opens: true });
    return store.runOn({ files: [held] }, "paste", {});
  });
  if (!result || fileNamed(store.workspace.peek()[side], held.name) !== held) return;
  let shown: string | undefined;
  batch(() => {
    store.amend(from, "pasting", (last) => {
      const others = last[side]?.filter((file) => file !== held) ?? [];
      const added = place(result.parts, others, store.published?.files ?? []);
      shown = added.find((file) => !isEmpty(file))?.name;
      const files = keepsExample && added.length === 0 ? from.files : withFiles(others, added);
      return withAnswer({ ...last, [side]: files }, result);
    });
    if (shown) store.show(shown);
    store.offerUndo(result.what ? `Pasted ${result.what}.` : "Pasted text that genscope does not recognise.");
  });
}

/** Names the parts of a paste. A file that is empty, or left over from the example, gives up its name. */
function place(parts: readonly Part[], present: readonly SourceFile[], example: readonly SourceFile[]): SourceFile[] {
  const taken = present.filter((file) => !isEmpty(file) && !sameContent(file, fileNamed(example, file.name)));
  const names = new Set(present.map((file) => file.name));
  return parts.flatMap(({ file, named, listed }) => {
    if (listed) return names.has(file.name) ? [] : { ...file, text: "" };
    // A second paste of the same text would only make every object a duplicate.
    const twin = named ? undefined : taken.find((each) => sameContent(each, file));
    return twin ?? { ...file, name: named ? file.name : freeName(file.name, taken) };
  });
}

function withAnswer(workspace: Workspace, { view, selector, fieldSelector, parts }: Pasted): Workspace {
  if (selector || fieldSelector) {
    const chosen = withOptions(workspace, "selector", { selector, fieldSelector });
    return withView({ ...chosen, tool: "selector" }, "selector", { tab: undefined });
  }
  // Objects are what a kustomization or the lab may be waiting for.
  const isAwaited = view === "selector" && (workspace.tool === "lab" || parts.some((part) => part.named));
  if (view && !(isAwaited && workspace.files.length > parts.length)) return { ...workspace, tool: view };
  return tools[workspace.tool].wide ? { ...workspace, tool: "selector" } : workspace;
}

/** Adds files or a folder to the workspace. Another version of the open folder is compared with it. */
export async function takeFiles(store: WorkspaceStore, { files, folder }: Taken): Promise<void> {
  const [base, side] = [baseOf(store), store.side.peek()];
  const [joined, said] = folder ? withFolder(base, side, files, folder) : withLoose(base, side, files);
  const { result } = await during(store, "Looking through the files", () => {
    store.change(`opening ${folder ?? count(files.length, "file")}`, () => joined, { opens: true });
    store.show(folder ? undefined : files[0]?.name);
    store.offerUndo(said);
    return store.inputs.peek().run("paste.survey", {}, { priority: "urgent" });
  });
  if (store.files.peek() !== joined.files) return;
  batch(() => {
    const isFirst = base.files.length === 0;
    if (result) store.findings.found.value = result;
    if (result?.view && (folder || isFirst) && !(joined.tool === "lab" && !isFirst)) store.setTool(result.view);
    if (folder && side === "files") store.show(result?.open);
    if (joined.before && !base.before) store.setTab(store.tool.peek(), tools[store.tool.peek()].compareTab);
  });
}

function withLoose(base: Workspace, side: Side, files: readonly SourceFile[]): [Workspace, string] {
  const replaced = files.filter(({ name }) => base[side]?.some((file) => file.name === name && !isEmpty(file)));
  const said =
    replaced.length > 0
      ? `Replaced ${replaced.map(({ name }) => name).join(", ")}.`
      : `Added ${count(files.length, "file")}.`;
  return [{ ...base, [side]: withFiles(base[side] ?? [], files) }, said];
}

function withFolder(base: Workspace, side: Side, files: readonly SourceFile[], folder: string): [Workspace, string] {
  const present = base[side] ?? [];
  const names = new Set(files.map((file) => file.name));
  const earlier = present.filter((file) => file.role === "found");
  const shared = earlier.filter((file) => names.has(file.name)).length;
  const opened = `Opened ${folder}, with ${count(files.length, "file")}`;
  if (earlier.length > 0 && 2 * shared < Math.min(earlier.length, files.length)) {
    const below = freeName(folder, present);
    const moved = files.map((file) => ({ ...file, name: `${below}/${file.name}` }));
    return [{ ...base, [side]: withFiles(present, moved) }, `${opened}, beside the other folder.`];
  }
  const pasted = present
    .filter((file) => file.role !== "found" && !isEmpty(file))
    .filter((file) => fileNamed(files, file.name)?.text !== file.text)
    .map((file) =>
      names.has(file.name) ? succeeding(file, { ...file, name: freeName(file.name, [...files, ...present]) }) : file,
    );
  const joined = { ...base, [side]: [...pasted, ...files] };
  if (earlier.length === 0 || base.before) return [joined, `${opened}.`];
  return [{ ...joined, before: present }, `${opened}, to compare with the folder that was open.`];
}

async function during<Outcome>(store: WorkspaceStore, label: string, work: () => Promise<Outcome>): Promise<Outcome> {
  const outcome = batch(() => {
    store.activity.value = { label };
    return work();
  });
  // A task later, so that the view does not start on files that are about to be put right.
  return outcome.finally(() => setTimeout(() => (store.activity.value = undefined)));
}
