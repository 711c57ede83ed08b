import type { ComponentChildren, JSX } from "preact";
import { OutdatedContext } from "../ui/CopyButton";
import { type Tab, Tabs } from "../ui/Tabs";
import { useTool } from "./context";
import { Problem, Problems } from "./Problems";
import type { Query } from "./query";

export interface ResultTab extends Tab {
  /** Called only for the open tab, so its own queries run on demand. */
  render(): ComponentChildren;
}

interface Props {
  /** The tool's main query: its state dims the tabs. */
  query: Query<unknown>;
  /** The answer in one line. */
  summary: ComponentChildren;
  /** Beside the summary. */
  actions?: ComponentChildren;
  /** Under the summary, above the tabs. */
  controls?: ComponentChildren;
  /** A falsy entry is left out. Problems is added last. */
  tabs: (ResultTab | false | undefined)[];
}

/** The frame of a tool's result: a summary, the first error, and tabs. */
export function Results({ query, summary, actions, controls, tabs }: Props): JSX.Element {
  const { store, tab: wanted, setTab, showsTab } = useTool();
  const { findings } = store;
  const problems = findings.problems.value;
  const problemsTab: ResultTab = {
    id: "problems",
    label: "Problems",
    count: problems.length || undefined,
    tone: problems[0]?.severity,
    render: () => (problems.length > 0 || !findings.checking.value) && <Problems problems={problems} />,
  };
  const shown = [
    ...tabs.filter((tab) => !!tab).filter(({ id }) => id === wanted || (showsTab?.(id) ?? true)),
    problemsTab,
  ];
  const open = shown.find((tab) => tab.id === wanted) ?? shown[0] ?? problemsTab;
  const error = open !== problemsTab && problems[0]?.severity === "error" ? problems[0] : undefined;
  return (
    <div
      class="results"
      aria-busy={query.pending || findings.pending.value || (open === problemsTab && findings.checking.value)}
    >
      <div class="results-head">
        <p class="results-summary" role="status">
          {summary}
          {query.stale && <span class="badge badge-warning">last good result</span>}
        </p>
        {actions && <div class="row">{actions}</div>}
      </div>
      {controls && <div class="results-controls">{controls}</div>}
      <Tabs label="Results" tabs={shown} open={open.id} onOpen={setTab} panelClass="results-body">
        {error && <Problem problem={error} />}
        <div class={query.stale && open !== problemsTab ? "results-content stale" : "results-content"}>
          <OutdatedContext.Provider key={open.id} value={open !== problemsTab && (query.stale || query.pending)}>
            {open.render()}
          </OutdatedContext.Provider>
        </div>
      </Tabs>
    </div>
  );
}
