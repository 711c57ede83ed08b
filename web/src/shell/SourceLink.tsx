import type { ComponentChildren, JSX } from "preact";
import type { Position } from "../engine/types/api";
import { useBench } from "./bench";

interface Props {
  /** A place, or the way to ask the engine for it when it is clicked. */
  at: Position | (() => Promise<Position | undefined>) | undefined;
  /** By default, file:line. */
  children?: ComponentChildren;
}

/** Moves the cursor to the text that caused a result. Without a place it is plain text. */
export function SourceLink({ at, children }: Props): JSX.Element {
  const { reveal } = useBench();
  if (!at || (typeof at === "object" && !at.file)) return <>{children}</>;
  const place =
    typeof at === "object" ? `${at.file}${at.line ? `:${at.line}` : ""}${at.before ? " (before)" : ""}` : undefined;
  const open = async (): Promise<void> => {
    const found = typeof at === "function" ? await at() : at;
    if (found) reveal(found);
  };
  return (
    <button
      type="button"
      class={children ? "source-link" : "source-link source-place"}
      title={children && place ? `Go to ${place}` : undefined}
      onClick={open}
    >
      {children ?? place}
    </button>
  );
}
