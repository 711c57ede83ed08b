import { useState } from "preact/hooks";
import type { EngineResponse, OpName, OptionsOf, ResultOf } from "../engine/operations";
import type { Diagnostic } from "../engine/types/api";
import { useOnChange } from "../ui/changes";
import type { Inputs } from "../workspace/inputs";
import { precomputed, requestKey } from "../workspace/precomputed";
import { useInputs } from "./context";

export interface Query<Result> {
  /** The latest good result. It is undefined until there has been one. */
  result: Result | undefined;
  /** The latest diagnostics, even when the result is an older one. */
  diagnostics: readonly Diagnostic[];
  /** The input is broken, and the result is from before it broke. */
  stale: boolean;
  /** An answer for the present input is on its way. */
  pending: boolean;
}

interface Answered<Result> extends Omit<Query<Result>, "pending"> {
  inputs?: Inputs;
  key?: string;
  good?: boolean;
}

/** With these, part of the input went unread, so the result would mislead: half the clusters would seem to vanish. */
function isUnreadable({ result, diagnostics }: EngineResponse): boolean {
  return result === null || diagnostics.some((each) => each.severity === "error" && each.code === "yaml-syntax");
}

/**
 * Runs an operation whenever the files or the options change. The latest request wins. With `options` undefined it
 * waits. `isBroken` names more responses during which the last good result should stay.
 */
export function useQuery<Op extends OpName>(
  op: Op,
  options: OptionsOf<Op> | undefined,
  isBroken?: (response: EngineResponse<ResultOf<Op>>) => boolean,
): Query<ResultOf<Op>> {
  const inputs = useInputs();
  const key = options && JSON.stringify([op, options]);
  const [answered, setAnswered] = useState<Answered<ResultOf<Op>>>(() => {
    const known = precomputed
      .get(inputs.files)
      ?.find((each) => requestKey(each.op, each.options) === requestKey(op, options));
    const response = known?.response as EngineResponse<ResultOf<Op>> | undefined;
    return {
      result: response?.result ?? undefined,
      diagnostics: response?.diagnostics ?? [],
      stale: false,
      good: !!known,
    };
  });

  // A layout effect sends the request before the frame is painted, not after.
  useOnChange([inputs, key], () => {
    if (options === undefined) return;
    const superseded = new AbortController();
    void inputs.run(op, options, { signal: superseded.signal }).then((response) => {
      if (superseded.signal.aborted) return;
      const broken = isUnreadable(response) || (isBroken?.(response) ?? false);
      setAnswered((last) => {
        const stale = broken && last.good === true;
        const result = stale ? last.result : (response.result ?? undefined);
        return { inputs, key, result, diagnostics: response.diagnostics, stale, good: stale || !broken };
      });
    });
    return () => superseded.abort();
  });

  const pending = key !== undefined && (answered.inputs !== inputs || answered.key !== key);
  return { result: answered.result, diagnostics: answered.diagnostics, stale: answered.stale, pending };
}
