import type { JSX } from "preact";
import type { Pods, Selector, Warning } from "../../engine/types/selector";
import { Icon, IconButton } from "../../ui/Icon";
import { useTool } from "../../view/context";
import { Labels } from "./Labels";
import { ObjectLink } from "./ObjectLink";

const summaries: Record<string, string> = {
  "selects-nothing": "selects nothing",
  "service-spans-workloads": "selects several workloads",
  "controllers-overlap": "overlaps another controller",
  "adopts-bare-pod": "would adopt a bare Pod",
  "budgets-overlap": "overlaps another budget",
  "budget-needs-scale": "covers Pods that have no scale",
  "release-label-in-selector": "selects on a label that changes",
  "spread-counts-nothing": "does not count its own Pods",
  "webhook-blocks-itself": "must admit its own Pods",
  "peers-are-alternatives": "has a dash that turns AND into OR",
  "rules-without-effect": "has rules with no effect",
  "port-not-served": "allows the wrong port",
};

const mostNamed = 10;

export function SelectorCard({ selector, pods }: { selector: Selector; pods: Pods[] }): JSX.Element {
  const { setOptions, setTab } = useTool();
  const { kind, name, meaning, selects } = selector;
  const named = selects.slice(0, mostNamed).flatMap((index) => pods[index] ?? []);
  const more = selects.length > mostNamed ? ` and ${selects.length - mostNamed} more` : "";
  const explain = (): void => {
    const fieldSelector = `metadata.namespace=${selector.namespace ?? "default"}`;
    setOptions({ selector: selector.selector, fieldSelector, pods: true });
    setTab("matches");
  };
  return (
    <>
      <p class="graph-title">
        <span class="graph-kind">{kind}</span>{" "}
        <ObjectLink object={selector} part="selector">
          {name || "(no name)"}
        </ObjectLink>
      </p>
      {meaning ? <p class="muted small">{meaning}</p> : <code>{selector.selector}</code>}
      <p class="visually-hidden">
        selects {named.map((each) => `${podsKind(each)} ${each.name}`).join(", ") || "no Pods"}
        {more}
      </p>
      <Warnings warnings={selector.warnings} />
      {!meaning && <IconButton icon="note" label={`Explain the selector of ${kind} ${name}`} onClick={explain} />}
    </>
  );
}

export function Warnings({ warnings }: { warnings: Warning[] | undefined }): JSX.Element {
  return (
    <>
      {warnings?.map(({ code }) => (
        <p key={code} class="tone-warning small">
          <Icon name="warning" /> {summaries[code] ?? code}
        </p>
      ))}
    </>
  );
}

export function PodsCard({ pods }: { pods: Pods }): JSX.Element {
  return (
    <>
      <p class="graph-title">
        <span class="graph-kind">{podsKind(pods)}</span>{" "}
        <ObjectLink object={pods} part="podLabels">
          {pods.name || "(no name)"}
        </ObjectLink>
      </p>
      <Labels labels={pods.labels} />
    </>
  );
}

export function NoPodsCard({ selector }: { selector: Selector | undefined }): JSX.Element {
  return (
    <>
      <p>No Pods</p>
      <p class="small">{selector?.warnings?.find(({ code }) => code === "selects-nothing")?.hint}</p>
    </>
  );
}

function podsKind({ template, kind }: Pods): string {
  return template ? `Pods of ${kind}` : kind;
}
