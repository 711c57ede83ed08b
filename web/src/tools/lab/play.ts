import { useLayoutEffect, useState } from "preact/hooks";
import type { Result } from "../../engine/types/lab";
import { useInputs, useStore } from "../../view/context";
import type { Query } from "../../view/query";
import type { Inputs } from "../../workspace/inputs";
import { precomputed, requestKey } from "../../workspace/precomputed";

interface Played extends Omit<Query<Result>, "pending"> {
  script: string;
  inputs?: Inputs;
}

/** Like useQuery, but applying a broken file is a step like any other, and no reason to keep an earlier result. */
export function usePlay(script: string): Query<Result> {
  const inputs = useInputs();
  const waits = !!useStore().steps.catchingUp.value;
  const [played, setPlayed] = useState<Played>(() => {
    const key = requestKey("lab", { script });
    const known = precomputed.get(inputs.files)?.find((each) => requestKey(each.op, each.options) === key);
    return { script, result: known?.response.result as Result | undefined, diagnostics: [], stale: false };
  });
  useLayoutEffect(() => {
    if (waits) return;
    const superseded = new AbortController();
    void inputs.run("lab", { script }, { signal: superseded.signal }).then(({ result, diagnostics }) => {
      if (superseded.signal.aborted) return;
      setPlayed((last) => ({
        script,
        inputs,
        diagnostics,
        stale: !result && !!last.result,
        result: result ?? last.result,
      }));
    });
    return () => superseded.abort();
  }, [inputs, script, waits]);
  return { ...played, pending: played.inputs !== inputs || played.script !== script };
}
