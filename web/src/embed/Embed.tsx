import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { Judge } from "../persist/judge";
import { encodeFragment } from "../persist/link";
import { Playground } from "../playground/Playground";
import { Icon } from "../ui/Icon";
import { NoticeBar } from "../ui/NoticeBar";
import { reasonOf } from "../workspace/reason";
import { WorkspaceStore } from "../workspace/store";
import { tools } from "../workspace/tools";
import { sameWork, type Workspace } from "../workspace/workspace";

interface Props {
  /** The example as the page has it. */
  published: Workspace;
  readOnly: readonly string[] | boolean;
}

/** This code is served from assets/, one folder below the playground. */
const playground = import.meta.url.replace(/assets\/[^/]*$/, "index.html");

export function Embed({ published, readOnly }: Props): JSX.Element {
  const store = useMemo(() => new WorkspaceStore(published, { published, readOnly }), [published, readOnly]);
  const reset = (): void => {
    const isLoss = !sameWork(store.workspace.peek(), published);
    store.change("resetting", () => published);
    if (isLoss) store.offerUndo("Reset to the example.");
  };
  const openInPlayground = async (): Promise<void> => {
    const [judge, workspace] = [new Judge(store), store.workspace.peek()];
    try {
      const fragment = await encodeFragment(judge.shared(workspace, await judge.judge(workspace, [])));
      window.open(`${playground}#${fragment}`, "_blank", "noopener");
    } catch (error) {
      store.notify({ severity: "error", text: `It cannot be opened there. ${reasonOf(error)}` });
    } finally {
      judge.close();
    }
  };
  return (
    <>
      <div class="embed-bar">
        <span class="embed-title">
          <strong>genscope</strong> {tools[store.tool.value].title}
        </span>
        <button type="button" class="button button-quiet button-small" onClick={reset}>
          <Icon name="undo" />
          Reset
        </button>
        <button type="button" class="button button-quiet button-small" onClick={openInPlayground}>
          <Icon name="external" />
          Open in playground
        </button>
      </div>
      <NoticeBar notice={store.notice.value} onClose={() => store.notify(undefined)} />
      <Playground store={store} embedded />
    </>
  );
}
