import { useRef, useState } from "preact/hooks";
import type { EngineResponse, OptionsOf, ResultOf } from "../../engine/operations";
import { type Query, useQuery } from "../../shell/query";

/** With these an ApplicationSet cannot be read, as happens halfway through typing. */
const unreadable = new Set(["invalid-generator-selector", "template-syntax"]);

export function isBroken({ diagnostics }: EngineResponse): boolean {
  return diagnostics.some(({ severity, code }) => severity === "error" && unreadable.has(code));
}

type Listing = "appset" | "appset.match" | "appset.coverage" | "appset.parameters";

export interface Rows<Result> extends Query<Result> {
  /** The index of the result's first row. */
  offset: number;
  onRange(start: number, end: number): void;
}

/** The examples' precomputed requests have this limit too. */
const firstRange = { offset: 0, limit: 48 };

/** Asks for the part of a long list that a Table draws. */
export function useRows<Op extends Listing>(op: Op, options: OptionsOf<Op>): Rows<ResultOf<Op>> {
  const [range, setRange] = useState(firstRange);
  const query = useQuery(op, { ...options, range }, isBroken);
  const answered = useRef(0);
  if (!query.pending && !query.stale) answered.current = range.offset;
  return {
    ...query,
    offset: answered.current,
    onRange: (start, end) => setRange({ offset: start, limit: Math.max(firstRange.limit, end - start) }),
  };
}
