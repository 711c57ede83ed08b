import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Session } from "../engine/session";
import { encodeFragment } from "../share/link";
import { redact } from "../share/redaction";
import { catalog, type ToolId } from "../shell/catalog";
import { Playground } from "../shell/Playground";
import { sameWork, type Workspace } from "../shell/workspace";
import { Icon } from "../ui/Icon";
import { type Notice, NoticeBar } from "../ui/NoticeBar";
import { reasonOf } from "../ui/reason";

interface Props {
  tool: ToolId;
  /** The example as the page has it. */
  published: Workspace;
  readOnly: readonly string[] | boolean;
}

/** This code is served from assets/, one folder below the playground. */
const playground = import.meta.url.replace(/assets\/[^/]*$/, "index.html");

export function Embed({ tool, published, readOnly }: Props): JSX.Element {
  const [workspace, setWorkspace] = useState(published);
  const [resets, setResets] = useState(0);
  const [notice, setNotice] = useState<Notice>();
  const reset = (): void => {
    setNotice(
      sameWork(workspace, published)
        ? undefined
        : { text: "Reset to the example.", action: { label: "Undo", run: () => setWorkspace(workspace) } },
    );
    setWorkspace(published);
    setResets(resets + 1);
  };
  const openInPlayground = async (): Promise<void> => {
    const session = new Session();
    try {
      const safe = await redact(session, tool, workspace, published);
      const fragment = await encodeFragment({ tool, workspace: safe.workspace, redacted: safe.omissions.length > 0 });
      window.open(`${playground}#${fragment}`, "_blank", "noopener");
    } catch (error) {
      setNotice({ severity: "error", text: `It cannot be opened there. ${reasonOf(error)}` });
    } finally {
      session.close();
    }
  };
  return (
    <>
      <div class="embed-bar">
        <span class="embed-title">
          <strong>genscope</strong> {catalog[tool].title}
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
      <NoticeBar notice={notice} onClose={() => setNotice(undefined)} />
      <Playground key={resets} tool={tool} workspace={workspace} onChange={setWorkspace} readOnly={readOnly} embedded />
    </>
  );
}
