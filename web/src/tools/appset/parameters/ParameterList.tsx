import type { JSX } from "preact";
import type { Parameter, ParameterSet } from "../../../engine/types/appset";
import { DataTable } from "../../../ui/DataTable";
import { SourceLink } from "../../../view/SourceLink";
import { useScope } from "../scope";

/** A generator's number and kind, which leads to its text. */
export function GeneratorLink({ set, id }: { set: string; id: string }): JSX.Element {
  const { sets } = useScope().result;
  const generator = sets.find((each) => each.id === set)?.generators.find((each) => each.id === id);
  return (
    <SourceLink at={generator?.position}>
      {id} {generator?.kind}
    </SourceLink>
  );
}

/** One parameter set: what a template writes to get each value, and in a matrix or merge which child supplied it. */
export function ParameterList({ row }: { row: ParameterSet }): JSX.Element {
  const { set } = row;
  // What a merge overrode is what one comes to see, so it goes first.
  const parameters = row.parameters.toSorted((a, b) => Number(!a.overrides) - Number(!b.overrides));
  const isJoined = parameters.some(({ from }) => from);
  const cells = (parameter: Parameter): JSX.Element => (
    <>
      <th scope="row" class="appset-value">
        {parameter.expression ?? parameter.name}
        {!parameter.expression && <span class="appset-reason">no template can read it</span>}
      </th>
      <td>
        <span class="appset-value">{parameter.value === "" ? <i class="muted">empty</i> : parameter.value}</span>{" "}
        {parameter.type !== "string" && <span class="badge">{parameter.type}</span>}
        {parameter.overrides?.map(({ generator, value }, at) => (
          <span key={at} class="appset-reason">
            over <s class="appset-value">{value}</s> from {generator}
          </span>
        ))}
      </td>
      {isJoined && (
        <td class="appset-place">
          {parameter.from && <GeneratorLink set={set} id={parameter.from} />}{" "}
          {parameter.leaked && <span class="badge badge-warning">leaked from another row</span>}
        </td>
      )}
    </>
  );
  return (
    <DataTable
      noun="parameters"
      label={`Parameters of ${row.label}`}
      columns={["Parameter", "Value", ...(isJoined ? ["Supplied by"] : [])]}
      rows={parameters}
      textOf={({ name, value }) => `${name} ${value}`}
      renderRow={cells}
    />
  );
}
