import { useLayoutEffect, useState } from "preact/hooks";
import type { EngineResponse } from "../../engine/operations";
import type { Build, Result } from "../../engine/types/lab";
import { type Inputs, useInputs } from "../../shell/inputs";
import { precomputed, requestKey } from "../../shell/precomputed";
import type { Query } from "../../shell/query";

/** Builds hold Secrets' values, so they live here, for as long as their files do, and never in the options. */
const built = new WeakMap<Inputs, Build[]>();

export function buildsOf(inputs: Inputs): Build[] {
  return built.get(inputs) ?? [];
}

/** Plays a script, and has the Kustomize module build each folder that it gives to -k. */
async function play(inputs: Inputs, script: string, signal: AbortSignal): Promise<EngineResponse<Result>> {
  const builds = [...buildsOf(inputs)];
  const response = await inputs.run("lab", { script, builds }, signal);
  if (!response.result?.needs.length) return response;
  for (const folder of response.result.needs) {
    const { result, diagnostics } = await inputs.run("kustomize", { dir: folder, showSecrets: true }, signal);
    const isOurFault = !result && diagnostics[0]?.code.startsWith("engine-");
    if (isOurFault) return { result: null, diagnostics };
    builds.push(result ? { folder, yaml: result.yaml } : { folder, error: diagnostics[0]?.message ?? "no output" });
  }
  built.set(inputs, builds);
  return play(inputs, script, signal);
}

interface Played extends Omit<Query<Result>, "pending"> {
  script: string;
  inputs?: Inputs;
}

/** Like useQuery, but with builds. A broken file keeps the last good result only until the next command. */
export function usePlay(script: string): Query<Result> {
  const inputs = useInputs();
  const [played, setPlayed] = useState<Played>(() => {
    const key = requestKey("lab", { script });
    const known = precomputed.get(inputs.files)?.find((each) => requestKey(each.op, each.options) === key);
    return { script, result: known?.response.result as Result | undefined, diagnostics: [], stale: false };
  });
  useLayoutEffect(() => {
    const superseded = new AbortController();
    void play(inputs, script, superseded.signal).then(({ result, diagnostics }) => {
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
