import type { JSX } from "preact";
import type { Application } from "../../../engine/types/appset";
import { CopyButton } from "../../../ui/CopyButton";
import { Empty } from "../../../ui/Empty";
import { isFinding } from "../../../ui/Finder";
import { IconButton } from "../../../ui/Icon";
import { Verdict } from "../../../ui/Verdict";
import { useInputs } from "../../../view/context";
import { count } from "../../../workspace/count";
import { Pane } from "../Pane";
import { useRows } from "../queries";
import { RowChoice, RowFinder, RowTable } from "../RowTable";
import { SetPicker } from "../SetPicker";
import { useScope } from "../scope";
import { Assumptions } from "../settings/Assumptions";
import { ApplicationDetails } from "./ApplicationDetails";

/** The Applications, and under them the chosen one with how it came to be. */
export function ApplicationsTab(): JSX.Element {
  const { run } = useInputs();
  const { settings, result, focus, setFocus } = useScope();
  const wanted = focus.application ?? 0;
  const set = result.sets.find(({ id }) => id === focus.set)?.id;
  const picked = { ...settings, set, cluster: focus.cluster };
  const query = useRows("appset", picked);
  const { total = 0, applications = [] } = query.result ?? {};
  const chosen = wanted < total ? wanted : 0;
  const allAsYaml = async (): Promise<string> => {
    const answer = await run("appset", { ...picked, ...query.find, yaml: true });
    if (!answer.result) throw new Error(answer.diagnostics[0]?.message);
    return answer.result.applications.map(({ yaml }) => yaml).join("---\n");
  };
  const columns: [string, (application: Application) => JSX.Element | string | undefined][] = [
    ["Cluster", ({ cluster }) => cluster],
    ["Namespace", ({ namespace }) => namespace],
    ["Made from", (each) => (result.sets.length > 1 ? `${each.set}: ${each.row}` : each.row)],
  ];
  if (result.sets.some(({ steps }) => steps?.length))
    columns.push(["Step", ({ step }) => (step === -1 ? "none" : step?.toString())]);
  if (applications.some(({ paths }) => paths?.length)) columns.push(["Paths", (each) => <PathCount of={each} />]);
  return (
    <Pane query={query}>
      <div class="appset-tools">
        <SetPicker sets={result.sets} chosen={set} orAll />
        <RowFinder noun="Applications" query={query} outcomes={{ matched: "Valid", failed: "Not applied" }} />
        {focus.cluster !== undefined && (
          <span class="appset-filter">
            on {focus.cluster}
            <IconButton icon="cross" label="Show every cluster" onClick={() => setFocus({ set })} />
          </span>
        )}
        {total > 0 && (
          <span class="appset-tools-end">
            <CopyButton text={allAsYaml} label={`Copy ${count(total, "Application")} as YAML`} />
          </span>
        )}
      </div>
      {query.result && total === 0 && !isFinding(query.find) && (
        <Empty title="No Applications">
          {result.sets.length === 0
            ? "There is no ApplicationSet in the files."
            : "Clusters and Parameters say what was left out, and why."}
        </Empty>
      )}
      {total > 0 && (
        <>
          <div class="appset-master">
            <RowTable
              label="Applications"
              columns={["Name", ...columns.map(([header]) => header)]}
              query={query}
              total={total}
              rows={applications}
              rowClass={(_, index) => index === chosen && "appset-chosen"}
              renderRow={(application, index) => (
                <>
                  <RowChoice chosen={index === chosen} onChoose={() => setFocus({ ...focus, application: index })}>
                    {application.name || <i>no name</i>}{" "}
                    {application.blocked && <span class="badge badge-error">not applied</span>}
                  </RowChoice>
                  {columns.map(([header, cell]) => (
                    <td key={header}>{cell(application)}</td>
                  ))}
                </>
              )}
            />
          </div>
          <ApplicationDetails options={{ ...picked, ...query.find, range: { offset: chosen, limit: 1 } }} />
        </>
      )}
      <Assumptions />
    </Pane>
  );
}

function PathCount({ of: { paths = [] } }: { of: Application }): JSX.Element {
  const missing = paths.filter(({ exists }) => !exists).length;
  if (paths.length === 0) return <Verdict matched={undefined}>not available</Verdict>;
  return <Verdict matched={missing === 0}>{missing === 0 ? "found" : `${missing} missing`}</Verdict>;
}
