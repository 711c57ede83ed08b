import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Picked } from "../persist/intake";
import { UndoButtons } from "../playground/UndoButtons";
import { Icon, IconButton } from "../ui/Icon";
import { count } from "../workspace/count";
import type { WorkspaceStore } from "../workspace/store";
import { type ToolId, toolIds, tools } from "../workspace/tools";
import { addressOf } from "./address";
import { ExamplesDialog } from "./ExamplesDialog";
import { PasteDialog } from "./PasteDialog";
import { ShareDialog } from "./ShareDialog";
import { toggleTheme } from "./theme";
import type { Workspaces } from "./workspaces";

export function Header({
  workspaces,
  onPick,
}: {
  workspaces: Workspaces;
  onPick(picked: Picked[]): void;
}): JSX.Element {
  const [dialog, setDialog] = useState<"paste" | "examples" | "share">();
  const open = workspaces.current.value;
  const close = (): void => setDialog(undefined);
  return (
    <header class="page-header">
      <div class="page-title">
        <h1 class="brand">
          <img src="./icon.svg" alt="" width={22} height={22} />
          genscope
        </h1>
        <p class="page-purpose">See what Kubernetes generators and selectors will do, and why.</p>
        <div class="page-actions">
          <button type="button" class="button button-primary" aria-haspopup="dialog" onClick={() => setDialog("paste")}>
            Paste yours
          </button>
          <button type="button" class="button" aria-haspopup="dialog" onClick={() => setDialog("examples")}>
            Examples
            <Icon name="chevron" />
          </button>
          <a class="button" href="./manual/index.html" target="_blank" rel="noopener">
            <Icon name="note" />
            <span class="page-action-label">Manual</span>
          </a>
          <button type="button" class="button" aria-haspopup="dialog" onClick={() => setDialog("share")}>
            <Icon name="share" />
            <span class="page-action-label">Share</span>
          </button>
          <IconButton icon="theme" label="Switch between light and dark" onClick={toggleTheme} />
        </div>
      </div>
      <div class="page-bar">
        <Tools workspaces={workspaces} />
        {open && !tools[open.store.tool.value].wide && (
          <div class="page-actions">
            <UndoButtons store={open.store} />
            <CompareButton store={open.store} />
          </div>
        )}
      </div>
      {open && dialog === "paste" && <PasteDialog store={open.store} onPick={onPick} onClose={close} />}
      {open && dialog === "examples" && <ExamplesDialog workspaces={workspaces} open={open} onClose={close} />}
      {open && dialog === "share" && <ShareDialog open={open} onClose={close} />}
    </header>
  );
}

/** The views of the open files, each with how much it found. */
function Tools({ workspaces }: { workspaces: Workspaces }): JSX.Element {
  const store = workspaces.current.value?.store;
  const go = (event: MouseEvent, to: ToolId): void => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (to === store?.tool.peek()) return;
    history.pushState(history.state, "", addressOf(to));
    void workspaces.showTool(to);
  };
  return (
    <nav class="page-tools" aria-label="Tools">
      {toolIds.map((id) => {
        const found = store?.findings.countFor(id);
        const sets = id === "appset" && store?.findings.found.value?.applicationSets;
        return (
          <a
            key={id}
            href={addressOf(id)}
            aria-current={id === store?.tool.value ? "page" : undefined}
            onClick={(event) => go(event, id)}
          >
            {tools[id].title}
            {!!found && <span class="badge">{sets ? count(sets, "set") : found.toLocaleString("en")}</span>}
          </a>
        );
      })}
    </nav>
  );
}

function CompareButton({ store }: { store: WorkspaceStore }): JSX.Element | null {
  const [tool, comparing] = [store.tool.value, store.comparing.value];
  const { compareTab } = tools[tool];
  if (!compareTab) return null;
  const toggle = (): void => {
    if (comparing) store.stopCompare();
    else store.compareWithOpened();
    store.setTab(tool, comparing ? undefined : compareTab);
  };
  return (
    <button
      type="button"
      class="button button-small"
      data-once
      aria-pressed={comparing}
      title="See what your edits change, since the files were opened"
      onClick={toggle}
    >
      <Icon name="compare" />
      Compare
    </button>
  );
}
