import type { ComponentChildren, JSX } from "preact";
import { useStore } from "../../view/context";
import { Problem } from "../../view/Problems";
import type { Query } from "../../view/query";

/** A part of a tab with a query of its own. */
export function Pane({ query, children }: { query: Query<unknown>; children: ComponentChildren }): JSX.Element {
  const { problems, pending } = useStore().findings;
  // What fails this query alone, such as a worker that died under it, would otherwise leave old rows without a word.
  const failure = query.stale && !pending.value && problems.value[0]?.severity !== "error" && query.diagnostics[0];
  return (
    <div class="stack" aria-busy={query.pending}>
      {failure && !query.pending && <Problem problem={failure} />}
      {children}
      {!query.result && !query.pending && <p class="muted">{query.diagnostics[0]?.message}</p>}
    </div>
  );
}
