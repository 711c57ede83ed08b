import type { ComponentChildren, JSX } from "preact";
import type { Position } from "../engine/types/api";
import { useStore } from "./context";

interface Props {
  /** A place, or the way to ask the engine for it when it is clicked. */
  at: Position | (() => Promise<Position | undefined>) | undefined;
  /** By default, file:line. */
  children?: ComponentChildren;
  /** It stands for the whole object at that place. */
  whole?: boolean;
}

/** Moves the cursor to the text that caused a result, and lights up while it is there. Without a place it is plain text. */
export function SourceLink({ at, children, whole }: Props): JSX.Element {
  const store = useStore();
  if (!at || (typeof at === "object" && !at.file)) return <>{children}</>;
  const known = typeof at === "object" ? at : undefined;
  const place = known && placeOf(known);
  const open = async (): Promise<void> => {
    const found = typeof at === "function" ? await at() : at;
    if (found) store.reveal(found);
  };
  return (
    <button
      type="button"
      class={children ? "source-link" : "source-link source-place"}
      data-here={(known && store.isAtCursor(known, whole)) || undefined}
      title={children && place ? `Go to ${place}` : undefined}
      onClick={open}
    >
      {children ?? place}
    </button>
  );
}

export function placeOf({ file, line, before }: Position): string {
  return `${file}${line ? `:${line}` : ""}${before ? " (before)" : ""}`;
}
