import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ClusterCoverage, Delivery } from "../../../engine/types/appset";
import { Table } from "../../../ui/Table";
import { Verdict } from "../../../ui/Verdict";
import { useTool } from "../../../view/context";
import { useQuery } from "../../../view/query";
import { SourceLink } from "../../../view/SourceLink";
import { count } from "../../../workspace/count";
import { Pane } from "../Pane";
import { isBroken, useRows } from "../queries";
import { RowChoice, RowFinder, RowTable } from "../RowTable";
import { useScope } from "../scope";
import { Assumptions } from "../settings/Assumptions";
import { Needs } from "./Needs";

/** Past this many ApplicationSets, their names stand upright so that more columns fit. */
const levelHeaders = 6;

/** What each cluster gets from each ApplicationSet. */
export function CoverageTab(): JSX.Element {
  const { settings, result } = useScope();
  const [chosen, setChosen] = useState<string>();
  const query = useRows("appset.coverage", settings);
  const { sets = [], total = 0, clusters = [] } = query.result ?? {};
  const inView = chosen === undefined ? clusters[0] : clusters.find(({ name }) => name === chosen);
  const apart = useQuery("appset.coverage", chosen && !inView ? { ...settings, cluster: chosen } : undefined, isBroken);
  const cluster = inView ?? apart.result?.clusters[0] ?? clusters[0];
  return (
    <Pane query={query}>
      {result.needs && <Needs needs={result.needs} />}
      <RowFinder
        noun="clusters"
        query={query}
        outcomes={{ matched: "Gets some", unmatched: "Gets none", failed: "Failed" }}
      />
      <div class={`appset-master pinned appset-coverage ${sets.length > levelHeaders ? "appset-upright" : ""}`}>
        <RowTable
          label="Clusters by ApplicationSet"
          columns={["Cluster", ...sets.map((id) => <SetName key={id} id={id} />)]}
          query={query}
          total={total}
          rows={clusters}
          rowClass={({ name }) => name === cluster?.name && "appset-chosen"}
          renderRow={({ name, cells }) => (
            <>
              <RowChoice chosen={name === cluster?.name} onChoose={() => setChosen(name)}>
                {name || "no name"}
              </RowChoice>
              {cells.map(({ applications, reason }, at) => (
                <td key={at} title={reason ?? applications.slice(0, shownNames).join(", ")}>
                  <Verdict matched={applications.length > 0 || undefined}>
                    {applications.length || <span class="visually-hidden">none</span>}
                  </Verdict>
                </td>
              ))}
            </>
          )}
        />
      </div>
      {cluster && <Deliveries cluster={cluster} sets={sets} />}
      <Assumptions />
    </Pane>
  );
}

function SetName({ id }: { id: string }): JSX.Element {
  const set = useScope().result.sets.find((each) => each.id === id);
  return (
    <span class="appset-set-name">
      <SourceLink at={set?.position}>{id}</SourceLink> {set?.failed && <span class="badge badge-error">fails</span>}
    </span>
  );
}

function Deliveries({ cluster, sets }: { cluster: ClusterCoverage; sets: readonly string[] }): JSX.Element {
  const total = cluster.cells.reduce((sum, { applications }) => sum + applications.length, 0);
  return (
    <>
      <h2>
        <SourceLink at={cluster.position} whole>
          {cluster.name || "no name"}
        </SourceLink>{" "}
        gets {count(total, "Application")}
      </h2>
      <Table
        label={`What ${cluster.name} gets`}
        columns={["ApplicationSet", "Applications, or why there is none"]}
        rowCount={sets.length}
        renderRow={(index) => {
          const [set = "", delivery] = [sets[index], cluster.cells[index]];
          return (
            <>
              <th scope="row">
                <SetName id={set} />
              </th>
              <td>{delivery && <Delivered delivery={delivery} set={set} cluster={cluster.name} />}</td>
            </>
          );
        }}
      />
    </>
  );
}

const shownNames = 5;

function Delivered({ delivery, set, cluster }: { delivery: Delivery; set: string; cluster: string }): JSX.Element {
  const { setTab } = useTool();
  const { setFocus } = useScope();
  const { applications, reason } = delivery;
  if (applications.length === 0) return <Verdict matched={undefined}>{reason}</Verdict>;
  const open = (): void => {
    setFocus({ set, cluster });
    setTab("applications");
  };
  return (
    <Verdict matched>
      <button type="button" class="source-link" onClick={open}>
        {applications.slice(0, shownNames).join(", ")}
        {applications.length > shownNames && ` and ${applications.length - shownNames} more`}
      </button>
    </Verdict>
  );
}
