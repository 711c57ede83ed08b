import { decodeFragment, isLink } from "../persist/link";
import { canSeal } from "../persist/seal";
import { namesWorkspace, type Settings, workspaceFrom } from "../persist/source";
import { reasonOf } from "../workspace/reason";
import { isToolId, type ToolId, tools } from "../workspace/tools";
import type { Open, Workspaces } from "./workspaces";

export function addressOf(tool: ToolId): string {
  return `?tool=${tool}`;
}

/** Keeps the address and the open workspace in step. A tab's history entry holds the id, so a reload finds its own. */
export class Address {
  /** While set, the address holds what is not safe in storage yet, or is still being read. */
  private isHeld = true;

  constructor(private readonly workspaces: Workspaces) {
    workspaces.follow(() => this.write());
  }

  /** Opens what the address asks for. */
  async follow(): Promise<void> {
    const query = new URLSearchParams(location.search);
    const named = query.get("tool");
    const tool = isToolId(named) ? named : query.has("lesson") ? "learn" : undefined;
    this.isHeld = true;
    try {
      const open = await this.openNamed(query, tool ?? "appset");
      if (!open) await this.openSaved(tool);
      else if (!(await isKept(open))) return;
    } catch (error) {
      await this.openSaved(tool);
      this.workspaces.current
        .peek()
        ?.store.notify({ severity: "error", text: `This link cannot be opened. ${reasonOf(error)}` });
    }
    this.isHeld = false;
    this.write();
  }

  private async openNamed(query: URLSearchParams, tool: ToolId): Promise<Open | undefined> {
    const settings: Settings = (name) => (query.has(name) ? query.getAll(name).join(" ") : null);
    if (isLink(location.hash)) return this.workspaces.open(await decodeFragment(location.hash), "Opened the link.");
    if (!namesWorkspace(settings)) return undefined;
    const example = query.has("src") || !query.has("example") ? undefined : `${tool}/${query.get("example")}`;
    return this.workspaces.open(
      { workspace: await workspaceFrom(tool, settings), example },
      "Opened the linked example.",
    );
  }

  private async openSaved(tool: ToolId | undefined): Promise<void> {
    const id: unknown = history.state?.workspace;
    if (typeof id !== "string" || !(await this.workspaces.reopen(id))) return this.workspaces.openLatest(tool);
    if (tool) this.workspaces.current.peek()?.store.setTool(tool);
  }

  private write(): void {
    const open = this.workspaces.current.peek();
    if (!open) return;
    const tool = open.store.tool.peek();
    document.title = `${tools[tool].title} · genscope`;
    if (!this.isHeld) history.replaceState({ ...history.state, workspace: open.saver.id.peek() }, "", addressOf(tool));
  }
}

/** Waits until a reload would find the workspace in storage. If none would, the link has to stay in the address. */
async function isKept({ judge, saver }: Open): Promise<boolean> {
  if (!(await canSeal())) await judge.update();
  await saver.save();
  return !saver.trouble.peek();
}
