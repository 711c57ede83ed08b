import type { ComponentChildren, JSX } from "preact";
import { useContext } from "preact/hooks";
import type { Result, Row } from "../../engine/types/selector";
import { OutdatedContext } from "../../ui/CopyButton";
import { Empty } from "../../ui/Empty";
import { type Find, Finder, worthFinding } from "../../ui/Finder";
import { LabelEditor } from "../../ui/LabelEditor";
import { Table } from "../../ui/Table";
import { Verdict } from "../../ui/Verdict";
import { useInputs, useOption, useStore } from "../../view/context";
import { Labels } from "./Labels";
import { ObjectLink, ObjectName } from "./ObjectLink";

const outcomes = { matched: "Selected", unmatched: "Not selected" };

interface Props {
  result: Result;
  find: Find;
  onFind(find: Find): void;
  /** Told the first row that the table needs. */
  onScroll(first: number): void;
}

/** The object-by-requirement table. */
export function Matches({ result, find, onFind, onScroll }: Props): JSX.Element {
  const [pods, setPods] = useOption("pods", false);
  const isLong = result.total > worthFinding || find.search !== "" || find.only === "unmatched";
  const rowAt = (index: number): Row | undefined => result.rows[index - result.offset];
  const columns = result.requirements.map((requirement, index) => <code key={index}>{requirement}</code>);
  return (
    <>
      <p class="selector-words">{result.selector.words}</p>
      <div class="row selector-switches small">
        {isLong ? (
          <Finder noun="objects" find={find} onFind={onFind} outcomes={outcomes} found={result.found} />
        ) : (
          <label class="check">
            <input
              type="checkbox"
              checked={!!find.only}
              onChange={() => onFind({ ...find, only: find.only ? undefined : "matched" })}
            />
            Only the selected
          </label>
        )}
        <label class="check">
          <input type="checkbox" checked={pods} onChange={() => setPods(!pods || undefined)} />
          Judge Pods and Pod templates, as a Service does
        </label>
      </div>
      {result.total === 0 ? (
        <Empty
          title={
            result.selector.form === "nodeSelectorTerms" ? "No Nodes" : pods ? "No Pods or workloads" : "No objects yet"
          }
        >
          <p>
            Paste manifests, or the output of <code>kubectl get -o yaml</code>. They stay in this tab.
          </p>
        </Empty>
      ) : (
        <Table
          label="Objects by requirement"
          columns={["Object", ...(columns.length > 0 ? columns : ["Labels"])]}
          rowCount={result.found}
          onRange={onScroll}
          rowClass={(index) => (rowAt(index)?.matched ? "selector-matched" : undefined)}
          renderRow={(index) => <Cells row={rowAt(index)} result={result} pods={pods} />}
        />
      )}
    </>
  );
}

function Cells({ row, result, pods }: { row: Row | undefined; result: Result; pods: boolean }): JSX.Element {
  const relabel = useRelabel(pods);
  if (!row) return <td colSpan={Math.max(result.requirements.length, 1) + 1}>…</td>;
  const part = pods ? "podLabels" : "labels";
  const editable = (key: string, shown: ComponentChildren): JSX.Element => (
    <LabelEditor
      key={`${row.index} ${key}`}
      owner={row.name}
      labels={row.labels}
      labelKey={key}
      onChange={(value) => relabel(row, key, value)}
    >
      {shown}
    </LabelEditor>
  );
  return (
    <>
      <th scope="row">
        <span class="selector-dot" role="img" aria-label={row.matched ? "selected:" : "not selected:"} />
        <ObjectName object={row} part={part} />
      </th>
      {row.verdicts?.map((verdict, index) => {
        const label = result.selector.requirements[index]?.key;
        const reason = (
          <Verdict matched={verdict.matched}>
            <ObjectLink object={row} part={label ? part : "name"} label={label}>
              {verdict.reason}
            </ObjectLink>
          </Verdict>
        );
        return (
          <td key={index} class="selector-reason">
            {label ? editable(label, reason) : reason}
          </td>
        );
      }) ?? (
        <td>
          <Labels labels={row.labels} wrap={editable} />
        </td>
      )}
    </>
  );
}

/** Returns what sets a label in an object's text, or without a value removes it, and answers with why it could not. */
function useRelabel(pods: boolean): (row: Row, key: string, value?: string) => Promise<string | undefined> {
  const store = useStore();
  const inputs = useInputs();
  const outdated = useContext(OutdatedContext); // a row's index may then be another object's
  return async ({ index, name }, key, value) => {
    if (outdated) return "The table is out of date. Fix the error first, or try again.";
    const change = { index, pods, key, value, remove: value === undefined };
    const { result, diagnostics } = await inputs.run("select.label", change);
    if (!result) return [diagnostics[0]?.message, diagnostics[0]?.hint].filter(Boolean).join(". ");
    const isMade = result.edits.length === 0 || (await store.edit(`editing ${key} of ${name}`, result.edits, inputs));
    return isMade ? undefined : store.notice.peek()?.text;
  };
}
