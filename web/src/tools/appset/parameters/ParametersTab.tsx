import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Empty } from "../../../ui/Empty";
import { SetPicker } from "../SetPicker";
import { useFocusedSet, useScope } from "../scope";
import { type Choice, GeneratorTree } from "./GeneratorTree";
import { ParameterSets } from "./ParameterSets";

/** The generators of one ApplicationSet, and the parameter sets of the chosen one. */
export function ParametersTab(): JSX.Element {
  const { settings, result } = useScope();
  const { set, asked } = useFocusedSet(result.sets);
  const [wanted, setWanted] = useState<Choice>({});
  if (!set) return <Empty title="No parameter sets">There is no ApplicationSet in the files.</Empty>;
  const hasTree = set.generators.length > 1;
  const holds = hasTree && (wanted.dropped || set.generators.some(({ id }) => id === wanted.generator));
  const choice = holds ? wanted : {};
  return (
    <>
      <div class="appset-tools">
        <SetPicker sets={result.sets} chosen={set.id} />
      </div>
      <div class={hasTree ? "appset-generators" : undefined}>
        {hasTree && <GeneratorTree generators={set.generators} choice={choice} onChoose={setWanted} />}
        <ParameterSets key={JSON.stringify([asked, choice])} options={{ ...settings, set: asked, ...choice }} />
      </div>
    </>
  );
}
