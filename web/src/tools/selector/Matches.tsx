import type { JSX } from "preact";
import type { Result, Row } from "../../engine/types/selector";
import { Empty } from "../../ui/Empty";
import { Table } from "../../ui/Table";
import { Verdict } from "../../ui/Verdict";
import { useOption } from "../../view/context";
import { Labels } from "./Labels";
import { ObjectLink, ObjectName } from "./ObjectLink";

/** The object-by-requirement table. `onScroll` is told the first row that it needs. */
export function Matches({ result, onScroll }: { result: Result; onScroll(first: number): void }): JSX.Element {
  const [pods, setPods] = useOption("pods", false);
  const [onlyMatching, setOnlyMatching] = useOption("onlyMatching", false);
  const rowCount = onlyMatching ? result.matched : result.total;
  const rowAt = (index: number): Row | undefined => result.rows[index - result.offset];
  const columns = result.requirements.map((requirement, index) => <code key={index}>{requirement}</code>);
  return (
    <>
      <p class="selector-words">{result.selector.words}</p>
      <div class="row selector-switches small">
        <label class="check">
          <input type="checkbox" checked={onlyMatching} onChange={() => setOnlyMatching(!onlyMatching || undefined)} />
          Only the selected
        </label>
        <label class="check">
          <input type="checkbox" checked={pods} onChange={() => setPods(!pods || undefined)} />
          Judge Pods and Pod templates, as a Service does
        </label>
      </div>
      {result.total === 0 ? (
        <Empty title={pods ? "No Pods or workloads" : "No objects yet"}>
          <p>
            Paste manifests, or the output of <code>kubectl get -o yaml</code>. They stay in this tab.
          </p>
        </Empty>
      ) : (
        <Table
          label="Objects by requirement"
          columns={["Object", ...(columns.length > 0 ? columns : ["Labels"])]}
          rowCount={rowCount}
          onRange={onScroll}
          rowClass={(index) => (rowAt(index)?.matched ? "selector-matched" : undefined)}
          renderRow={(index) => <Cells row={rowAt(index)} result={result} pods={pods} />}
        />
      )}
    </>
  );
}

function Cells({ row, result, pods }: { row: Row | undefined; result: Result; pods: boolean }): JSX.Element {
  if (!row) return <td colSpan={Math.max(result.requirements.length, 1) + 1}>…</td>;
  const part = pods ? "podLabels" : "labels";
  return (
    <>
      <th scope="row">
        <span class="selector-dot" role="img" aria-label={row.matched ? "selected:" : "not selected:"} />
        <ObjectName object={row} part={part} />
      </th>
      {row.verdicts?.map((verdict, index) => {
        const label = result.selector.requirements[index]?.key;
        return (
          <td key={index} class="selector-reason">
            <Verdict matched={verdict.matched}>
              <ObjectLink object={row} part={label ? part : "name"} label={label}>
                {verdict.reason}
              </ObjectLink>
            </Verdict>
          </td>
        );
      }) ?? (
        <td>
          <Labels labels={row.labels} />
        </td>
      )}
    </>
  );
}
