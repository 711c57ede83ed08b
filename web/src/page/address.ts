import { decodeFragment, isLink } from "../share/link";
import { namesWorkspace, type Settings, workspaceFrom } from "../share/source";
import { isToolId, type ToolId } from "../shell/catalog";
import { reasonOf } from "../ui/reason";
import type { Desk } from "./desk";

export function addressOf(tool: ToolId): string {
  return `?tool=${tool}`;
}

/** Opens what the address asks for, and then shortens it, so that a reload keeps the edits made since. */
export async function followAddress(desk: Desk): Promise<void> {
  const query = new URLSearchParams(location.search);
  const settings: Settings = (name) => (query.has(name) ? query.getAll(name).join(" ") : null);
  const named = query.get("tool");
  const tool = isToolId(named) ? named : query.has("lesson") ? "learn" : "appset";
  try {
    if (isLink(location.hash)) {
      const { tool: linked, workspace, redacted } = await decodeFragment(location.hash);
      desk.add(
        linked,
        workspace,
        `Opened the link.${redacted ? " Its credentials were left out, so a Secret's suffix may differ." : ""}`,
        { redacted },
      );
    } else if (namesWorkspace(settings)) {
      const workspace = await workspaceFrom(tool, settings);
      const example = query.has("src") ? undefined : query.get("example");
      desk.add(tool, workspace, "Opened the linked example.", example ? { example, published: workspace } : {});
    } else {
      return await desk.show(tool);
    }
    history.replaceState(null, "", addressOf(desk.tool));
  } catch (error) {
    await desk.show(tool);
    desk.notify({ severity: "error", text: `This link cannot be opened. ${reasonOf(error)}` });
  }
}
