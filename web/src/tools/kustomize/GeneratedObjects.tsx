import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Generated } from "../../engine/types/kustomize";
import { DataTable } from "../../ui/DataTable";
import { Empty } from "../../ui/Empty";
import { Verdict } from "../../ui/Verdict";
import { useTool } from "../../view/context";
import { SourceLink } from "../../view/SourceLink";
import { count } from "../../workspace/count";
import { Keys } from "./Keys";
import { isBroken, works } from "./References";
import { Suffix } from "./Suffix";
import { SuffixedName } from "./text";

/** The same while its suffix changes. */
function identity({ kind, namespace, name, suffix = "" }: Generated): string {
  return JSON.stringify([kind, namespace, name.slice(0, name.length - suffix.length)]);
}

export function GeneratedObjects({ generated }: { generated: readonly Generated[] }): JSX.Element {
  const [chosen, choose] = useState<string>();
  const open = generated.find((each) => identity(each) === chosen) ?? generated[0];
  if (!open) {
    return <Empty title="Nothing is generated">Add a configMapGenerator or a secretGenerator to see its suffix.</Empty>;
  }
  const namespaced = generated.some(({ namespace }) => namespace);
  return (
    <>
      <div class="kustomize-names">
        <DataTable
          noun="names"
          label="Generated names"
          columns={["Name", "Kind", ...(namespaced ? ["Namespace"] : []), "References"]}
          rows={generated}
          textOf={({ kind, namespace, name }) => `${kind} ${namespace} ${name}`}
          rowClass={(each) => each === open && "kustomize-open"}
          renderRow={(each) => (
            <>
              <th scope="row">
                <label class="kustomize-choice">
                  <input
                    type="radio"
                    name="generated"
                    checked={each === open}
                    onChange={() => choose(identity(each))}
                  />
                  <SuffixedName {...each} />
                  {each.hash?.unknown && <span class="badge badge-warning">suffix unknown</span>}
                </label>
              </th>
              <td>
                <SourceLink at={each.at}>{each.kind}</SourceLink>
              </td>
              {namespaced && <td>{each.namespace ?? <span class="muted">none</span>}</td>}
              <td>
                <ReferenceCount generated={each} />
              </td>
            </>
          )}
        />
      </div>
      <Keys key={identity(open)} generated={open} />
      <Suffix generated={open} />
    </>
  );
}

function ReferenceCount({ generated: { references } }: { generated: Generated }): JSX.Element {
  const { setTab } = useTool();
  const broken = references.filter(isBroken).length;
  const working = references.filter(works).length;
  if (broken + working === 0) return <Verdict matched={undefined}>none</Verdict>;
  return (
    <Verdict matched={broken === 0}>
      <button type="button" class="source-link" onClick={() => setTab("references")}>
        {broken > 0 ? `${broken} not rewritten` : count(working, "reference")}
      </button>
    </Verdict>
  );
}
