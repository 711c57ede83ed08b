import { type JSX, render } from "preact";
import { decodeFragment } from "../persist/link";
import { workspaceFrom } from "../persist/source";
import { sheet } from "../styles/sheet";
import { Callout } from "../ui/Callout";
import { reasonOf } from "../workspace/reason";
import { isToolId, type ToolId, toolIds } from "../workspace/tools";
import type { Workspace } from "../workspace/workspace";
import { filesIn } from "./blocks";
import { Embed } from "./Embed";
import { useHostTheme } from "./theme";

/** What the first block is called if it has no name. */
const firstNames: Partial<Record<ToolId, string>> = {
  kustomize: "kustomization.yaml",
  selector: "objects.yaml",
  lab: "app.yaml",
};

const wordsOf = (text: string | null): string[] => text?.split(/[\s,]+/).filter(Boolean) ?? [];

/** Puts the playground in the element's shadow root, and returns the way to take it out. */
export async function mount(element: HTMLElement, root: ShadowRoot): Promise<() => void> {
  let content: JSX.Element;
  let failed = false;
  try {
    const workspace = await describedBy(element);
    const locked = wordsOf(element.getAttribute("readonly"));
    content = <Embed published={workspace} readOnly={locked.length > 0 ? locked : element.hasAttribute("readonly")} />;
  } catch (error) {
    failed = true;
    content = <Callout severity="error">This example cannot be made live. {reasonOf(error)}</Callout>;
  }
  const Themed = (): JSX.Element => (
    <>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: it only keeps typing from the host's one-key shortcuts */}
      <div class="embed" style={{ colorScheme: useHostTheme(element) }} onKeyDown={(event) => event.stopPropagation()}>
        {content}
      </div>
      {failed && <slot />}
    </>
  );
  root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
  root.replaceChildren();
  render(<Themed />, root);
  return () => render(null, root);
}

async function describedBy(element: HTMLElement): Promise<Workspace> {
  const link = element.getAttribute("link");
  if (link) return (await decodeFragment(link.slice(link.indexOf("#") + 1))).workspace;
  const tool = element.getAttribute("tool") ?? (element.hasAttribute("lesson") ? "learn" : "appset");
  if (!isToolId(tool)) throw new Error(`There is no tool "${tool}". Use one of ${toolIds.join(", ")}.`);
  const unnamed = (index: number): string => (index === 0 && firstNames[tool]) || `file-${index + 1}.yaml`;
  const inline = filesIn(element, wordsOf(element.getAttribute("files")), unnamed);
  return workspaceFrom(tool, (name) => element.getAttribute(name), inline);
}
