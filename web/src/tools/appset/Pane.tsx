import type { ComponentChildren, JSX } from "preact";
import type { Query } from "../../shell/query";

/** A part of a tab with a query of its own. */
export function Pane({ query, children }: { query: Query<unknown>; children: ComponentChildren }): JSX.Element {
  return (
    <div class="stack" aria-busy={query.pending}>
      {children}
      {!query.result && !query.pending && <p class="muted">{query.diagnostics[0]?.message}</p>}
    </div>
  );
}
