import type { JSX } from "preact";

export type Outcome = "matched" | "unmatched" | "failed";

/** What the user is looking for in a table. */
export interface Find {
  search: string;
  only?: Outcome | undefined;
}

export const findAll: Find = { search: "" };

/** A table of up to this many rows is read at a glance. */
export const worthFinding = 10;

interface Props {
  /** What the rows are, in the plural. */
  noun: string;
  find: Find;
  onFind(find: Find): void;
  /** The outcomes that the rows can have, each with its word. */
  outcomes?: Partial<Record<Outcome, string>> | undefined;
  /** How many rows were found. */
  found: number | undefined;
}

export function isFinding({ search, only }: Find): boolean {
  return search !== "" || only !== undefined;
}

/** A long table's search box and filter. */
export function Finder({ noun, find, onFind, outcomes, found }: Props): JSX.Element {
  const choices = [[undefined, "All"], ...Object.entries(outcomes ?? {})] as [Outcome | undefined, string][];
  return (
    <div class="finder">
      <input
        type="search"
        class="input"
        aria-label={`Search ${noun}`}
        placeholder={`Search ${noun}`}
        spellcheck={false}
        autocapitalize="off"
        value={find.search}
        onInput={({ currentTarget }) => onFind({ ...find, search: currentTarget.value })}
      />
      {outcomes && (
        <span class="segmented">
          {choices.map(([only, word]) => (
            <button
              key={word}
              type="button"
              aria-pressed={only === find.only}
              onClick={() => onFind({ ...find, only })}
            >
              {word}
            </button>
          ))}
        </span>
      )}
      <span class="muted small" aria-live="polite">
        {isFinding(find) && found !== undefined && `${found.toLocaleString("en")} found`}
      </span>
    </div>
  );
}
