import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Position } from "../../../engine/types/api";
import { type Bench, BenchContext, useBench } from "../../../shell/bench";
import { InputsContext, InputsProvider, useInputs } from "../../../shell/inputs";
import { Results } from "../../../shell/Results";
import { Expansion } from "../Expansion";
import { SettingsTab } from "../settings/SettingsTab";
import type { Settings } from "../settings/stored";
import { OutputTab } from "./OutputTab";
import { outputName, useOutputs } from "./outputs";

/** Builds kustomizations, on both sides of a comparison, and expands the ApplicationSets in their output. */
export function Built({ folders, settings }: { folders: readonly string[]; settings: Settings }): JSX.Element {
  const bench = useBench();
  const inputs = useInputs();
  const [cursor, setCursor] = useState<Position>();
  const now = useOutputs(inputs.files, folders);
  const earlier = useOutputs(inputs.before, folders);
  const diagnostics = useMemo(
    () => [
      ...now.diagnostics,
      ...(inputs.before ? earlier.diagnostics : []).map((each) => ({ ...each, before: true })),
    ],
    [now.diagnostics, earlier.diagnostics, inputs.before],
  );
  const build = { diagnostics, stale: now.stale, pending: now.pending || earlier.pending };
  if (!now.result) {
    return (
      <Results
        query={{ ...build, result: undefined }}
        summary={now.pending ? "Building with Kustomize…" : "Kustomize cannot build this"}
        tabs={[{ id: "settings", label: "Settings", render: () => <SettingsTab settings={settings} /> }]}
      />
    );
  }

  const builds = folders.map((folder) => ({ folder, file: outputName(folder) }));
  const reveal: Bench["reveal"] = (at) => {
    if (!builds.some(({ file }) => file === at.file)) return bench.reveal(at);
    setCursor({ ...at });
    bench.setTab("built");
  };
  const outputs = now.result;
  const render = (): JSX.Element => (
    <InputsContext.Provider value={inputs}>
      {builds.map(({ folder, file }) => (
        <OutputTab
          key={folder}
          folder={folder}
          unmasked={outputs.find(({ name }) => name === file)?.text ?? ""}
          cursor={cursor?.file === file ? cursor : undefined}
        />
      ))}
    </InputsContext.Provider>
  );
  return (
    <BenchContext.Provider value={{ ...bench, reveal }}>
      <InputsProvider files={now.result} before={earlier.result}>
        <Expansion
          settings={{ ...settings, builds }}
          build={{ ...build, tab: { id: "built", label: "Built", render } }}
        />
      </InputsProvider>
    </BenchContext.Provider>
  );
}
