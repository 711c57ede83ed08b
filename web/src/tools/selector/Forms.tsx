import type { JSX } from "preact";
import type { Conversion, Explanation, Form, SelectorSet } from "../../engine/types/selector";
import { Code } from "../../ui/Code";
import { Table } from "../../ui/Table";
import { Verdict } from "../../ui/Verdict";

const forms: Record<Form, { title: string; use: string }> = {
  string: { title: "A -l string", use: "kubectl, and the API's labelSelector parameter" },
  labelSelector: { title: "A label selector", use: "Deployments, policies, affinity, Argo CD generators" },
  map: { title: "A Service's map", use: "Services, ReplicationControllers, nodeSelector" },
  nodeSelectorTerms: { title: "Node selector terms", use: "Node affinity" },
};

/** The selector in plain words, and in each form that can express it. */
export function Forms({ explanation }: { explanation: Explanation }): JSX.Element {
  const { words, requirements, conversions, form, anyOf, parts, opposite } = explanation;
  return (
    <>
      <p class="selector-words">{words}</p>
      {requirements.length > 1 && (
        <Table
          label="Requirements"
          columns={[anyOf ? "Any one is enough" : "Every one must hold", "Meaning"]}
          rowCount={requirements.length}
          renderRow={(index) => (
            <>
              <th scope="row">
                <code>{requirements[index]?.text}</code>
              </th>
              <td>
                {requirements[index]?.words}{" "}
                {requirements[index]?.redundant && <span class="badge badge-warning">redundant</span>}
              </td>
            </>
          )}
        />
      )}
      {conversions.map((conversion) => (
        <Converted key={conversion.form} conversion={conversion} written={conversion.form === form} />
      ))}
      {parts && <Several title="As -l strings" set={parts} />}
      {opposite && <Several title="Everything else" set={opposite} />}
    </>
  );
}

/** What one selector cannot say, as several that can. */
function Several({ title, set: { selectors, generators } }: { title: string; set: SelectorSet }): JSX.Element {
  return (
    <div class="selector-form">
      <div class="row">
        <h2>{title}</h2>
        {selectors.length > 1 && (
          <span class="muted small">{selectors.length} selectors, one to a line. No object matches two of them</span>
        )}
      </div>
      <Code label={title} text={selectors.join("\n")} isYaml={false} />
      {generators && <Generators text={generators} />}
    </div>
  );
}

export function Generators({ text }: { text: string }): JSX.Element {
  return (
    <details>
      <summary class="small">As Argo CD cluster generators</summary>
      <Code label="Cluster generators" text={text} />
    </details>
  );
}

function Converted({ conversion, written }: { conversion: Conversion; written: boolean }): JSX.Element {
  const { title, use } = forms[conversion.form];
  return (
    <div class="selector-form">
      <div class="row">
        <h2>{title}</h2>
        <span class="muted small">{use}</span>
        {written && <span class="badge badge-accent">your form</span>}
      </div>
      {conversion.obstacle ? (
        <p class="card">
          <Verdict matched={false}>{conversion.obstacle}</Verdict>
        </p>
      ) : (
        <Code label={title} text={conversion.text || "''"} isYaml={conversion.form !== "string"} />
      )}
    </div>
  );
}
