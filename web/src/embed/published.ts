import { Session } from "../engine/session";
import type { SourceFile } from "../engine/types/api";
import type { Example, Shared, View } from "../engine/types/example";
import { decodeFragment } from "../persist/link";
import { fetchFiles, workspaceFrom } from "../persist/source";
import { isToolId, type ToolId, toolIds, tools } from "../workspace/tools";
import type { Workspace } from "../workspace/workspace";
import { codeBlocksIn, pageAround, textOf, titleOf } from "./blocks";
import type { SiteSettings } from "./site";

/** An example as its author made it. */
export interface Published {
  workspace: Workspace;
  readOnly: readonly string[] | boolean;
  /** The files that are not offered. */
  hidden: readonly string[];
  /** The files that are made up, since the page does not show them. */
  samples: readonly string[];
  showsTab(id: string): boolean;
}

const wordsOf = (text: string | null | undefined): string[] => text?.split(/[\s,]+/).filter(Boolean) ?? [];

/** What the first block of an element is called if it has no name. */
const firstNames: Partial<Record<ToolId, string>> = {
  kustomize: "kustomization.yaml",
  selector: "objects.yaml",
  lab: "app.yaml",
};

export async function ofElement(element: HTMLElement): Promise<Published> {
  const words = (name: string): string[] => wordsOf(element.getAttribute(name));
  const [locked, tabs] = [words("readonly"), words("tabs")];
  const setting = (name: string): string | null =>
    element.getAttribute(name) ?? (name === "tab" ? (tabs[0] ?? null) : null);
  const link = element.getAttribute("link");
  const tool = element.getAttribute("tool") ?? (element.hasAttribute("lesson") ? "learn" : "appset");
  if (!isToolId(tool)) throw new Error(`There is no tool "${tool}". Use one of ${toolIds.join(", ")}.`);
  return {
    workspace: link
      ? (await decodeFragment(link.slice(link.indexOf("#") + 1))).workspace
      : await workspaceFrom(tool, setting, filesIn(element, words("files"), firstNames[tool])),
    readOnly: locked.length > 0 ? locked : element.hasAttribute("readonly"),
    hidden: words("hide"),
    samples: [],
    showsTab: (id) => tabs.length === 0 || tabs.includes(id),
  };
}

/** The code blocks inside an element, as files. `names` overrides what the blocks call themselves, in order. */
function filesIn(element: Element, names: readonly string[], first: string | undefined): SourceFile[] {
  const blocks = codeBlocksIn(element).filter((pre) => textOf(pre).trim() !== "");
  const outermost = (at: HTMLElement): HTMLElement => {
    const parent = at.parentElement;
    return parent && parent !== element && blocks.filter((pre) => parent.contains(pre)).length === 1
      ? outermost(parent)
      : at;
  };
  return blocks.map((pre, index) => ({
    name: names[index] ?? titleOf(pre, outermost(pre)) ?? ((index === 0 && first) || `file-${index + 1}.yaml`),
    text: textOf(pre).replace(/\n?$/, "\n"),
  }));
}

/** The tabs that are about other things than the open example. */
const workTabs = ["names", "settings", "compare", "overlays", "two"];

/** `likely` only picks the module that groups the page, so that no second one is fetched for it. */
export async function ofBlock(pre: HTMLElement, likely: View, settings: SiteSettings): Promise<Published> {
  const session = new Session(() => tools[likely].module);
  const { result, diagnostics } = await sharedFiles(settings)
    .then((site) => session.run("example", { ...pageAround(pre), site }, { files: [] }))
    .finally(() => session.close());
  if (!result) throw new Error(diagnostics.map(({ message, hint }) => `${message}. ${hint ?? ""}`).join(" "));
  const tabs = result.tabs ?? wordsOf(settings.tabs);
  const names = (has: (file: Example["files"][number]) => unknown): string[] =>
    result.files.filter(has).map(({ file }) => file.name);
  return {
    workspace: {
      tool: result.tool,
      files: result.files.map(({ file }) => file),
      views: { [result.tool]: { options: optionsOf(result), tab: tabs[0] ?? firstTab(result) } },
    },
    readOnly: names((file) => file.readOnly),
    hidden: names((file) => file.hidden),
    samples: names((file) => file.block === -1),
    showsTab: (id) => (tabs.length > 0 ? tabs.includes(id) : !workTabs.includes(id)),
  };
}

async function sharedFiles({ files }: SiteSettings): Promise<Shared> {
  const texts = Object.entries(files).map(async ([name, address]) => {
    const [file] = await fetchFiles(address ? [address] : []);
    return [name, file?.text];
  });
  return Object.fromEntries(await Promise.all(texts));
}

function optionsOf({ tool, dir, repository, selector }: Example): Record<string, unknown> {
  if (tool === "kustomize") return { dir, skipExternal: true };
  return { ...(repository && { repositories: [{ folder: repository }] }), ...(selector && { selector }) };
}

/** A manual shows what a kustomization builds, and objects with no selector to match have their own. */
function firstTab({ tool, selector }: Example): string | undefined {
  if (tool === "kustomize") return "yaml";
  return tool === "selector" && !selector ? "graph" : undefined;
}
