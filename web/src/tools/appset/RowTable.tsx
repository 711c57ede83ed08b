import type { ComponentChildren, JSX } from "preact";
import { useRef } from "preact/hooks";
import { Finder, type Outcome, worthFinding } from "../../ui/Finder";
import { Table } from "../../ui/Table";
import type { Rows } from "./queries";

interface Props<Row> {
  label: string;
  columns: readonly ComponentChildren[];
  query: Rows<unknown>;
  total: number;
  /** Those that the query answered with. */
  rows: readonly Row[];
  renderRow(row: Row, index: number): ComponentChildren;
  rowClass?(row: Row, index: number): string | false;
}

/** A Table whose rows come from the engine as they scroll into view. */
export function RowTable<Row>({ label, columns, query, total, rows, renderRow, rowClass }: Props<Row>): JSX.Element {
  return (
    <Table
      label={label}
      columns={columns}
      rowCount={total}
      onRange={query.onRange}
      rowClass={(index) => {
        const row = rows[index - query.offset];
        return (row && rowClass?.(row, index)) || undefined;
      }}
      renderRow={(index) => {
        const row = rows[index - query.offset];
        return row ? renderRow(row, index) : <td colSpan={columns.length}>…</td>;
      }}
    />
  );
}

/** The header cell of a row that can be chosen, to show its details under the table. */
export function RowChoice(props: { chosen: boolean; onChoose(): void; children: ComponentChildren }): JSX.Element {
  return (
    <th scope="row" class="appset-choice-cell">
      <button type="button" class="appset-choice" aria-current={props.chosen} onClick={props.onChoose}>
        {props.children}
      </button>
    </th>
  );
}

/** The search box and filter of a RowTable, once it is long. */
export function RowFinder(props: {
  noun: string;
  query: Rows<{ total: number }>;
  outcomes: Partial<Record<Outcome, string>>;
}): JSX.Element | null {
  const { find, onFind, result } = props.query;
  const wasLong = useRef(false);
  wasLong.current ||= (result?.total ?? 0) > worthFinding;
  return wasLong.current ? (
    <Finder noun={props.noun} outcomes={props.outcomes} find={find} onFind={onFind} found={result?.total} />
  ) : null;
}
