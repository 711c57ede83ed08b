import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Connection, Endpoint, Reachability, ReachOptions } from "../../engine/types/selector";
import { Empty } from "../../ui/Empty";
import { Table } from "../../ui/Table";
import { Verdict } from "../../ui/Verdict";
import { optionOf, useOption, useTool } from "../../view/context";
import { Problems } from "../../view/Problems";
import type { Query } from "../../view/query";
import type { Options } from "../../workspace/workspace";
import { PairDetail, Policies } from "./Policies";

/** Sources, and destinations, that a grid can show and still be read. */
const mostInGrid = 40;

export function reachRequest(options: Options): ReachOptions {
  const text = (name: string): string => optionOf(options, name, "").trim();
  return { from: text("from"), to: text("to"), port: text("port"), limit: mostInGrid };
}

type Route = { from: string; to: string };

/** Who can reach whom: a grid, one connection in full, and the policies in words. */
export function Reach({ query: { result, diagnostics, stale } }: { query: Query<Reachability> }): JSX.Element {
  const { options, setOptions } = useTool();
  const [port, setPort] = useOption("port", "");
  const [picked, setPicked] = useState<Route>();
  const { from = "", to = "" } = reachRequest(options);
  if (result?.endpoints.length === 1 && result.policies.length === 0) {
    return (
      <Empty title="No Pods or policies here">Paste NetworkPolicies with the workloads that they are about.</Empty>
    );
  }
  const isThere = (id: string): boolean => !!result?.endpoints.some((each) => each.id === id);
  const route = [{ from, to }, picked].find((each) => each && isThere(each.from) && isThere(each.to));
  const choose = (changes: Options): void => {
    setPicked(undefined);
    setOptions(changes);
  };
  return (
    <>
      <div class="selector-route">
        <EndpointField label="From" value={from} all={result?.endpoints} onChange={(from) => choose({ from })} />
        <EndpointField label="To" value={to} all={result?.endpoints} onChange={(to) => choose({ to })} />
        <label class="field">
          Port
          <input
            class="input"
            value={port}
            placeholder="Any, or 80, 53/UDP"
            spellcheck={false}
            autocapitalize="off"
            onInput={({ currentTarget }) => setPort(currentTarget.value || undefined)}
          />
        </label>
      </div>
      {result && (
        <div class={stale ? "stack stale" : "stack"}>
          <Grid reach={result} route={route} onPick={setPicked} />
          {route ? (
            <PairDetail {...route} port={port.trim()} />
          ) : (
            <p class="muted small">
              {result.cut && `Only the first ${mostInGrid} are shown: choose a namespace or a workload above. `}
              Choose a cell to see each rule's verdict.
            </p>
          )}
        </div>
      )}
      {diagnostics.length > 0 && <Problems problems={diagnostics} />}
      {result && <Policies policies={result.policies} />}
    </>
  );
}

interface FieldProps {
  label: string;
  value: string;
  all: Endpoint[] | undefined;
  onChange(value: string | undefined): void;
}

function EndpointField({ label, value, all = [], onChange }: FieldProps): JSX.Element {
  const namespaces = [...new Set(all.flatMap((each) => each.namespace ?? []))];
  const choices = new Map([
    ["", "Everything"],
    ...(namespaces.length > 1 ? namespaces : []).map((name) => [`${name}/*`, `All in ${name}`] as const),
    ...all.map(({ id, name }) => [id, name] as const),
  ]);
  if (!choices.has(value)) choices.set(value, value);
  return (
    <label class="field">
      {label}
      <select class="input" value={value} onChange={({ currentTarget }) => onChange(currentTarget.value || undefined)}>
        {[...choices].map(([id, name]) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}

interface GridProps {
  reach: Reachability;
  route: Route | undefined;
  onPick(route: Route): void;
}

function Grid({
  reach: { endpoints, sources, destinations, grid, connections },
  route,
  onPick,
}: GridProps): JSX.Element {
  const columns = destinations.flatMap((index) => endpoints[index] ?? []);
  const renderRow = (row: number): JSX.Element | undefined => {
    const from = endpoints[sources[row] ?? -1];
    return (
      from && (
        <>
          <th scope="row">
            <EndpointName endpoint={from} />
          </th>
          {columns.map((to, column) => (
            <ReachCell
              key={column}
              name={`${from.name} to ${to.name}`}
              connection={connections[grid[row]?.[column] ?? -1]}
              picked={route?.from === from.id && route.to === to.id}
              onPick={() => onPick({ from: from.id, to: to.id })}
            />
          ))}
        </>
      )
    );
  };
  return (
    <div class="selector-grid selector-reach">
      <Table
        label="Connections"
        columns={["From ↓ to →", ...columns.map((to, column) => <EndpointName key={column} endpoint={to} />)]}
        rowCount={sources.length}
        renderRow={renderRow}
      />
    </div>
  );
}

function EndpointName({ endpoint: { name, namespace } }: { endpoint: Endpoint }): JSX.Element {
  const prefix = namespace && name.startsWith(`${namespace}/`) ? `${namespace}/` : "";
  return (
    <>
      {prefix && <span class="selector-prefix">{prefix}</span>}
      {name.slice(prefix.length)}
    </>
  );
}

interface CellProps {
  name: string;
  connection: Connection | undefined;
  picked: boolean;
  onPick(): void;
}

function ReachCell({ name, connection, picked, onPick }: CellProps): JSX.Element {
  if (!connection) return <td />;
  const { allowed, ports, reason } = connection;
  return (
    <td class={allowed ? "selector-yes" : "selector-no"}>
      <button type="button" class="selector-cell" aria-pressed={picked} title={reason} onClick={onPick}>
        <span class="visually-hidden">{name}: </span>
        <Verdict matched={allowed}>{allowed ? ports : "blocked"}</Verdict>
      </button>
    </td>
  );
}
