import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Cell, Node, Placement, Placements } from "../../engine/types/selector";
import { Empty } from "../../ui/Empty";
import { type Find, Finder, isFinding, worthFinding } from "../../ui/Finder";
import { Table } from "../../ui/Table";
import { Verdict } from "../../ui/Verdict";
import { count } from "../../workspace/count";
import { Labels } from "./Labels";
import { ObjectLink, ObjectName } from "./ObjectLink";

const mostColumns = 20;

interface Props {
  placements: Placements;
  find: Find;
  onFind(find: Find): void;
  /** Told the first row that the table needs. */
  onScroll(first: number): void;
}

/** The Pod-by-Node grid, and one cell in full. */
export function Nodes({ placements, find, onFind, onScroll }: Props): JSX.Element {
  const { nodes, rows, total, found, offset } = placements;
  const [picked, setPicked] = useState<{ object: number; column: number }>();
  const [nodeSearch, setNodeSearch] = useState("");
  if (nodes.length === 0) {
    return (
      <Empty title="No Nodes yet">
        <p>
          Paste the output of <code>kubectl get nodes -o yaml</code> beside your workloads, to see where each can run.
        </p>
      </Empty>
    );
  }
  const wanted = [...nodes.entries()].filter(([, node]) => textOf(node).includes(nodeSearch.trim().toLowerCase()));
  const columns = wanted.slice(0, mostColumns);
  const renderRow = (index: number): JSX.Element => {
    const row = rows[index - offset];
    if (!row) return <td colSpan={columns.length + 1}>…</td>;
    return (
      <>
        <th scope="row">
          <ObjectName object={row} part="name" />{" "}
          <span class={row.message ? "selector-outcome tone-warning" : "selector-outcome muted"}>{row.words}</span>
        </th>
        {columns.map(([column]) => (
          <NodeCell
            key={column}
            cell={row.cells[column]}
            judged={row.judged}
            picked={picked?.object === row.index && picked.column === column}
            onPick={() => setPicked({ object: row.index, column })}
          />
        ))}
      </>
    );
  };
  const pickedRow = rows.find((row) => row.index === picked?.object);
  return (
    <>
      {(total > worthFinding || isFinding(find)) && (
        <Finder
          noun="workloads"
          find={find}
          onFind={onFind}
          outcomes={{ matched: "Placed", unmatched: "Pending" }}
          found={found}
        />
      )}
      {(nodes.length > worthFinding || nodeSearch) && (
        <Finder
          noun="Nodes"
          find={{ search: nodeSearch }}
          onFind={({ search }) => setNodeSearch(search)}
          found={wanted.length}
        />
      )}
      <div class="selector-grid selector-nodes">
        <Table
          label="Pods by Node"
          columns={["Pods", ...columns.map(([column, node]) => <NodeName key={column} node={node} />)]}
          rowCount={found}
          onRange={onScroll}
          renderRow={renderRow}
        />
      </div>
      {picked && pickedRow && (
        <Checks row={pickedRow} node={nodes[picked.column]} cell={pickedRow.cells[picked.column]} />
      )}
      <p class="muted small">
        {wanted.length > mostColumns && `Only the first ${mostColumns} of ${count(wanted.length, "Node")} are shown. `}
        Choose a cell to see each rule. Resources, host ports and volumes are not judged.
      </p>
    </>
  );
}

function textOf({ name, labels, taints }: Node): string {
  return [name, ...Object.entries(labels).map((pair) => pair.join("=")), ...taints].join(" ").toLowerCase();
}

function NodeName({ node }: { node: Node }): JSX.Element {
  return (
    <>
      <ObjectLink object={node} part="labels">
        {node.name}
      </ObjectLink>{" "}
      {node.taints.length > 0 && (
        <span class="badge badge-warning" title={node.taints.join(", ")}>
          {count(node.taints.length, "taint")}
        </span>
      )}
    </>
  );
}

interface CellProps {
  cell: Cell | undefined;
  judged: string | undefined;
  picked: boolean;
  onPick(): void;
}

function NodeCell({ cell, judged, picked, onPick }: CellProps): JSX.Element {
  if (!cell) return <td />;
  return (
    <td class={cell.fits ? "selector-yes" : "selector-no"}>
      <button type="button" class="selector-cell" aria-pressed={picked} onClick={onPick}>
        {cell.placed > 0 && <span class="badge badge-accent">{count(cell.placed, "Pod")} here</span>}{" "}
        <Verdict matched={cell.fits}>
          {judged && cell.placed > 0 && `for ${judged}, `}
          {cell.reason}
        </Verdict>
      </button>
    </td>
  );
}

function Checks({
  row,
  node,
  cell,
}: {
  row: Placement;
  node: Node | undefined;
  cell: Cell | undefined;
}): JSX.Element | null {
  if (!node || !cell) return null;
  return (
    <section class="card selector-detail" aria-label="The chosen cell" aria-live="polite">
      <p class="selector-words">
        <Verdict matched={cell.fits}>
          <strong>{node.name}</strong> {cell.fits ? "takes" : "does not take"}{" "}
          {row.template && `${row.judged ?? "a Pod"} of `}
          <strong>
            {row.kind} {row.name}
          </strong>
        </Verdict>
      </p>
      <Labels labels={node.labels} />
      <ul>
        {cell.checks.map(({ rule, passed, preferred, reason, field }, index) => (
          <li key={index}>
            <Verdict matched={preferred && !passed ? undefined : passed}>
              <ObjectLink object={row} part="field" field={field}>
                {preferred ? `preferred ${rule}` : rule}
              </ObjectLink>
              : {reason}
            </Verdict>
          </li>
        ))}
      </ul>
      {row.message && (
        <p class="small">
          The scheduler says: <code>{row.message}</code>
        </p>
      )}
    </section>
  );
}
