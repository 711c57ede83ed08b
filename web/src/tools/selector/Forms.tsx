import type { JSX } from "preact";
import type { Conversion, Explanation, Form } from "../../engine/types/selector";
import { Code } from "../../ui/Code";
import { Table } from "../../ui/Table";
import { Verdict } from "../../ui/Verdict";

const forms: Record<Form, { title: string; use: string }> = {
  string: { title: "A -l string", use: "kubectl, and the API's labelSelector parameter" },
  labelSelector: { title: "A label selector", use: "Deployments, policies, affinity, Argo CD generators" },
  map: { title: "A Service's map", use: "Services, ReplicationControllers, nodeSelector" },
};

/** The selector in plain words, and in each form that can express it. */
export function Forms({ explanation }: { explanation: Explanation }): JSX.Element {
  const { words, requirements, conversions, form } = explanation;
  return (
    <>
      <p class="selector-words">{words}</p>
      {requirements.length > 1 && (
        <Table
          label="Requirements"
          columns={["Every one must hold", "Meaning"]}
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
    </>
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
