import type * as Mount from "./mount";
import { reclaimBlocks } from "./paragraph";

/** Fetches the playground. */
export type Load = () => Promise<typeof Mount>;

/** Defines the element, which shows its code blocks as they are until it nears the screen. */
export function defineElement(load: Load): void {
  if (customElements.get("genscope-playground")) return;
  customElements.define(
    "genscope-playground",
    class extends PlaygroundElement {
      protected load = load;
    },
  );
}

abstract class PlaygroundElement extends HTMLElement {
  protected abstract load: Load;
  private watcher: IntersectionObserver | undefined;
  private unmount: (() => void) | undefined;
  private starting: Promise<void> | undefined;

  connectedCallback(): void {
    if (this.starting) return;
    const root = this.shadowRoot ?? this.attachShadow({ mode: "open" });
    adopt(root, ":host { display: block; margin: 1em 0 } :host([hidden]) { display: none }");
    root.replaceChildren(document.createElement("slot"));
    this.watcher = new IntersectionObserver(
      (entries) => entries.some((entry) => entry.isIntersecting) && this.start(),
      { rootMargin: "100px" },
    );
    this.watcher.observe(this);
    void Promise.resolve(parsed()).then(() => reclaimBlocks(this));
  }

  disconnectedCallback(): void {
    this.watcher?.disconnect();
    // A move within the page disconnects it too, and must not lose the reader's edits.
    void this.starting?.then(() => {
      if (this.isConnected) return;
      this.unmount?.();
      this.starting = this.unmount = undefined;
    });
  }

  /** Makes it live now, in view or not. */
  start(): Promise<void> {
    this.watcher?.disconnect();
    this.starting ??= Promise.all([this.load(), parsed()]).then(async ([{ mountElement }]) => {
      if (this.shadowRoot) this.unmount = await mountElement(this, this.shadowRoot);
    });
    return this.starting;
  }
}

/** Styles a shadow root in the way that needs no inline style allowed. */
export function adopt(root: ShadowRoot, css: string): void {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  root.adoptedStyleSheets = [sheet];
}

/** While the page is still being parsed, some of the code blocks may not be there yet. */
export function parsed(): Promise<unknown> | undefined {
  if (document.readyState !== "loading") return;
  return new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));
}
