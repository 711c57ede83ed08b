import { useLayoutEffect, useState } from "preact/hooks";
import type { Result } from "../../engine/types/lab";
import { useInputs } from "../../view/context";
import type { Query } from "../../view/query";
import type { Inputs } from "../../workspace/inputs";
import { precomputed, requestKey } from "../../workspace/precomputed";

interface Played extends Omit<Query<Result>, "pending"> {
  script: string;
  inputs?: Inputs;
}

/** Like useQuery, but a broken file keeps the last good result only until the next command. */
export function usePlay(script: string): Query<Result> {
  const inputs = useInputs();
  const [played, setPlayed] = useState<Played>(() => {
    const key = requestKey("lab", { script });
    const known = precomputed.get(inputs.files)?.find((each) => requestKey(each.op, each.options) === key);
    return { script, result: known?.response.result as Result | undefined, diagnostics: [], stale: false };
  });
  useLayoutEffect(() => {
    const superseded = new AbortController();
    void inputs.run("lab", { script }, { signal: superseded.signal }).then(({ result, diagnostics }) => {
      if (superseded.signal.aborted) return;
      const isBroken = diagnostics.some((each) => each.code === "yaml-syntax");
      setPlayed((last) => {
        const stale = last.result !== undefined && (result === null || (isBroken && last.script === script));
        return { script, inputs, diagnostics, stale, result: stale ? last.result : (result ?? undefined) };
      });
    });
    return () => superseded.abort();
  }, [inputs, script]);
  return { ...played, pending: played.inputs !== inputs || played.script !== script };
}
