import { reclaimBlocks } from "./paragraph";

/** Shows its code blocks as they are until it nears the screen, and only then fetches the playground. */
export class PlaygroundElement extends HTMLElement {
  private watcher: IntersectionObserver | undefined;
  private unmount: (() => void) | undefined;
  private starting: Promise<void> | undefined;

  connectedCallback(): void {
    if (this.starting) return;
    const root = this.shadowRoot ?? this.attachShadow({ mode: "open" });
    const block = new CSSStyleSheet();
    block.replaceSync(":host { display: block } :host([hidden]) { display: none }");
    root.adoptedStyleSheets = [block];
    root.replaceChildren(document.createElement("slot"));
    this.watcher = new IntersectionObserver(
      (entries) => entries.some((entry) => entry.isIntersecting) && this.start(),
      {
        rootMargin: "100px",
      },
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
    this.starting ??= Promise.all([import("./mount"), parsed()]).then(async ([{ mount }]) => {
      if (this.shadowRoot) this.unmount = await mount(this, this.shadowRoot);
    });
    return this.starting;
  }
}

/** While the page is still being parsed, some of the code blocks may not be there yet. */
function parsed(): Promise<unknown> | undefined {
  if (document.readyState !== "loading") return;
  return new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));
}

if (!customElements.get("genscope-playground")) customElements.define("genscope-playground", PlaygroundElement);
