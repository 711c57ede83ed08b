import type { ComponentChildren, JSX } from "preact";
import { useMemo } from "preact/hooks";
import { useProblems } from "../../shell/bench";
import type { Query } from "../../shell/query";

/** A part of a tab with a query of its own. */
export function Pane({ query, children }: { query: Query<unknown>; children: ComponentChildren }): JSX.Element {
  // What fails this query alone, such as a worker that died under it, would otherwise leave old rows without a word.
  const { stale, diagnostics } = query;
  useProblems(useMemo(() => diagnostics.filter(({ severity }) => stale && severity === "error"), [stale, diagnostics]));
  return (
    <div class="stack" aria-busy={query.pending}>
      {children}
      {!query.result && !query.pending && <p class="muted">{query.diagnostics[0]?.message}</p>}
    </div>
  );
}
