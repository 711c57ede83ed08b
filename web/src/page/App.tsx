import type { JSX } from "preact";
import { useCallback } from "preact/hooks";
import { versions } from "../engine/types/api";
import type { Picked } from "../persist/intake";
import { hasPlaceholders } from "../persist/judge";
import { Playground } from "../playground/Playground";
import { guardDoubleClicks } from "../ui/clicks";
import { Icon } from "../ui/Icon";
import { NoticeBar } from "../ui/NoticeBar";
import { Header } from "./Header";
import { openPicked, usePageInput } from "./input";
import type { Open, Workspaces } from "./workspaces";

export function App({ workspaces }: { workspaces: Workspaces }): JSX.Element {
  const open = workspaces.current.value;
  const isDropping = usePageInput(workspaces);
  const onPick = useCallback((picked: Picked[]) => void openPicked(workspaces, picked), [workspaces]);
  return (
    <div class={isDropping ? "page page-dropping" : "page"} onClickCapture={guardDoubleClicks}>
      <Header workspaces={workspaces} onPick={onPick} />
      <main class="page-main">
        {open && <Notices open={open} />}
        {open && <Playground key={open.key} store={open.store} judge={open.judge} onPick={onPick} />}
      </main>
      <footer class="page-footer">
        <span>
          <Icon name="lock" /> Runs in this tab. Nothing you paste is sent anywhere.
        </span>
        <span>
          genscope {versions.genscope} follows Argo CD {versions.argoCD}, Kustomize {versions.kustomize} and Kubernetes{" "}
          {versions.kubernetes}
        </span>
      </footer>
    </div>
  );
}

/** What holds for as long as it holds, and what just happened. */
function Notices({ open: { store, saver, start } }: { open: Open }): JSX.Element {
  const trouble = saver.trouble.value;
  const isPartial = start.redacted && hasPlaceholders(store.inputs.value);
  const unsaved = `This work is not saved, and a reload would lose it: ${trouble}. Share can download it as a zip.`;
  const partial =
    "Its credentials were left out, and REDACTED stands in their place. A suffix that depends on one will differ.";
  return (
    <>
      <NoticeBar notice={trouble ? { severity: "warning", text: unsaved } : undefined} />
      <NoticeBar notice={isPartial ? { text: partial } : undefined} />
      <div class="page-toast">
        <NoticeBar notice={store.notice.value} onClose={() => store.notify(undefined)} />
      </div>
    </>
  );
}
