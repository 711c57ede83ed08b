import { blockOf, codeBlocksIn, frameOf, skipsTheRest, toolFor } from "./blocks";
import { adopt, type Load, parsed } from "./element";
import type { Host, SiteSettings } from "./site";

const tag = "genscope-example";

const style = `
:host { display: block; position: relative }
.offer {
  all: initial; position: absolute; z-index: 1; right: 14px; bottom: calc(var(--gap-above) - 13px); box-sizing: border-box;
  height: 26px; padding: 0 12px; border: 1px solid #fff5; border-radius: 13px; background: #3452d1; color: #fff;
  font: 600 13px system-ui, sans-serif; cursor: pointer;
}
.offer:hover { background: #263fa8 }
.offer:focus-visible { outline: 2px solid #6f89f0; outline-offset: 2px }
.offer[hidden] { display: none }
@media print { .offer { display: none } }`;

/** Puts "Try it" on each block that is an example, now and whenever the site swaps a page in. */
export function offerBlocks(load: Load, settings: SiteSettings): void {
  if (customElements.get(tag)) return;
  customElements.define(tag, Offer);
  const chosen = settings.blocks === "" ? "pre" : settings.blocks;
  const offers = new Map<HTMLElement, Offer | undefined>();
  const scan = (): void => {
    // React would throw away a page that has changed before it takes over.
    if (document.documentElement.dataset.hasHydrated === "false") return;
    for (const [pre, offer] of offers) {
      if (pre.isConnected) continue;
      offer?.remove();
      offers.delete(pre);
    }
    for (const pre of codeBlocksIn(document.body)) {
      if (offers.has(pre) || pre.closest("genscope-playground")) continue;
      const block = blockOf(pre);
      if (skipsTheRest(block)) break;
      const isChosen = (selector = ""): boolean =>
        !!selector && !!(pre.closest(selector) ?? pre.querySelector(selector));
      const tool = toolFor(block, { isChosen: isChosen(chosen), hasClass: isChosen(".genscope") });
      offers.set(
        pre,
        tool
          ? new Offer().below(pre, (host) => load().then((code) => code.mountBlock(host, pre, tool, settings)))
          : undefined,
      );
    }
  };
  void Promise.resolve(parsed()).then(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    new MutationObserver(() => {
      if (timer !== undefined) return;
      timer = setTimeout(() => {
        timer = undefined;
        scan();
      }, 30);
    }).observe(document.documentElement, { childList: true, subtree: true, attributeFilter: ["data-has-hydrated"] });
    scan();
  });
}

/** Stands right after a block: first as its button, and after a click as the example itself. */
class Offer extends HTMLElement {
  private unmount: (() => void) | undefined;

  below(pre: HTMLElement, open: (host: Host) => Promise<() => void>): this {
    const frame = frameOf(pre);
    const shadow = this.attachShadow({ mode: "open" });
    const [button, root] = [document.createElement("button"), document.createElement("div")];
    Object.assign(button, { type: "button", className: "offer", textContent: "Try it" });
    const gap = Math.max(...[frame, pre].map((each) => Number.parseFloat(getComputedStyle(each).marginBottom) || 0));
    this.style.setProperty("--gap-above", `${gap}px`);
    adopt(shadow, style);
    shadow.append(button, root);

    const { display } = frame.style;
    const host: Host = {
      element: this,
      root,
      replaceBlock: () => {
        const { height } = frame.getBoundingClientRect();
        frame.style.setProperty("display", "none", "important");
        button.hidden = true;
        return height;
      },
      close: () => {
        this.stop();
        frame.style.display = display;
        Object.assign(button, { hidden: false, textContent: "Try it" });
        button.focus();
      },
    };
    button.addEventListener("click", async () => {
      if (button.textContent === "Loading…") return;
      button.textContent = "Loading…";
      try {
        this.unmount = await open(host);
        if (!this.isConnected) this.stop();
      } catch {
        button.textContent = "It did not load. Try again";
      }
    });
    frame.after(this);
    return this;
  }

  disconnectedCallback(): void {
    // A move within the page disconnects it too.
    queueMicrotask(() => this.isConnected || this.stop());
  }

  private stop(): void {
    this.unmount?.();
    this.unmount = undefined;
  }
}
