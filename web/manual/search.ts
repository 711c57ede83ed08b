import MiniSearch from "minisearch";

/** One heading of the manual, and the text below it. */
export interface Section {
  /** Its address. */
  id: string;
  level: number;
  page: string;
  title: string;
  text: string;
}

export interface Hit extends Section {
  excerpt: string;
}

export function searcher(sections: readonly Section[]): (query: string) => Hit[] {
  const index = new MiniSearch<Section>({ fields: ["title", "page", "text"] });
  index.addAll(sections);
  const byId = new Map(sections.map((section) => [section.id, section]));
  return (query) =>
    index
      .search(query, { prefix: true, fuzzy: 0.2, combineWith: "AND", boost: { title: 5 } })
      .slice(0, 8)
      .flatMap(({ id, terms }) => {
        const section = byId.get(id);
        return section ? [{ ...section, excerpt: excerptOf(section.text, terms[0] ?? "") }] : [];
      });
}

function excerptOf(text: string, term: string): string {
  const at = text.toLowerCase().indexOf(term);
  const start = at > 50 ? text.lastIndexOf(" ", at - 40) + 1 : 0;
  return (start > 0 ? "…" : "") + text.slice(start, start + 200);
}
