import type { JSX } from "preact";
import type { Comparison } from "../../../engine/types/repo";

/** The counts of a comparison, the costliest first. */
export function Tally({ comparison }: { comparison: Comparison }): JSX.Element {
  const { deleted, destroyed, created, changed, held, notCompared = 0, unchanged } = comparison;
  const counts = [
    { amount: deleted, words: `deleted, ${destroyed.toLocaleString("en")} with deployed resources`, tone: "error" },
    { amount: created, words: "created", tone: "success" },
    { amount: changed, words: "changed", tone: "warning" },
    { amount: notCompared, words: "with objects not compared", tone: "warning" },
    { amount: held, words: "not applied", tone: "plain" },
    { amount: unchanged, words: "unchanged", tone: "plain" },
  ].filter(({ amount }) => amount > 0);
  return (
    <p class="row tally" role="status" aria-label="Applications">
      {counts.map(({ amount, words, tone }) => (
        <span key={words} class={`badge badge-${tone}`}>
          {amount.toLocaleString("en")} {words}
        </span>
      ))}
    </p>
  );
}
