import type { JSX } from "preact";
import type { Name } from "../../../engine/types/appset";
import { Table } from "../../../ui/Table";
import { useOption } from "../../../view/context";
import { useQuery } from "../../../view/query";
import { Pane } from "../Pane";
import { ChangedName, Collision, describeChanges } from "./Name";

const samples = "my_cluster\nProd EU (Frankfurt)\narn:aws:eks:eu-west-1:111122223333:cluster/shop";

/** Normalizes names that are typed, with no Secret needed. */
export function NamesTab(): JSX.Element {
  const [typed, setTyped] = useOption("names", samples);
  const query = useQuery("appset.names", { names: typed.split("\n").filter((line) => line !== "") });
  const names = query.result?.names ?? [];
  return (
    <Pane query={query}>
      <label class="field">
        Cluster names, one on each line
        <textarea
          class="input mono appset-names"
          rows={4}
          spellcheck={false}
          autocapitalize="off"
          value={typed}
          onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        />
      </label>
      {names.length > 0 && (
        <Table
          label="Normalized names"
          columns={["Name", <code key="normalized">nameNormalized</code>, "What changed"]}
          rowCount={names.length}
          renderRow={(index) => names[index] && <NameCells name={names[index]} />}
        />
      )}
    </Pane>
  );
}

function NameCells({ name }: { name: Name }): JSX.Element {
  return (
    <>
      <th scope="row" class="appset-value">
        {name.name}
      </th>
      <td class="appset-value">
        <ChangedName name={name} /> <Collision name={name} />
      </td>
      <td class="muted">{describeChanges(name)}</td>
    </>
  );
}
