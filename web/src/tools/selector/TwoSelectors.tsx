import type { JSX } from "preact";
import type { Comparison, Verdict as Judgement } from "../../engine/types/selector";
import { Table } from "../../ui/Table";
import { Verdict } from "../../ui/Verdict";
import { useOption } from "../../view/context";
import { useQuery } from "../../view/query";
import { Labels } from "./Labels";
import { SelectorField } from "./SelectorField";
import { regions, Venn } from "./Venn";

export function TwoSelectors({ selector }: { selector: string }): JSX.Element {
  const [other, setOther] = useOption("other", "");
  const [pods] = useOption("pods", false);
  const { result, diagnostics, stale, pending } = useQuery("select.compare", {
    selector,
    other,
    yaml: true,
    objects: true,
    pods,
  });
  const otherIsBroken = stale && !diagnostics.some((each) => each.file === "<selector>");
  return (
    <>
      <div class="selector-fields selector-fields-single">
        <SelectorField
          label="Second selector"
          placeholder="Compare with…"
          source="<other-selector>"
          text={other}
          onChange={setOther}
          diagnostics={diagnostics}
        />
      </div>
      <div class={otherIsBroken ? "stack stale" : "stack"} aria-busy={pending}>
        {result && <Proof comparison={result} pods={pods} />}
      </div>
    </>
  );
}

function Proof({ comparison, pods }: { comparison: Comparison; pods: boolean }): JSX.Element {
  const renderRow = (index: number): JSX.Element => {
    const [region, title] = regions[index] ?? regions[0];
    const witness = comparison[region];
    return (
      <>
        <th scope="row">{title}</th>
        {witness ? (
          <>
            <td>
              <Labels labels={witness.labels} />
            </td>
            <Reasons verdicts={witness.first} />
            <Reasons verdicts={witness.second} />
          </>
        ) : (
          <td colSpan={3}>
            <Verdict matched={undefined}>impossible, whatever the labels</Verdict>
          </td>
        )}
      </>
    );
  };
  return (
    <>
      <div class="card selector-relation">
        <div>
          <p class="selector-words" aria-live="polite">
            {comparison.words}
          </p>
          <p class="muted small">This holds for every possible set of labels, not only for the objects here.</p>
        </div>
        {comparison.objects && <Venn comparison={comparison} objects={comparison.objects} pods={pods} />}
      </div>
      <Table
        label="Examples as proof"
        columns={["Selected by", "Example", "The first", "The second"]}
        rowCount={regions.length}
        renderRow={renderRow}
      />
    </>
  );
}

/** Why a selector matches, or only what stops it. */
function Reasons({ verdicts }: { verdicts: Judgement[] }): JSX.Element {
  const failed = verdicts.filter((verdict) => !verdict.matched);
  const reasons = (failed.length > 0 ? failed : verdicts).map((verdict) => verdict.reason);
  return (
    <td class="selector-reason">
      <Verdict matched={failed.length === 0}>{reasons.join("; ") || "it asks for nothing"}</Verdict>
    </td>
  );
}
