import type { Omission } from "../engine/types/redact";
import { Judge } from "../persist/judge";
import { encodeFragment } from "../persist/link";
import { siteAddress } from "../view/site";
import { reasonOf } from "../workspace/reason";
import type { WorkspaceStore } from "../workspace/store";
import { fileNamed, type Workspace } from "../workspace/workspace";

/** Opens the files in a new tab, without the reader's own credentials and with the page's demo ones. */
export async function openInPlayground(store: WorkspaceStore): Promise<void> {
  const [judge, workspace] = [new Judge(store), store.workspace.peek()];
  try {
    const { omissions } = await judge.judge(workspace, []);
    const judgement = await judge.judge(workspace, publicAmong(omissions, workspace, store.published));
    const fragment = await encodeFragment(judge.shared(workspace, judgement));
    window.open(`${siteAddress("index.html")}#${fragment}`, "_blank", "noopener");
  } catch (error) {
    store.notify({ severity: "error", text: `It cannot be opened there. ${reasonOf(error)}` });
  } finally {
    judge.close();
  }
}

/** The ids of the values whose lines are still as the page published them. */
function publicAmong(omissions: readonly Omission[], now: Workspace, published: Workspace | undefined): string[] {
  const shown = new Set(published?.files.flatMap(({ text = "" }) => text.split("\n")));
  const isPublic = ({ file, before, line = 0, endLine }: Omission): boolean => {
    const text = fileNamed(before ? now.before : now.files, file)?.text ?? "";
    const lines = line > 0 && !text.includes("\r") ? text.split("\n").slice(line - 1, Math.max(line, endLine)) : [];
    return lines.length > 0 && lines.every((each) => shown.has(each));
  };
  const own = new Set(omissions.filter((omission) => !isPublic(omission)).map(({ id }) => id));
  return omissions.map(({ id }) => id).filter((id) => !own.has(id));
}
