import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useOnChange } from "./changes";

interface Props {
  label: string;
  /** The content of each column's header. */
  columns: readonly ComponentChildren[];
  rowCount: number;
  /** The `th` and `td` cells of one row. It is called only for rows in or near view. */
  renderRow(index: number): ComponentChildren;
  rowClass?(index: number): string | undefined;
  /** Told which rows there is room to draw, to fetch their details on demand. It changes in steps, not on each scroll. */
  onRange?(start: number, end: number): void;
}

/** Up to this many, all rows are drawn and may wrap. Past it each is one line high, as .table-windowed says. */
const drawnAtOnce = 48;
const rowHeight = 34;
const step = 4;

export function Table({ label, columns, rowCount, renderRow, rowClass, onRange }: Props): JSX.Element {
  const [scrolledTo, setScrolledTo] = useState(0);
  const [inView, setInView] = useState(drawnAtOnce);
  const box = useRef<HTMLDivElement>(null);
  const windowed = rowCount > drawnAtOnce;
  const drawn = windowed ? Math.min(drawnAtOnce, inView + 2 * step) : drawnAtOnce;
  const start = Math.max(0, Math.min(scrolledTo, rowCount - drawn));
  const end = Math.min(rowCount, start + drawn);
  useOnChange([start, drawn], () => void onRange?.(start, start + drawn));
  useLayoutEffect(() => {
    const element = box.current;
    if (!windowed || !element) return;
    const observer = new ResizeObserver(() => setInView(Math.ceil(element.clientHeight / rowHeight)));
    observer.observe(element);
    return () => observer.disconnect();
  }, [windowed]);
  const spacer = (rows: number): JSX.Element | false =>
    rows > 0 && (
      // biome-ignore lint/a11y/noAriaHiddenOnFocusable: an empty row that only takes up height
      <tr aria-hidden="true" style={{ height: `${rows * rowHeight}px` }} />
    );
  return (
    // biome-ignore lint/a11y/useSemanticElements: a labelled scroller, not a form's group
    <div
      class={windowed ? "table table-windowed" : "table"}
      ref={box}
      role="group"
      aria-label={label}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be reachable by keyboard
      tabIndex={0}
      onScroll={({ currentTarget }) =>
        setScrolledTo((Math.floor(currentTarget.scrollTop / rowHeight / step) - 1) * step)
      }
    >
      <table aria-label={label} aria-rowcount={rowCount + 1}>
        <thead>
          <tr aria-rowindex={1}>
            {columns.map((column, index) => (
              <th key={index} scope="col">
                {column}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {spacer(start)}
          {Array.from({ length: end - start }, (_, offset) => (
            <tr key={start + offset} aria-rowindex={start + offset + 2} class={rowClass?.(start + offset)}>
              {renderRow(start + offset)}
            </tr>
          ))}
          {spacer(rowCount - end)}
        </tbody>
      </table>
    </div>
  );
}
