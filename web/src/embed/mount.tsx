import { type ComponentChildren, type JSX, render } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { View } from "../engine/types/example";
import { EngineProgress } from "../playground/EngineProgress";
import { sheet } from "../styles/sheet";
import { Callout } from "../ui/Callout";
import { reasonOf } from "../workspace/reason";
import { Embed } from "./Embed";
import { ofBlock, ofElement } from "./published";
import type { Host, SiteSettings } from "./site";
import { themeAround, watchTheme } from "./theme";

/** Puts the playground in the element's shadow root, and returns the way to take it out. */
export async function mountElement(element: HTMLElement, root: ShadowRoot): Promise<() => void> {
  const tallest = Math.max(0, ...[...element.querySelectorAll("pre")].map((pre) => pre.offsetHeight));
  const content = await ofElement(element).then(
    (published) => (
      <Themed around={element}>
        <Embed published={published} blockHeight={tallest || undefined} />
      </Themed>
    ),
    (error: unknown) => (
      <>
        <Themed around={element}>
          <Failure error={error} />
        </Themed>
        <slot />
      </>
    ),
  );
  addStyles(root);
  root.replaceChildren();
  render(content, root);
  return () => render(null, root);
}

/** Opens a block's example in its place. The block stays until the example is ready. */
export async function mountBlock(
  host: Host,
  pre: HTMLElement,
  likely: View,
  settings: SiteSettings,
): Promise<() => void> {
  const show = (content: ComponentChildren): void =>
    render(<Themed around={host.element}>{content}</Themed>, host.root);
  if (host.element.shadowRoot) addStyles(host.element.shadowRoot);
  show(<EngineProgress />);
  try {
    const published = await ofBlock(pre, likely, settings);
    show(<Embed published={published} blockHeight={host.replaceBlock()} onClose={host.close} />);
    host.element.scrollIntoView({ block: "nearest" });
    host.root.querySelector<HTMLElement>("[aria-current=true]")?.focus({ preventScroll: true });
  } catch (error) {
    show(<Failure error={error} />);
    throw error;
  }
  return () => render(null, host.root);
}

function addStyles(root: ShadowRoot): void {
  if (!root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
}

function Failure({ error }: { error: unknown }): JSX.Element {
  return <Callout severity="error">This example cannot be made live: {reasonOf(error)}</Callout>;
}

function Themed({ around, children }: { around: HTMLElement; children: ComponentChildren }): JSX.Element {
  const [theme, setTheme] = useState(() => themeAround(around));
  useLayoutEffect(() => watchTheme(around, setTheme), [around]);
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only keeps typing from the host's one-key shortcuts
    <div class="embed" style={{ colorScheme: theme }} onKeyDown={(event) => event.stopPropagation()}>
      {children}
    </div>
  );
}
