import type { EngineResponse } from "../engine/operations";
import type { SourceFile } from "../engine/types/api";

/** An answer that the engine gave at build time, to show while its module is on the way. */
export interface Precomputed {
  op: string;
  options: unknown;
  response: EngineResponse;
}

/** By the very list of files that they answer, so that any edit leaves them behind. */
export const precomputed = new WeakMap<readonly SourceFile[], Precomputed[]>();

/** Equal for requests that mean the same: keys are sorted, and Go's zero values left out. */
export function requestKey(op: string, options: unknown): string {
  const isZero = (value: unknown): boolean => !value || (typeof value === "object" && Object.keys(value).length === 0);
  return JSON.stringify([op, options], (_, value: unknown) => {
    if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
    const kept = Object.entries(value).filter(([, each]) => !isZero(each));
    return Object.fromEntries(kept.sort(([a], [b]) => (a < b ? -1 : 1)));
  });
}
