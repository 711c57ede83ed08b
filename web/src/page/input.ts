import { EditorView } from "@codemirror/view";
import { useEffect, useState } from "preact/hooks";
import { fromArchive } from "../persist/archive";
import { type Picked, pickChosen, pickDropped, readPicked } from "../persist/intake";
import { reasonOf } from "../workspace/reason";
import type { WorkspaceStore } from "../workspace/store";
import { takeFiles, takePaste, takePasteOver } from "../workspace/take";
import type { Workspaces } from "./workspaces";

/** Reads files into the open workspace. A zip that Share made opens as the workspace that it was. */
export async function openPicked(workspaces: Workspaces, picking: Picked[] | Promise<Picked[]>): Promise<void> {
  const store = workspaces.current.peek()?.store;
  if (!store) return;
  const report = (fraction?: number): void => {
    store.activity.value = { label: "Reading the files", fraction };
  };
  try {
    report();
    for (const taken of await readPicked(await picking, report)) {
      const saved = taken.folder ? fromArchive(taken.files) : undefined;
      if (saved) await workspaces.open(saved, `Opened ${taken.folder}.`);
      else await takeFiles(store, taken);
    }
  } catch (error) {
    store.notify({ severity: "error", text: reasonOf(error) });
  } finally {
    store.activity.value = undefined;
  }
}

/** Takes pastes, drops and the keys of undo, anywhere on the page. Returns whether files are held over it. */
export function usePageInput(workspaces: Workspaces): boolean {
  const [hovering, setHovering] = useState(false);
  useEffect(() => {
    const removed = new AbortController();
    const early = { capture: true, signal: removed.signal }; // before an editor takes it
    const drag = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      take(event);
      setHovering(event.type === "dragover" || (event.type === "dragleave" && event.relatedTarget !== null));
      if (event.type === "drop") void openPicked(workspaces, pickDropped(event.dataTransfer));
    };
    for (const type of ["dragover", "dragleave", "drop"] as const) window.addEventListener(type, drag, early);
    window.addEventListener("paste", (event) => onPaste(workspaces, event), early);
    window.addEventListener("keydown", (event) => onKey(workspaces.current.peek()?.store, event), early);
    return () => removed.abort();
  }, [workspaces]);
  return hovering;
}

function take(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}

const closest = ({ target }: Event, selector: string): HTMLElement | null =>
  target instanceof Element ? target.closest(selector) : null;

const textFields = "textarea, input:not([type=checkbox], [type=radio]), dialog";

function onPaste(workspaces: Workspaces, event: ClipboardEvent): void {
  const store = workspaces.current.peek()?.store;
  if (!store || !event.clipboardData || closest(event, textFields)) return;
  const text = event.clipboardData.getData("text/plain");
  const card = closest(event, ".cm-content") && closest(event, ".file-card");
  if (!text.trim()) {
    if (event.clipboardData.files.length === 0) return;
    take(event);
    void openPicked(workspaces, pickChosen(event.clipboardData.files));
  } else if (!card) {
    take(event);
    void takePaste(store, text);
  } else if (store.untouched.peek() && !isAnEdit(store, text)) {
    const state = EditorView.findFromDOM(card)?.state;
    const isWhole = state && state.selection.main.to - state.selection.main.from === state.doc.length;
    take(event);
    void (isWhole ? takePasteOver(store, text, card.dataset.file ?? "") : takePaste(store, text));
  }
}

/** A word, or lines copied from the example itself, belong where the cursor is. */
function isAnEdit(store: WorkspaceStore, text: string): boolean {
  const lines = text.replaceAll("\r", "").trim();
  return (
    (!lines.includes("\n") && !/^[{[]|\bkubectl /.test(lines)) ||
    store.files.peek().some((file) => file.text?.includes(lines))
  );
}

function onKey(store: WorkspaceStore | undefined, event: KeyboardEvent): void {
  const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
  if ((key !== "z" && key !== "y") || closest(event, `${textFields}, .file-card .cm-content`)) return;
  take(event);
  if (key === "y" || event.shiftKey) store?.redo();
  else store?.undo();
}
