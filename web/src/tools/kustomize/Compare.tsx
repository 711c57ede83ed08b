import type { JSX } from "preact";
import type { Change, Difference, Hunk, Options, Value } from "../../engine/types/kustomize";
import { hasPlaceholders } from "../../persist/judge";
import { Callout } from "../../ui/Callout";
import { DataTable } from "../../ui/DataTable";
import { DiffView } from "../../ui/DiffView";
import { Empty } from "../../ui/Empty";
import { Paged } from "../../ui/Paged";
import { useTool } from "../../view/context";
import { useQuery } from "../../view/query";
import { SourceLink } from "../../view/SourceLink";
import { count } from "../../workspace/count";
import { BriefValue, linesOf } from "./text";

const rollouts = {
  "rolls-out": ["rolls out", "badge-success"],
  "no-restart": ["will not restart", "badge-warning"],
  "next-run": ["changes at its next run", "badge-accent"],
  refused: ["refused", "badge-error"],
} as const;

const tones = { created: "badge-success", changed: "badge-accent", renamed: "badge-accent", deleted: "badge-error" };

export function Compare({ options }: { options: Options }): JSX.Element {
  const { before, store } = useTool();
  if (before) return <Comparison key={JSON.stringify([options.dir, options.showSecrets])} options={options} />;
  return (
    <Empty title="What will an edit do?">
      <p>See which names change and which workloads roll out, by your edits since the files were opened.</p>
      <button type="button" class="button button-primary" onClick={() => store.compareWithOpened()}>
        Start comparing
      </button>
    </Empty>
  );
}

function Comparison({ options }: { options: Options }): JSX.Element {
  const { result, pending, stale } = useQuery("kustomize.diff", options);
  const isPartial = hasPlaceholders(useTool());
  return (
    <div class="stack" aria-busy={pending}>
      {isPartial && (
        <Callout severity="warning">
          REDACTED stands in for values that were left out. A suffix or a rollout that depends on one may differ from
          the real one.
        </Callout>
      )}
      {result && !stale ? (
        <Outcome difference={result} />
      ) : (
        !pending && <Empty title="Nothing to compare">Both sides must build first.</Empty>
      )}
    </div>
  );
}

function Outcome({ difference: { changes, workloads, unchanged, objects } }: { difference: Difference }): JSX.Element {
  if (changes.length === 0) return <Empty title="No changes">Edit a file to see what applying it would do.</Empty>;
  const leftBehind = changes.filter(({ change }) => change === "renamed" || change === "deleted");
  return (
    <>
      <h2>Workloads</h2>
      {workloads.length === 0 ? (
        <p class="muted">No workload rolls out.</p>
      ) : (
        <DataTable
          noun="workloads"
          label="Workloads"
          columns={["Workload", "Outcome", "Why"]}
          rows={workloads}
          textOf={({ kind, name }) => `${kind}/${name}`}
          renderRow={({ kind, name, rollout, reasons, at }) => (
            <>
              <th scope="row">
                <SourceLink at={at}>{`${kind}/${name}`}</SourceLink>
              </th>
              <td>
                <span class={`badge ${rollouts[rollout][1]}`}>{rollouts[rollout][0]}</span>
              </td>
              <td class="kustomize-reasons">{reasons.join("; ")}</td>
            </>
          )}
        />
      )}
      <h2>
        {count(changes.length, "change")} <span class="muted small">and {count(unchanged, "object")} unchanged</span>
      </h2>
      <Paged label="Changes" items={changes} render={(change) => <ChangedObject change={change} objects={objects} />} />
      {leftBehind.length > 0 && (
        <>
          <h2>Left behind, unless the apply prunes</h2>
          <Paged
            label="Left behind"
            items={leftBehind}
            render={({ kind, name, oldName }) => (
              <>
                {kind} <code>{oldName ?? name}</code>
              </>
            )}
          />
        </>
      )}
    </>
  );
}

function ChangedObject({ change, objects }: { change: Change; objects: Difference["objects"] }): JSX.Element {
  const { kind, name, oldName, namespace, keys, fields, refused, at } = change;
  const text = (value: string | undefined): Value | undefined => (value === undefined ? undefined : { text: value });
  const lined = objects.find(
    (each) => each.kind === kind && each.namespace === namespace && (each.afterName ?? each.name) === name,
  );
  const hunksOf = (key: string) => lined?.fields?.find(({ path }) => path.replace(/"\]$/, "").endsWith(key))?.hunks;
  const rows = [
    ...keys,
    ...fields.map(({ path, before, after }) => ({
      key: path,
      before: text(before),
      after: text(after),
      at: undefined,
    })),
  ];
  return (
    <div class="card stack kustomize-card">
      <p>
        <span class={`badge ${tones[change.change]}`}>{change.change}</span> <SourceLink at={at}>{kind}</SourceLink>{" "}
        <code>{oldName ? `${oldName} → ${name}` : name}</code>{" "}
        {namespace && <span class="muted small">in {namespace}</span>}
      </p>
      {refused && <Callout severity="error">The API server will refuse this: {refused}</Callout>}
      {rows.length > 0 && (
        <Paged
          label={`Changes to ${kind} ${name}`}
          items={rows}
          render={({ key, before, after, at }) => (
            <>
              <SourceLink at={at}>
                <code class="muted">{key}</code>
              </SourceLink>{" "}
              <ValueChange before={before} after={after} hunks={hunksOf(key)} />
            </>
          )}
        />
      )}
    </div>
  );
}

function ValueChange({
  before,
  after,
  hunks,
}: {
  before: Value | undefined;
  after: Value | undefined;
  hunks: Hunk[] | undefined;
}): JSX.Element {
  if (before && after && [before, after].some(({ text }) => text.length > 60 || linesOf(text).length > 1)) {
    return <DiffView before={before.text} after={after.text} hunks={hunks} />;
  }
  const shown = (value: Value | undefined): JSX.Element => (value ? <BriefValue value={value} /> : <i>absent</i>);
  return (
    <>
      {shown(before)} → <b>{shown(after)}</b>
    </>
  );
}
