import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Diagnostic } from "../../engine/types/api";
import type { GraphResult, Options as Request, Result, Validation } from "../../engine/types/selector";
import { optionOf, useOption, useTool } from "../../view/context";
import { useQuery } from "../../view/query";
import { Results } from "../../view/Results";
import { count } from "../../workspace/count";
import type { Diagnose } from "../../workspace/findings";
import type { Options } from "../../workspace/workspace";
import { Forms } from "./Forms";
import { Graph } from "./Graph";
import { Matches } from "./Matches";
import { Outcomes } from "./Outcomes";
import { isTyped, SelectorField } from "./SelectorField";
import { TwoSelectors } from "./TwoSelectors";

/** Rows are fetched two pages at a time, which covers whatever the table draws. */
const page = 64;

function requestOf(options: Options, offset: number): Request {
  return {
    selector: optionOf(options, "selector", ""),
    fieldSelector: optionOf(options, "fieldSelector", ""),
    pods: optionOf(options, "pods", false),
    all: !optionOf(options, "onlyMatching", false),
    yaml: true,
    explain: true,
    offset,
    limit: 2 * page,
  };
}

export const diagnose: Diagnose = async ({ run }, options, signal) => {
  const [selected, graph, validated] = await Promise.all([
    run("select", requestOf(options, 0), { signal }),
    run("select.graph", {}, { signal }),
    run("validate", {}, { signal }),
  ]);
  return [...selected.diagnostics.filter(isAboutFiles), ...graph.diagnostics, ...validated.diagnostics];
};

export function View(): JSX.Element {
  const { options, tab } = useTool();
  const [selector, setSelector] = useOption("selector", "");
  const [fieldSelector, setFieldSelector] = useOption("fieldSelector", "");
  const [pods] = useOption("pods", false);
  const [offset, setOffset] = useState(0);
  const selected = useQuery("select", requestOf(options, offset));
  const graph = useQuery("select.graph", {});
  const validated = useQuery("validate", {});

  const [shown, summary] =
    tab === "graph"
      ? [graph, graph.result && graphSummary(graph.result)]
      : tab === "validation"
        ? [validated, validated.result && validationSummary(validated.result)]
        : [selected, selected.result && matchSummary(selected.result, pods)];
  const doubtful = graph.result?.namespaces.flatMap((each) => each.selectors).filter((each) => each.warnings).length;
  return (
    <Results
      query={{ ...shown, pending: selected.pending || graph.pending || validated.pending }}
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
            selected.result && (
              <Matches result={selected.result} onScroll={(first) => setOffset(first - (first % page))} />
            ),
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

function graphSummary({ namespaces }: GraphResult): string {
  const selectors = namespaces.reduce((sum, namespace) => sum + namespace.selectors.length, 0);
  return `${count(selectors, "Pod selector")} in ${count(namespaces.length, "namespace")}`;
}

function validationSummary({ objects, refused }: Validation): string {
  const all = count(objects.length, "object");
  return refused ? `${refused.toLocaleString("en")} of ${all} would be refused` : `${all} checked, none refused`;
}
