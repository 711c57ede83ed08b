import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Cell, ClusterMatch, MatchTable, Requirement } from "../../../engine/types/appset";
import { Verdict } from "../../../ui/Verdict";
import { SourceLink } from "../../../view/SourceLink";
import type { Rows } from "../queries";
import { RowTable } from "../RowTable";
import { ClusterDialog } from "./ClusterDialog";
import { EditableLabel } from "./EditableLabel";
import { ChangedName, Collision, describeChanges } from "./Name";

/** A row for each cluster, and a column for each requirement of a selector. */
export function MatchGrid({ query, table }: { query: Rows<unknown>; table: MatchTable }): JSX.Element {
  const [opened, setOpened] = useState<ClusterMatch>();
  const { requirements, clusters } = table;
  const judges = table.generator !== "";
  const detailed = opened && clusters.find(({ name, server }) => name === opened.name && server === opened.server);
  const headers = requirements.map(({ text, position, post }) => (
    <SourceLink key={text} at={position}>
      <code>{text}</code>
      {post && " on parameters"}
    </SourceLink>
  ));
  const renderRow = (cluster: ClusterMatch): JSX.Element => (
    <>
      <th scope="row">
        <Verdict matched={judges && !cluster.ignored ? cluster.selected || !!cluster.failed : undefined}>
          <SourceLink at={cluster.position} whole>
            {cluster.name || <i>no name</i>}
          </SourceLink>
        </Verdict>{" "}
        {cluster.failed && <span class="badge badge-error">then fails</span>}
      </th>
      <td>
        <ChangedName name={cluster} /> <Collision name={cluster} />
        {cluster.normalized !== cluster.name && <span class="appset-reason">{describeChanges(cluster)}</span>}
      </td>
      {requirements.slice(0, cluster.cells.length).map((requirement, at) => (
        <td key={at}>
          <Judgement cluster={cluster} requirement={requirement} cell={cluster.cells[at]} />
        </td>
      ))}
      {cluster.cells.length < Math.max(1, requirements.length) && (
        <td class="muted" colSpan={Math.max(1, requirements.length - cluster.cells.length)}>
          {cluster.ignored && <span class="badge badge-warning">ignored</span>}{" "}
          {cluster.reason ?? (judges ? "the selector takes every cluster" : cluster.server)}
        </td>
      )}
      <td class="appset-last">
        {isDroppedLater(cluster, requirements) && !cluster.failed && <span class="small muted">{cluster.reason} </span>}
        <button
          type="button"
          class="button button-small"
          aria-label={`Edit the labels and version of ${cluster.name}`}
          onClick={() => setOpened(cluster)}
        >
          Edit
        </button>
      </td>
    </>
  );
  return (
    <div class="pinned">
      <RowTable
        label="Clusters"
        columns={[
          "Cluster",
          <code key="normalized">nameNormalized</code>,
          ...(headers.length > 0 ? headers : [judges ? "Reason" : "Server"]),
          "Labels",
        ]}
        query={query}
        total={table.total}
        rows={clusters}
        rowClass={(cluster) => cluster.selected && judges && "appset-selected"}
        renderRow={renderRow}
      />
      {detailed && <ClusterDialog cluster={detailed} onClose={() => setOpened(undefined)} />}
    </div>
  );
}

/** It met every requirement, so no cell holds the reason. */
function isDroppedLater({ reason, cells }: ClusterMatch, requirements: readonly Requirement[]): boolean {
  return !!reason && cells.length > 0 && cells.length === requirements.length && cells.every((cell) => cell.matched);
}

function Judgement(props: {
  cluster: ClusterMatch;
  requirement: Requirement;
  cell: Cell | undefined;
}): JSX.Element | null {
  const { cluster, requirement, cell } = props;
  if (!cell) return null;
  const found = <Verdict matched={cell.matched}>{cell.found}</Verdict>;
  return (
    <div class="appset-judgement">
      {requirement.post ? (
        found
      ) : (
        <EditableLabel cluster={cluster} labelKey={requirement.key}>
          {found}
        </EditableLabel>
      )}
      <span class="appset-reason">{cell.reason}</span>
    </div>
  );
}
