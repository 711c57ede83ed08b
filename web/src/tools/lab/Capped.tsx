import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";

interface Props<Item> {
  items: readonly Item[];
  label: string;
  class: string;
  /** How many to draw at first, and to add at each request for more. */
  page?: number;
  children(item: Item): ComponentChildren;
}

/** A list that draws only its first items, since the lab may hold thousands of Pods. */
export function Capped<Item>({ items, label, class: name, page = 12, children }: Props<Item>): JSX.Element | null {
  const [shown, setShown] = useState(page);
  if (items.length === 0) return null;
  return (
    <ul class={`lab-list ${name}`} aria-label={label}>
      {items.slice(0, shown).map((item, index) => (
        <li key={index}>{children(item)}</li>
      ))}
      {items.length > shown && (
        <li>
          <button type="button" class="button button-small" onClick={() => setShown(shown + page)}>
            Show more ({items.length - shown} left)
          </button>
        </li>
      )}
    </ul>
  );
}
