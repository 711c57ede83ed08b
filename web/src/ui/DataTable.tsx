import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { Finder, findAll, isFinding, type Outcome, worthFinding } from "./Finder";
import { Table } from "./Table";

interface Props<Row> {
  label: string;
  /** What the rows are, in the plural. */
  noun: string;
  columns: readonly ComponentChildren[];
  rows: readonly Row[];
  /** What a search looks in. */
  textOf(row: Row): string;
  filter?: { outcomes: Partial<Record<Outcome, string>>; outcomeOf(row: Row): Outcome };
  /** The `th` and `td` cells of one row. */
  renderRow(row: Row): ComponentChildren;
  rowClass?(row: Row): string | false;
}

/** A Table of rows that are all available. A long one gets a search box and a filter. */
export function DataTable<Row>(props: Props<Row>): JSX.Element {
  const { label, noun, columns, rows, textOf, filter, renderRow, rowClass } = props;
  const [find, setFind] = useState(findAll);
  const wanted = find.search.trim().toLowerCase();
  const isWanted = (row: Row): boolean =>
    textOf(row).toLowerCase().includes(wanted) && (!find.only || filter?.outcomeOf(row) === find.only);
  const found = isFinding(find) ? rows.filter(isWanted) : rows;
  return (
    <>
      {(rows.length > worthFinding || isFinding(find)) && (
        <Finder noun={noun} find={find} onFind={setFind} outcomes={filter?.outcomes} found={found.length} />
      )}
      <Table
        label={label}
        columns={columns}
        rowCount={found.length}
        renderRow={(index) => renderRow(found[index] as Row)}
        rowClass={(index) => rowClass?.(found[index] as Row) || undefined}
      />
    </>
  );
}
