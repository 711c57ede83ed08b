import type { JSX } from "preact";
import { useRef } from "preact/hooks";

interface Props {
  /** The files' share of the width, in percent, once the user has moved it. */
  share: number | undefined;
  onMove(share: number): void;
}

const [least, most, step] = [15, 80, 4];

/** The edge between the files and the result, to drag or to move with the arrow keys. */
export function Divider({ share, onMove }: Props): JSX.Element {
  const edge = useRef<HTMLDivElement>(null);
  const moveTo = (x: number, by = 0): void => {
    const panes = edge.current?.parentElement?.getBoundingClientRect();
    if (panes) onMove(Math.max(least, Math.min(most, (100 * (x - panes.left)) / panes.width + by)));
  };
  return (
    // biome-ignore lint/a11y/useSemanticElements: an hr cannot be moved
    <div
      class="divider"
      ref={edge}
      role="separator"
      tabIndex={0}
      aria-label="Width of the files"
      aria-orientation="vertical"
      aria-valuenow={Math.round(share ?? 43)}
      aria-valuemin={least}
      aria-valuemax={most}
      onPointerDown={(event) => {
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={({ currentTarget, pointerId, clientX }) =>
        currentTarget.hasPointerCapture(pointerId) && moveTo(clientX)
      }
      onKeyDown={({ key, currentTarget }) => {
        const by = { ArrowLeft: -step, ArrowRight: step }[key];
        const { left, width } = currentTarget.getBoundingClientRect();
        if (by) moveTo(left + width / 2, by);
      }}
    />
  );
}
