import type { ComponentChildren, JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Result } from "../../engine/types/appset";
import { Empty } from "../../ui/Empty";
import { InputsContext, useInputs, useStore } from "../../view/context";
import { Results, type ResultTab } from "../../view/Results";
import { ApplicationsTab } from "./applications/ApplicationsTab";
import { RolloutTab } from "./applications/RolloutTab";
import { BuildOffer } from "./build/BuildOffer";
import { OutputTab } from "./build/OutputTab";
import { ChainTab } from "./chain/ChainTab";
import { Deployed } from "./chain/Deployed";
import { ClustersTab, hasClusterGenerator } from "./clusters/ClustersTab";
import { CoverageTab } from "./clusters/CoverageTab";
import { NamesTab } from "./clusters/NamesTab";
import { CompareView } from "./compare/CompareView";
import { ParametersTab } from "./parameters/ParametersTab";
import { useSummary } from "./queries";
import { Samples } from "./Samples";
import { Summary } from "./Summary";
import { type Focus, ScopeContext } from "./scope";
import { SettingsTab } from "./settings/SettingsTab";
import type { Settings } from "./settings/stored";

/** What the ApplicationSets among the inputs generate. */
export function Expansion({ settings }: { settings: Settings }): JSX.Element {
  const inputs = useInputs();
  const [focus, setFocus] = useState<Focus>({});
  const query = useSummary(settings);
  const { result, stale } = query;
  const hasApplications = !!useStore().findings.found.value?.applications;
  const hasNoSets = hasApplications && result?.sets.length === 0;

  // While the text is broken the tabs ask about the last good files, so that they can still be opened and scrolled.
  const lastGood = useRef(inputs);
  if (!query.pending && !query.stale) lastGood.current = inputs;
  const scoped = (tab: ComponentChildren) => (): ComponentChildren =>
    result ? (
      <InputsContext.Provider value={query.stale ? lastGood.current : inputs}>
        <ScopeContext.Provider value={{ settings, result, stale, focus, setFocus }}>{tab}</ScopeContext.Provider>
      </InputsContext.Provider>
    ) : (
      !query.pending && <Empty title="No result">Problems says what stands in the way.</Empty>
    );

  return (
    <Results
      query={query}
      summary={
        hasNoSets ? (
          <Deployed />
        ) : result ? (
          <Summary result={result} />
        ) : query.pending ? (
          "Reading the files…"
        ) : (
          "No result"
        )
      }
      controls={
        result && (
          <>
            {!!result.unbuilt?.length && <BuildOffer folders={result.unbuilt} />}
            <Samples result={result} />
          </>
        )
      }
      tabs={[
        ...resultTabs(result, hasApplications, scoped),
        { id: "compare", label: "Compare", render: () => <CompareView /> },
        !!settings.kustomize?.length && {
          id: "built",
          label: "Built",
          render: () => settings.kustomize?.map((folder) => <OutputTab key={folder} folder={folder} />),
        },
        { id: "names", label: "Names", render: () => <NamesTab /> },
        {
          id: "settings",
          label: "Settings",
          render: () => <SettingsTab settings={settings} used={result?.settings} />,
        },
      ]}
    />
  );
}

/** The first tab is the one that opens, so the order follows what the input is about. */
function resultTabs(
  result: Result | undefined,
  hasApplications: boolean,
  scoped: (tab: ComponentChildren) => ResultTab["render"],
): (ResultTab | false)[] {
  const sets = result?.sets ?? [];
  const clusters = { id: "clusters", label: "Clusters", render: scoped(<ClustersTab />) };
  const chain = { id: "chain", label: "Chain", render: scoped(<ChainTab />) };
  if (hasApplications && result?.sets.length === 0) return [chain, clusters];
  const isAboutClusters = sets.length === 0 || sets.some(hasClusterGenerator);
  const hasTemplate = sets.length === 0 || sets.some(({ fragment }) => !fragment?.noTemplate);
  return [
    sets.length > 1 && { id: "overview", label: "Overview", render: scoped(<CoverageTab />) },
    isAboutClusters && clusters,
    hasTemplate && {
      id: "applications",
      label: "Applications",
      count: result?.total,
      render: scoped(<ApplicationsTab />),
    },
    (hasApplications || sets.some(({ fragment }) => !fragment)) && chain,
    { id: "parameters", label: "Parameters", render: scoped(<ParametersTab />) },
    sets.some((set) => set.steps?.length) && { id: "rollout", label: "Rollout", render: scoped(<RolloutTab />) },
    !isAboutClusters && clusters,
  ];
}
