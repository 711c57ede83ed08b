import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Completions, Hover } from "../../editor/assistance";
import type { Diagnostic } from "../../engine/types/api";
import type {
  Filter,
  GraphResult,
  Placements,
  Reachability,
  Options as Request,
  Result,
  Validation,
} from "../../engine/types/selector";
import { type Find, findAll } from "../../ui/Finder";
import { optionOf, useOption, useTool } from "../../view/context";
import { type Query, useQuery } from "../../view/query";
import { Results } from "../../view/Results";
import type { Assist } from "../../view/tool";
import { count } from "../../workspace/count";
import type { Diagnose } from "../../workspace/findings";
import type { Options } from "../../workspace/workspace";
import { Forms } from "./Forms";
import { Graph, partsOf } from "./Graph";
import { Matches } from "./Matches";
import { Nodes } from "./Nodes";
import { Outcomes } from "./Outcomes";
import { Reach, reachRequest } from "./Reach";
import { isTyped, SelectorField } from "./SelectorField";
import { TwoSelectors } from "./TwoSelectors";

/** Rows are fetched two pages at a time, which covers whatever the table draws. */
const page = 64;

/** How far above the cursor to look for the keys that it is under. */
const linesOfContext = 200;

/** The rows of a table that are wanted from the engine. */
interface Rows {
  search: string;
  only: Filter | undefined;
  offset: number;
  limit: number;
}

function rowsOf({ search, only }: Find, offset: number): Rows {
  return { search, only: only === "failed" ? undefined : only, offset, limit: 2 * page };
}

/** A table's search, filter and place, as the props of its view and as the rows to ask for. */
function useRows(): [{ find: Find; onFind(find: Find): void; onScroll(first: number): void }, Rows] {
  const [find, onFind] = useState(findAll);
  const [offset, setOffset] = useState(0);
  return [{ find, onFind, onScroll: (row) => setOffset(row - (row % page)) }, rowsOf(find, offset)];
}

function requestOf(options: Options, rows: Rows): Request {
  return {
    selector: optionOf(options, "selector", ""),
    fieldSelector: optionOf(options, "fieldSelector", ""),
    pods: optionOf(options, "pods", false),
    all: !optionOf(options, "onlyMatching", false),
    yaml: true,
    explain: true,
    ...rows,
  };
}

export const diagnose: Diagnose = async ({ run }, options, signal) => {
  const [selected, graph, placed, validated] = await Promise.all([
    run("select", requestOf(options, rowsOf(findAll, 0)), { signal }),
    run("select.graph", {}, { signal }),
    run("select.nodes", { limit: 1 }, { signal }),
    run("validate", {}, { signal }),
  ]);
  const pending = placed.diagnostics.filter(({ code }) => code === "unschedulable" || code === "limit-exceeded"); // validation says the rest
  return [...selected.diagnostics.filter(isAboutFiles), ...graph.diagnostics, ...pending, ...validated.diagnostics];
};

export const complete: Assist<Completions> = async ({ files, run }, { file, line, column }) => {
  const lines = (files.find(({ name }) => name === file)?.text ?? "").split(/\r?\n/, line).slice(-linesOfContext);
  const before = [...lines.slice(0, -1), [...(lines.at(-1) ?? "")].slice(0, column - 1).join("")].join("\n");
  const { result } = await run("select.complete", { before, manifest: true }, { priority: "urgent" });
  const items = result?.candidates.map((each) => ({ label: each.text, detail: count(each.count, "object") }));
  return result && items?.length ? { from: column - result.typed.length, items } : null;
};

export const hover: Assist<Hover> = async ({ run }, { file, line, column }) => {
  const { result } = await run("select.hover", { file, line }, { priority: "urgent" });
  if (!result) return null;
  const rows = result.selects
    .slice(0, 8)
    .map(({ kind, name, template }) => ({ name: template ? `Pods of ${kind}` : kind, value: name }));
  const title = `Selects ${result.words}: ${result.count === 0 ? "none" : result.count.toLocaleString("en")} here`;
  return { column, endColumn: column + 1, title, rows, more: result.count - rows.length };
};

export function View(): JSX.Element {
  const { options, tab } = useTool();
  const [selector, setSelector] = useOption("selector", "");
  const [fieldSelector, setFieldSelector] = useOption("fieldSelector", "");
  const [pods] = useOption("pods", false);
  const [onlyMatching, setOnlyMatching] = useOption("onlyMatching", false);
  const [matchTable, matchRows] = useRows();
  const [nodeTable, nodeRows] = useRows();
  const selected = useQuery("select", requestOf(options, matchRows));
  const graph = useQuery("select.graph", {});
  const validated = useQuery("validate", {});
  const reach = useQuery("select.reach", tab === "network" ? reachRequest(options) : undefined);
  const placed = useQuery("select.nodes", tab === "nodes" ? nodeRows : { limit: 1 });

  const byTab: Record<string, [Query<unknown>, string | undefined]> = {
    graph: [graph, graph.result && graphSummary(graph.result)],
    network: [{ ...reach, stale: false }, reach.result && reachSummary(reach.result)], // its fields must stay usable
    nodes: [placed, placed.result && nodesSummary(placed.result)],
    validation: [validated, validated.result && validationSummary(validated.result)],
  };
  const [shown, summary] = new Map(Object.entries(byTab)).get(tab ?? "") ?? [
    selected,
    selected.result && matchSummary(selected.result, pods),
  ];
  const doubtful = graph.result && selectorsOf(graph.result).filter((each) => each.warnings).length;
  // "Only the selected" is saved with the work, and the rest of a search is not.
  const find: Find = onlyMatching ? { ...matchTable.find, only: "matched" } : matchTable.find;
  const onFind = ({ search, only }: Find): void => {
    if ((only === "matched") !== onlyMatching) setOnlyMatching(only === "matched" || undefined);
    matchTable.onFind({ search, only: only === "matched" ? undefined : only });
  };
  return (
    <Results
      query={{ ...shown, pending: [selected, graph, validated, reach, placed].some((each) => each.pending) }}
      summary={summary ?? "Selectors"}
      controls={
        <div class="selector-fields">
          <SelectorField
            label="Label selector"
            placeholder="Such as env=prod,tier!=db, or YAML"
            source="<selector>"
            text={selector}
            onChange={setSelector}
            diagnostics={selected.diagnostics}
          />
          <SelectorField
            label="Field selector"
            placeholder="Such as metadata.name=web"
            source="<field-selector>"
            text={fieldSelector}
            onChange={setFieldSelector}
            diagnostics={selected.diagnostics}
          />
        </div>
      }
      tabs={[
        {
          id: "matches",
          label: "Matches",
          count: selected.result?.matched,
          render: () =>
            selected.result && <Matches result={selected.result} {...matchTable} find={find} onFind={onFind} />,
        },
        {
          id: "forms",
          label: "Meaning",
          render: () => selected.result && <Forms explanation={selected.result.selector} />,
        },
        { id: "two", label: "Two selectors", render: () => <TwoSelectors selector={selector} /> },
        {
          id: "graph",
          label: "Who selects whom",
          count: doubtful || undefined,
          tone: "warning",
          render: () => graph.result && <Graph graph={graph.result} diagnostics={graph.diagnostics} />,
        },
        { id: "network", label: "Network", render: () => <Reach query={reach} /> },
        {
          id: "nodes",
          label: "Nodes",
          count: placed.result?.pending || undefined,
          tone: "warning",
          render: () => placed.result && <Nodes placements={placed.result} {...nodeTable} />,
        },
        {
          id: "validation",
          label: "Validation",
          count: validated.result?.refused || undefined,
          tone: "error",
          render: () =>
            validated.result && <Outcomes validation={validated.result} diagnostics={validated.diagnostics} />,
        },
      ]}
    />
  );
}

/** A typed selector's faults show under its field, and validation says more than label-not-text does. */
function isAboutFiles(diagnostic: Diagnostic): boolean {
  return !isTyped(diagnostic) && diagnostic.code !== "label-not-text";
}

function matchSummary({ matched, total }: Result, pods: boolean): string {
  const judged = pods && total !== 1 ? `${total.toLocaleString("en")} Pods and templates` : count(total, "object");
  return total === 0 ? "No objects to match" : `${matched.toLocaleString("en")} of ${judged} selected`;
}

function selectorsOf(graph: GraphResult): { warnings?: unknown }[] {
  return partsOf(graph).flatMap(({ selectors, links }) => [...selectors, ...links]);
}

function graphSummary(graph: GraphResult): string {
  return `${count(selectorsOf(graph).length, "selector")} in ${count(graph.namespaces.length, "namespace")}`;
}

function reachSummary({ endpoints, policies }: Reachability): string {
  const pods = endpoints.filter((each) => each.pods);
  const limited = pods.filter(({ ingress, egress }) => ingress.length + egress.length > 0).length;
  if (policies.length === 0) return "No NetworkPolicy limits traffic";
  return `Policies limit ${limited.toLocaleString("en")} of ${count(pods.length, "workload")}`;
}

function nodesSummary({ nodes, total, pending }: Placements): string {
  if (nodes.length === 0) return "No Nodes to place Pods on";
  return `${(total - pending).toLocaleString("en")} of ${count(total, "workload")} fit on ${count(nodes.length, "Node")}`;
}

function validationSummary({ objects, refused }: Validation): string {
  const all = count(objects.length, "object");
  return refused ? `${refused.toLocaleString("en")} of ${all} would be refused` : `${all} checked, none refused`;
}
