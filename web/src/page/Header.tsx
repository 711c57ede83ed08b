import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { ShareDialog } from "../share/ShareDialog";
import { catalog, type ToolId, toolIds } from "../shell/catalog";
import { Icon, IconButton } from "../ui/Icon";
import { addressOf } from "./address";
import type { Desk, Entry } from "./desk";
import { ExamplesDialog } from "./ExamplesDialog";
import { toggleTheme } from "./theme";

export function Header({ desk }: { desk: Desk }): JSX.Element {
  const [dialog, setDialog] = useState<"examples" | "share">();
  const { tool, open } = desk;
  const close = (): void => setDialog(undefined);
  const go = (event: MouseEvent, to: ToolId): void => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    history.pushState(null, "", addressOf(to));
    void desk.show(to);
  };
  return (
    <header class="page-header">
      <h1 class="brand">
        <img src="./icon.svg" alt="" width={22} height={22} />
        genscope
      </h1>
      <nav class="page-tools" aria-label="Tools">
        {toolIds.map((id) => (
          <a
            key={id}
            href={addressOf(id)}
            aria-current={id === tool ? "page" : undefined}
            onClick={(event) => go(event, id)}
          >
            {catalog[id].title}
          </a>
        ))}
      </nav>
      <div class="page-actions">
        {catalog[tool].files !== "none" && (
          <button type="button" class="button" aria-haspopup="dialog" onClick={() => setDialog("examples")}>
            Examples
            <Icon name="chevron" />
          </button>
        )}
        {open && catalog[tool].compareTab && (
          <button
            type="button"
            class="button"
            aria-pressed={!!open.workspace.before}
            title="Keep the files as they are now, and see what your edits change"
            onClick={() => toggleCompare(desk, open)}
          >
            <Icon name="compare" />
            <span class="page-action-label">Compare</span>
          </button>
        )}
        <button type="button" class="button" aria-haspopup="dialog" onClick={() => setDialog("share")}>
          <Icon name="share" />
          <span class="page-action-label">Share</span>
        </button>
        <IconButton icon="theme" label="Switch between light and dark" onClick={toggleTheme} />
      </div>
      {dialog === "examples" && <ExamplesDialog desk={desk} onClose={close} />}
      {dialog === "share" && open && <ShareDialog tool={tool} workspace={open.workspace} onClose={close} />}
    </header>
  );
}

function toggleCompare(desk: Desk, { id, tool, workspace: { before, files } }: Entry): void {
  const compareWith = (side: typeof before): void =>
    desk.update(id, (last) => ({ ...last, before: side, tab: side ? catalog[tool].compareTab : undefined }));
  compareWith(before ? undefined : files);
  const action = { label: "Undo", run: () => compareWith(before) };
  desk.notify(
    before && before !== files ? { text: "Stopped comparing, and dropped the earlier files.", action } : undefined,
  );
}
