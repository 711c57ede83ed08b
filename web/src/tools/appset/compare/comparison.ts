import type { Diagnostic } from "../../../engine/types/api";
import type { Comparison, DiffOptions } from "../../../engine/types/appset";
import { useInputs } from "../../../view/context";
import { type Query, useQuery } from "../../../view/query";
import type { Settings } from "../settings/stored";

export const pageSize = 20;

export function comparisonOptions(settings: Settings, offset: number): DiffOptions {
  return { ...settings, range: { offset, limit: pageSize } };
}

/** Compares the two sides. It waits while there is no earlier one. */
export function useComparison(settings: Settings, offset = 0): Query<Comparison> {
  const { before } = useInputs();
  return useQuery("appset.diff", before && comparisonOptions(settings, offset));
}

const ownCodes = new Set(["unsupported-jq", "nothing-to-compare", "earlier-side-empty"]);

/** The tool's main query already says what is wrong with the present files. */
export function isAboutComparing({ before, code }: Diagnostic): boolean {
  return before || ownCodes.has(code);
}
