import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Diagnostic } from "../../engine/types/api";
import type { GraphResult, Namespace } from "../../engine/types/selector";
import { Empty } from "../../ui/Empty";
import { Problems } from "../../view/Problems";
import { bandsOf } from "./bands";
import { Picture } from "./Picture";

/** Bands drawn at first, and added by each "Show more". */
const page = 30;
const worthFiltering = 12;

export function Graph({ graph, diagnostics }: { graph: GraphResult; diagnostics: readonly Diagnostic[] }): JSX.Element {
  const [filter, setFilter] = useState("");
  const [shown, setShown] = useState(page);
  const { pictures, total } = useMemo(() => {
    const wanted = filter.trim().toLowerCase();
    let total = 0;
    const pictures = doubtfulFirst(graph.namespaces).map((namespace) => {
      const all = bandsOf(namespace, namespace.name === wanted ? "" : wanted);
      const bands = all.slice(0, Math.max(shown - total, 0));
      total += all.length;
      return { namespace, bands };
    });
    return { pictures, total };
  }, [graph, filter, shown]);
  if (pictures.length === 0) {
    return (
      <Empty title="Nothing selects Pods here">
        Paste Services, workloads, NetworkPolicies or PodDisruptionBudgets to see which Pods each one selects.
      </Empty>
    );
  }
  const warnings = diagnostics.filter((each) => each.severity === "warning");
  return (
    <>
      {(total > worthFiltering || filter) && (
        <input
          class="input"
          type="search"
          aria-label="Find by kind, name or namespace"
          placeholder="Find by kind, name or namespace"
          value={filter}
          onInput={({ currentTarget }) => setFilter(currentTarget.value)}
        />
      )}
      {pictures.map((picture) => picture.bands.length > 0 && <Picture key={picture.namespace.name} {...picture} />)}
      {total === 0 && <Empty title="Nothing has that name" />}
      {total > shown && (
        <button type="button" class="button" onClick={() => setShown(shown + page)}>
          Show more of the {(total - shown).toLocaleString("en")} rows left
        </button>
      )}
      {warnings.length > 0 && <Problems problems={warnings} />}
    </>
  );
}

function doubtfulFirst(namespaces: Namespace[]): Namespace[] {
  const isDoubtful = ({ selectors }: Namespace): boolean => selectors.some((selector) => selector.warnings);
  return [...namespaces.filter(isDoubtful), ...namespaces.filter((namespace) => !isDoubtful(namespace))];
}
