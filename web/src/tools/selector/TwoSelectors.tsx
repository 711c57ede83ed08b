import type { JSX } from "preact";
import type { Comparison, Verdict as Judgement, Relation } from "../../engine/types/selector";
import { Table } from "../../ui/Table";
import { Verdict } from "../../ui/Verdict";
import { useOption } from "../../view/context";
import { useQuery } from "../../view/query";
import { Labels } from "./Labels";
import { SelectorField } from "./SelectorField";

export function TwoSelectors({ selector }: { selector: string }): JSX.Element {
  const [other, setOther] = useOption("other", "");
  const { result, diagnostics, stale, pending } = useQuery("select.compare", { selector, other, yaml: true });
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
        {result && <Proof comparison={result} />}
      </div>
    </>
  );
}

const regions = [
  ["both", "Both"],
  ["onlyFirst", "Only the first"],
  ["onlySecond", "Only the second"],
] as const;

function Proof({ comparison }: { comparison: Comparison }): JSX.Element {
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
        <Venn relation={comparison.relation} />
        <div>
          <p class="selector-words" aria-live="polite">
            {comparison.words}
          </p>
          <p class="muted small">This holds for every possible set of labels, not only for the objects here.</p>
        </div>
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
    <td>
      <Verdict matched={failed.length === 0}>{reasons.join("; ") || "it asks for nothing"}</Verdict>
    </td>
  );
}

type Circle = [centre: number, radius: number, number: number];

const circles: Record<Relation, { first: Circle; second: Circle }> = {
  equal: { first: [65, 31, 57], second: [65, 34, 73] },
  disjoint: { first: [32, 29, 32], second: [98, 29, 98] },
  overlapping: { first: [46, 32, 33], second: [84, 32, 97] },
  inside: { first: [54, 18, 54], second: [65, 34, 86] },
  contains: { first: [65, 34, 44], second: [76, 18, 76] },
};

function Venn({ relation }: { relation: Relation }): JSX.Element {
  return (
    <svg class="selector-venn" viewBox="0 0 130 72" aria-hidden="true">
      {Object.values(circles[relation]).map(([centre, radius, number], index) => (
        <g key={index}>
          <circle cx={centre} cy={36} r={radius} />
          <text x={number} y={41}>
            {index + 1}
          </text>
        </g>
      ))}
    </svg>
  );
}
