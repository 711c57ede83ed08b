import type { Comparison, Range } from "../../../engine/types/appset";
import { useInputs } from "../../../shell/inputs";
import { type Query, useQuery } from "../../../shell/query";
import type { Settings } from "../settings/stored";

/** Compares the two sides. It waits while there is no earlier one, as when that is still being built. */
export function useComparison(settings: Settings, range: Range): Query<Comparison> {
  const { before } = useInputs();
  return useQuery("appset.diff", before && { ...settings, range });
}
