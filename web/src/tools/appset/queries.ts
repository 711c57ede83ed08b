import { useMemo, useRef, useState } from "preact/hooks";
import type { EngineResponse, OptionsOf, ResultOf } from "../../engine/operations";
import type { Diagnostic } from "../../engine/types/api";
import type { Options, Result } from "../../engine/types/appset";
import { type Find, findAll } from "../../ui/Finder";
import { headings } from "../../view/headings";
import { type Query, useQuery } from "../../view/query";
import type { Settings } from "./settings/stored";

/** With these an ApplicationSet cannot be read, as happens halfway through typing. */
const unreadable = new Set(["invalid-generator-selector", "template-syntax"]);

/** While an overlay does not build, its base would seem to be what is applied. */
const isOfABuild = (code: string): boolean => headings.get(code)?.speaker === "Kustomize";

export function isBroken({ diagnostics }: EngineResponse): boolean {
  return diagnostics.some(({ severity, code }) => severity === "error" && (unreadable.has(code) || isOfABuild(code)));
}

/** The summary's request brings this many Applications, so that a preview of them takes none of its own. */
const previewed = 6;

const noSets: Result = { settings: [], clusters: 0, targeted: 0, selected: 0, sets: [], total: 0, applications: [] };

export function summaryOptions(settings: Settings): Options {
  return { ...settings, range: { limit: previewed } };
}

/** To have no ApplicationSet yet is no fault here, unless a document was meant to be one. */
export function isFault({ code, file }: Diagnostic): boolean {
  return code !== "no-applicationset" || !!file;
}

/** The tool's main query. */
export function useSummary(settings: Settings): Query<Result> {
  const query = useQuery("appset", summaryOptions(settings), isBroken);
  const others = useMemo(() => query.diagnostics.filter(isFault), [query.diagnostics]);
  const isEmpty = others.length < query.diagnostics.length && others.every(({ severity }) => severity !== "error");
  return isEmpty ? { ...query, result: noSets, diagnostics: others, stale: false } : query;
}

type Listing = "appset" | "appset.match" | "appset.coverage" | "appset.parameters";

export interface Rows<Listed> extends Query<Listed> {
  /** The index of the result's first row. */
  offset: number;
  find: Find;
  onFind(find: Find): void;
  onRange(start: number, end: number): void;
}

/** The examples' precomputed requests have this limit too. */
const firstRange = { offset: 0, limit: 48 };

/** Asks for the part of a long list that a Table draws. */
export function useRows<Op extends Listing>(op: Op, options: OptionsOf<Op>): Rows<ResultOf<Op>> {
  const [range, setRange] = useState(firstRange);
  const [find, onFind] = useState(findAll);
  const query = useQuery(op, { ...options, ...find, range }, isBroken);
  const answered = useRef(0);
  if (!query.pending && !query.stale) answered.current = range.offset;
  return {
    ...query,
    offset: answered.current,
    find,
    onFind,
    onRange: (start, end) => setRange({ offset: start, limit: end - start }),
  };
}
