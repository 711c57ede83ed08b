import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Diagnostic } from "../../engine/types/api";
import type { GraphResult, Namespace } from "../../engine/types/selector";
import { Empty } from "../../ui/Empty";
import { Problems } from "../../view/Problems";
import { bandsOf } from "./bands";
import { mentions } from "./Links";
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
    const whatFits = <Row,>(rows: Row[]): Row[] => {
      total += rows.length;
      return rows.slice(0, Math.max(shown - total + rows.length, 0));
    };
    const pictures = doubtfulFirst(partsOf(graph), isDoubtful).map((namespace) => {
      const within = namespace.name === wanted ? "" : wanted;
      const links = doubtfulFirst(namespace.links, (link) => !!link.warnings).filter((link) => mentions(link, within));
      return { namespace, bands: whatFits(bandsOf(namespace, within)), links: whatFits(links) };
    });
    return { pictures, total };
  }, [graph, filter, shown]);
  if (pictures.length === 0) {
    return (
      <Empty title="No selectors here">
        Paste Services, workloads, policies, monitors or webhooks to see what each one selects.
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
      {pictures.map(
        (picture) =>
          picture.bands.length + picture.links.length > 0 && <Picture key={picture.namespace.name} {...picture} />,
      )}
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

/** The namespaces, and one with no name for what is cluster-wide. */
export function partsOf({ namespaces, links }: GraphResult): Namespace[] {
  return links.length > 0 ? [...namespaces, { name: "", selectors: [], pods: [], links }] : namespaces;
}

function isDoubtful({ selectors, links }: Namespace): boolean {
  return [...selectors, ...links].some((each) => each.warnings);
}

function doubtfulFirst<Item>(items: Item[], isDoubtful: (item: Item) => boolean): Item[] {
  return [...items.filter(isDoubtful), ...items.filter((item) => !isDoubtful(item))];
}
