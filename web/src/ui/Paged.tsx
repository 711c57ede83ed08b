import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";

const pageSize = 25;

/** A list of items too tall and uneven for a table, drawn a page at a time. */
export function Paged<Item>({
  label,
  items,
  render,
}: {
  label: string;
  items: readonly Item[];
  render(item: Item): ComponentChildren;
}): JSX.Element {
  const [shown, setShown] = useState(pageSize);
  return (
    <>
      <ul class="stack paged" aria-label={label}>
        {items.slice(0, shown).map((item, index) => (
          <li key={index}>{render(item)}</li>
        ))}
      </ul>
      {items.length > shown && (
        <button type="button" class="button" onClick={() => setShown(shown + pageSize)}>
          Show more of the {items.length - shown} left
        </button>
      )}
    </>
  );
}
