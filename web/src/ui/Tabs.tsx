import type { ComponentChildren, JSX } from "preact";
import { useId, useRef } from "preact/hooks";
import type { Severity } from "../engine/types/api";
import { useOnChange } from "./changes";

export interface Tab {
  id: string;
  label: string;
  count?: number | undefined;
  tone?: Severity | undefined;
}

interface Props {
  label: string;
  tabs: readonly Tab[];
  open: string;
  onOpen(id: string): void;
  panelClass?: string;
  children: ComponentChildren;
}

export function Tabs({ label, tabs, open, onOpen, panelClass, children }: Props): JSX.Element {
  const id = useId();
  const list = useRef<HTMLDivElement>(null);
  // Only the strip scrolls, and never the page around it.
  useOnChange([open, tabs.map(({ id, count }) => id + count).join()], () => {
    const [strip, tab] = [list.current, list.current?.querySelector("[aria-selected=true]")];
    if (!strip || !tab) return;
    const [outer, inner] = [strip.getBoundingClientRect(), tab.getBoundingClientRect()];
    strip.scrollLeft += Math.max(inner.right + 16 - outer.right, 0) + Math.min(inner.left - 16 - outer.left, 0);
  });
  const move = (event: KeyboardEvent): void => {
    const at = tabs.findIndex((tab) => tab.id === open);
    const steps: Record<string, number> = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 };
    const step = steps[event.key];
    if (step === undefined) return;
    event.preventDefault();
    const next = (step + tabs.length) % tabs.length;
    onOpen(tabs[next]?.id ?? open);
    list.current?.querySelectorAll("button")[next]?.focus();
  };
  return (
    <>
      <div class="tabs" role="tablist" aria-label={label} ref={list} onKeyDown={move}>
        {tabs.map((tab) => (
          <button
            key={tab.id}
            type="button"
            role="tab"
            id={`${id}-${tab.id}`}
            aria-selected={tab.id === open}
            aria-controls={id}
            tabIndex={tab.id === open ? 0 : -1}
            onClick={() => onOpen(tab.id)}
          >
            {tab.label}
            {tab.count !== undefined && (
              <span class={tab.tone ? `badge badge-${tab.tone}` : "badge"}>{tab.count.toLocaleString("en")}</span>
            )}
          </button>
        ))}
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a panel that scrolls must be reachable by keyboard */}
      <div class={panelClass} role="tabpanel" id={id} aria-labelledby={`${id}-${open}`} tabIndex={0}>
        {children}
      </div>
    </>
  );
}
