import type { JSX } from "preact";
import type { Diagnostic } from "../../engine/types/api";
import type { Outcome, Validation } from "../../engine/types/selector";
import { Empty } from "../../ui/Empty";
import { Icon } from "../../ui/Icon";
import { Table } from "../../ui/Table";
import { Verdict } from "../../ui/Verdict";
import { useTool } from "../../view/context";
import { Problems } from "../../view/Problems";
import { ObjectName } from "./ObjectLink";

interface Props {
  validation: Validation;
  diagnostics: readonly Diagnostic[];
}

/** What the API server would say to each object. */
export function Outcomes({ validation: { objects }, diagnostics }: Props): JSX.Element {
  const { before, store } = useTool();
  if (objects.length === 0) return <Empty title="No objects yet">Paste manifests to check them.</Empty>;
  return (
    <div class="stack selector-outcomes">
      {diagnostics.length > 0 && <Problems problems={diagnostics} />}
      <Table
        label="Objects checked"
        columns={["Object", "Applying it"]}
        rowCount={objects.length}
        renderRow={(index) => objects[index] && <Cells outcome={objects[index]} />}
      />
      <p class="muted small">
        Names, labels, annotations and selectors are checked; containers, ports and admission policies are not.{" "}
        {before
          ? "Each object is checked as a change to its version on the earlier side of the comparison."
          : "Some selectors cannot change once applied. To check an edit, keep the present text as the previous version."}
      </p>
      {!before && (
        <p>
          <button type="button" class="button button-small" onClick={() => store.startCompare()}>
            <Icon name="compare" />
            Keep as the previous version
          </button>
        </p>
      )}
    </div>
  );
}

function Cells({ outcome }: { outcome: Outcome }): JSX.Element {
  return (
    <>
      <th scope="row">
        <ObjectName object={outcome} part="name" />
      </th>
      <td>
        <Verdict matched={!outcome.refusal}>
          {outcome.refusal ? "refused" : "passes"} as {outcome.update ? "an update" : "a new object"}
        </Verdict>
      </td>
    </>
  );
}
