import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Hover } from "../../editor/assistance";
import type { SourceFile } from "../../engine/types/api";
import type { Explanation, Options, Overlay } from "../../engine/types/kustomize";
import { Code } from "../../ui/Code";
import { Empty } from "../../ui/Empty";
import { optionOf, useTool } from "../../view/context";
import { type Query, useQuery } from "../../view/query";
import { Results } from "../../view/Results";
import type { Assist } from "../../view/tool";
import { count } from "../../workspace/count";
import type { Diagnose } from "../../workspace/findings";
import type { Options as Stored } from "../../workspace/workspace";
import { Compare } from "./Compare";
import { Externals, renderedOf } from "./Externals";
import { GeneratedObjects } from "./GeneratedObjects";
import { hoverOf } from "./hover";
import { OverlayPicker } from "./OverlayPicker";
import { isBroken, References } from "./References";
import { SideBySide } from "./SideBySide";

/** What to build: the chosen folder, or else the first overlay, once those are known. */
function buildOptions(
  files: readonly SourceFile[],
  stored: Stored,
  overlays: readonly Overlay[] | undefined,
): Options | undefined {
  const first = overlays && (overlays.find(({ role }) => role === "overlay") ?? overlays[0])?.dir;
  const dir = optionOf(stored, "dir", "") || first;
  const skipExternal = optionOf(stored, "skipExternal", false);
  return dir ? { dir, skipExternal, rendered: renderedOf(files, stored), showSecrets: false } : undefined;
}

export const diagnose: Diagnose = async ({ files, before, run }, stored, signal) => {
  const finding = run("kustomize.overlays", {}, { signal });
  const options =
    buildOptions(files, stored, undefined) ?? buildOptions(files, stored, (await finding).result?.overlays);
  const built = options && run("kustomize.explain", options, { signal });
  const compared = options && before && run("kustomize.diff", options, { signal });
  return (await Promise.all([finding, built, compared])).flatMap((response) => response?.diagnostics ?? []);
};

export const hover: Assist<Hover> = async ({ files, run }, at, stored) => {
  const options = buildOptions(files, stored, (await run("kustomize.overlays", {})).result?.overlays);
  return hoverOf((options && (await run("kustomize.explain", options)).result?.generated) ?? [], at);
};

export function View(): JSX.Element {
  const found = useQuery("kustomize.overlays", {});
  const overlays = found.result?.overlays;
  const { files, options: stored, setOptions } = useTool();
  const choose = (dir: string): void => setOptions({ dir });
  // Not an option: those are stored and shared.
  const [showSecrets, setShowSecrets] = useState(false);
  const chosen = buildOptions(files, stored, overlays);
  const options = chosen && { ...chosen, showSecrets };
  const { dir, skipExternal } = chosen ?? {};
  const query = useExplanation(options);
  const explanation = options && query.result;
  const generated = explanation?.generated ?? [];
  const references = generated.flatMap((each) => each.references);
  // A build that failed for lack of an external part has a result too, which only lists those parts.
  const build =
    explanation && (explanation.objects > 0 || !explanation.incomplete || skipExternal) ? explanation : undefined;
  const isEmpty = overlays?.length === 0 && !dir;
  const built = (render: (explanation: Explanation) => JSX.Element) => (): JSX.Element | false =>
    build ? render(build) : isEmpty && <NotBuilt />;

  return (
    <Results
      query={{ ...query, pending: query.pending || found.pending }}
      summary={
        isEmpty ? "No kustomization yet" : <Summary explanation={build} pending={query.pending || found.pending} />
      }
      controls={
        <div class="stack">
          <div class="row kustomize-controls">
            <OverlayPicker overlays={overlays ?? []} dir={dir ?? "."} onChoose={choose} />
            <label class="check">
              <input
                type="checkbox"
                checked={showSecrets}
                onChange={({ currentTarget }) => setShowSecrets(currentTarget.checked)}
              />
              Show Secret values
            </label>
          </div>
          <Externals externals={explanation?.externals ?? []} />
        </div>
      }
      tabs={[
        {
          id: "generated",
          label: "Generated",
          count: generated.length || undefined,
          render: built(() => <GeneratedObjects generated={generated} />),
        },
        {
          id: "references",
          label: "References",
          count: references.length || undefined,
          tone: references.some(isBroken) ? "warning" : undefined,
          render: built(() => <References generated={generated} />),
        },
        { id: "yaml", label: "Built YAML", render: built(({ yaml }) => <BuiltYaml yaml={yaml} />) },
        {
          id: "overlays",
          label: "All overlays",
          render: () => options && <SideBySide overlays={overlays ?? []} options={options} onChoose={choose} />,
        },
        { id: "compare", label: "Compare", render: () => options && <Compare options={options} /> },
      ]}
    />
  );
}

/** The last good result stays while the text is broken, but not for another overlay, nor once Secrets are hidden again. */
function useExplanation(options: Options | undefined): Query<Explanation> {
  const query = useQuery("kustomize.explain", options);
  const subject = JSON.stringify([options?.dir, options?.showSecrets]);
  const answered = useRef(subject);
  if (!query.pending && !query.stale) answered.current = subject;
  return query.stale && answered.current !== subject ? { ...query, result: undefined, stale: false } : query;
}

function Summary({ explanation, pending }: { explanation: Explanation | undefined; pending: boolean }): JSX.Element {
  if (!explanation) return pending ? <>Building…</> : <span class="tone-error">This does not build</span>;
  const broken = explanation.generated.flatMap(({ references }) => references).filter(isBroken).length;
  return (
    <>
      {broken > 0 && <span class="tone-warning">{count(broken, "reference")} not rewritten </span>}
      <span class={broken > 0 ? "results-aside" : undefined}>
        {count(explanation.objects, "object")}, {explanation.generated.length} generated
      </span>
      {explanation.incomplete && <span class="badge badge-warning">incomplete</span>}
    </>
  );
}

function NotBuilt(): JSX.Element {
  return <Empty title="Nothing is built yet">Paste a kustomization, or drop a repository's folder or zip.</Empty>;
}

function BuiltYaml({ yaml }: { yaml: string }): JSX.Element {
  if (!yaml) return <Empty title="The build is empty">List resources, or add a generator.</Empty>;
  return (
    <>
      {yaml.includes("••••••") && (
        <p class="muted small">Secret values are masked. Show them to get the exact bytes of kustomize build.</p>
      )}
      <Code label="Built YAML" text={yaml} />
    </>
  );
}
