import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Set as ApplicationSet, Generator } from "../../../engine/types/appset";
import { IconButton } from "../../../ui/Icon";
import { Preview } from "../applications/Preview";
import { CompareEffect } from "../compare/CompareEffect";
import { Pane } from "../Pane";
import { ParameterPreview } from "../parameters/ParameterPreview";
import { useRows } from "../queries";
import { RowFinder } from "../RowTable";
import { SetPicker } from "../SetPicker";
import { useFocusedSet, useScope } from "../scope";
import { Assumptions } from "../settings/Assumptions";
import { MatchGrid } from "./MatchGrid";
import { Needs } from "./Needs";

const isClusterGenerator = ({ kind }: Generator): boolean => kind === "clusters";

export const hasClusterGenerator = (set: ApplicationSet): boolean => set.generators.some(isClusterGenerator);

/** How one cluster generator judged each cluster. */
export function ClustersTab(): JSX.Element {
  const { settings, result } = useScope();
  const [chosen, setChosen] = useState({ generator: "", run: 0 });
  const sets = result.sets.filter(hasClusterGenerator);
  const { set, asked } = useFocusedSet(sets);
  const generators = set?.generators.filter(isClusterGenerator) ?? [];
  const picked = generators.find(({ id }) => id === chosen.generator);
  const generator = picked ?? generators[0];
  const runs = generator?.runs ?? 0;
  const run = chosen.run < runs ? chosen.run : 0;
  const query = useRows("appset.match", { ...settings, set: asked, generator: picked?.id, run });
  const turn = (by: number): void => setChosen({ ...chosen, run: (run + by + runs) % runs });
  return (
    <Pane query={query}>
      {result.needs && <Needs needs={result.needs} />}
      <div class="appset-tools">
        <SetPicker sets={sets} chosen={set?.id} />
        {generators.length > 1 && (
          <label class="appset-picker">
            Generator
            <select
              class="input"
              value={generator?.id}
              onChange={({ currentTarget }) => setChosen({ generator: currentTarget.value, run: 0 })}
            >
              {generators.map(({ id, summary }) => (
                <option key={id} value={id}>
                  {id} · {summary}
                </option>
              ))}
            </select>
          </label>
        )}
        {runs > 1 && (
          <span class="appset-runs">
            <IconButton icon="arrow" label="Previous run" onClick={() => turn(-1)} />
            <IconButton icon="arrow" label="Next run" onClick={() => turn(1)} />
            <span aria-live="polite">
              Run {run + 1} of {runs}, for <b>{query.result?.for}</b>
            </span>
          </span>
        )}
      </div>
      <RowFinder
        noun="clusters"
        query={query}
        outcomes={{ matched: "Matched", unmatched: "Unmatched", failed: "Failed" }}
      />
      {query.result && <MatchGrid query={query} table={query.result} />}
      {result.sets.length === 0 && (
        <p class="muted">Paste an ApplicationSet, or only its generators, anywhere on this page. Or open a folder.</p>
      )}
      <CompareEffect />
      {set?.fragment?.noTemplate ? <ParameterPreview set={asked} /> : <Preview />}
      <Assumptions />
    </Pane>
  );
}
