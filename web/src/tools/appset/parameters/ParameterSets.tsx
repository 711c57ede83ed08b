import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ParameterSet, ParametersOptions } from "../../../engine/types/appset";
import { CopyButton } from "../../../ui/CopyButton";
import { Empty } from "../../../ui/Empty";
import { isFinding } from "../../../ui/Finder";
import { Verdict } from "../../../ui/Verdict";
import { useInputs } from "../../../view/context";
import { useQuery } from "../../../view/query";
import { SourceLink } from "../../../view/SourceLink";
import { Pane } from "../Pane";
import { isBroken, useRows } from "../queries";
import { RowChoice, RowFinder, RowTable } from "../RowTable";
import { GeneratorLink, ParameterList } from "./ParameterList";

/** A generator's rows, dropped ones too, and under them the parameters of the chosen one. */
export function ParameterSets({ options }: { options: ParametersOptions }): JSX.Element {
  const { run } = useInputs();
  const [wanted, setWanted] = useState(0);
  const query = useRows("appset.parameters", options);
  const { total = 0, rows = [] } = query.result ?? {};
  const chosen = wanted < total ? wanted : 0;
  const alone = { ...options, ...query.find, range: { offset: chosen, limit: 1 } };
  const inView = rows[chosen - query.offset];
  const apart = useQuery("appset.parameters", total > 0 && !inView ? alone : undefined, isBroken);
  const row = inView ?? (total > 0 ? apart.result?.rows[0] : undefined);
  const asYaml = async (): Promise<string> =>
    (await run("appset.parameters", { ...alone, yaml: true })).result?.rows[0]?.yaml ?? "";
  return (
    <Pane query={query}>
      <RowFinder noun="rows" query={query} outcomes={{ matched: "Used", unmatched: "Dropped", failed: "Failed" }} />
      {query.result && total === 0 && !isFinding(query.find) && (
        <Empty title={options.dropped ? "No row was dropped" : "No parameter sets"} />
      )}
      <div class="appset-master" hidden={total === 0}>
        <RowTable
          label="Parameter sets"
          columns={["Row", "Generator", "Outcome"]}
          query={query}
          total={total}
          rows={rows}
          rowClass={(_, index) => index === chosen && "appset-chosen"}
          renderRow={(each, index) => (
            <>
              <RowChoice chosen={index === chosen} onChoose={() => setWanted(index)}>
                {each.label || <i>no name</i>}
              </RowChoice>
              <td class="appset-place">
                <GeneratorLink set={each.set} id={each.generator} />
              </td>
              <td>
                <Verdict matched={!each.dropped}>{each.dropped ?? describeUse(each)}</Verdict>
              </td>
            </>
          )}
        />
      </div>
      {row && row.parameters.length > 0 && (
        <>
          <div class="appset-detail-head">
            <h2>
              Parameters of <SourceLink at={row.position}>{row.label}</SourceLink>
            </h2>
            <CopyButton text={asYaml} label="Copy as YAML" />
          </div>
          <ParameterList row={row} />
        </>
      )}
    </Pane>
  );
}

function describeUse({ parts }: ParameterSet): string {
  return parts?.length ? `joins ${parts.map(({ generator }) => generator).join(", ")}` : "used";
}
