import type { JSX } from "preact";
import type { Hunk } from "../engine/types/repo";

interface Props {
  before?: unknown;
  after?: unknown;
  /** The changed lines of a long value. They are shown in its place. */
  hunks?: readonly Hunk[] | undefined;
}

/** How one value changes. A side that lacks it is left out. */
export function DiffView({ before, after, hunks }: Props): JSX.Element {
  if (!hunks?.length) {
    return (
      <div class="diff">
        {before !== undefined && <del>{textOf(before)}</del>}
        {after !== undefined && <ins>{textOf(after)}</ins>}
      </div>
    );
  }
  return (
    <div class="diff">
      {hunks.flatMap(({ afterLine, lines }) => [
        <span key={afterLine} class="muted">
          from line {afterLine}
        </span>,
        ...lines.map((line, at) => {
          const Line = line.startsWith("-") ? "del" : line.startsWith("+") ? "ins" : "span";
          return <Line key={`${afterLine} ${at}`}>{line.slice(1) || " "}</Line>;
        }),
      ])}
    </div>
  );
}

function textOf(value: unknown): string {
  return typeof value === "string" && value !== "" ? value.trimEnd() : JSON.stringify(value);
}
