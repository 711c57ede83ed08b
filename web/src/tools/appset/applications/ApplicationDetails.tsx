import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ExplainOptions, Explanation, Field, Skip } from "../../../engine/types/appset";
import { Callout } from "../../../ui/Callout";
import { Code } from "../../../ui/Code";
import { DataTable } from "../../../ui/DataTable";
import { Table } from "../../../ui/Table";
import { useQuery } from "../../../view/query";
import { SourceLink } from "../../../view/SourceLink";
import { ObjectsOf } from "../chain/Objects";
import { Pane } from "../Pane";
import { GeneratorLink, ParameterList } from "../parameters/ParameterList";
import { isBroken } from "../queries";
import { Paths } from "./Paths";

const views = ["YAML", "Objects", "Explain fields", "Parameter set"] as const;

/** One Application: its YAML, the expression behind each field, and the parameters that it was rendered with. */
export function ApplicationDetails({ options }: { options: ExplainOptions }): JSX.Element {
  const [view, setView] = useState<(typeof views)[number]>("YAML");
  const query = useQuery("appset.explain", options, isBroken);
  const explanation = query.result?.applications[0];
  if (!explanation) return <Pane query={query}>{null}</Pane>;
  const { application, parameterSet, fields, skipped = [] } = explanation;
  return (
    <Pane query={query}>
      <div class="appset-detail-head">
        <Provenance of={explanation} />
        <span class="segmented">
          {views.map((each) => (
            <button key={each} type="button" aria-pressed={each === view} onClick={() => setView(each)}>
              {each}
            </button>
          ))}
        </span>
      </div>
      {application.blocked && (
        <Callout severity="error">Argo CD would not create or update it: {application.blocked}</Callout>
      )}
      {!!application.paths?.length && <Paths paths={application.paths} fields={fields} />}
      {view === "YAML" && <Code label={`YAML of ${application.name}`} text={application.yaml ?? ""} />}
      {view === "Objects" && <ObjectsOf name={application.name} cluster={application.cluster} />}
      {view === "Explain fields" && (
        <DataTable
          noun="fields"
          label={`Fields of ${application.name}`}
          columns={["Field", "Value", "Comes from"]}
          rows={fields}
          textOf={({ path, value }) => `${path} ${value}`}
          renderRow={(field) => <FieldCells field={field} />}
        />
      )}
      {view === "Parameter set" && <ParameterList row={parameterSet} />}
      {view === "Parameter set" && skipped.length > 0 && <Skipped set={application.set} skips={skipped} />}
    </Pane>
  );
}

function Provenance({ of: { application, parameterSet } }: { of: Explanation }): JSX.Element {
  return (
    <div>
      <h2>{application.name || "An Application with no name"}</h2>
      <p class="small muted">
        Made from <SourceLink at={parameterSet.position}>{parameterSet.label}</SourceLink> by generator{" "}
        <GeneratorLink set={application.set} id={application.generator} />
      </p>
    </div>
  );
}

function Skipped({ set, skips }: { set: string; skips: readonly Skip[] }): JSX.Element {
  return (
    <Table
      label="Children that override nothing here"
      columns={["Child", "Why it overrides nothing here"]}
      rowCount={skips.length}
      renderRow={(index) => (
        <>
          <th scope="row">
            <GeneratorLink set={set} id={skips[index]?.generator ?? ""} />
          </th>
          <td>{skips[index]?.reason}</td>
        </>
      )}
    />
  );
}

const sources: Record<string, string> = {
  generator: "the generator's template",
  templatePatch: "templatePatch",
  controller: "set by Argo CD",
};

function FieldCells({ field: { path, value, template, source, position } }: { field: Field }): JSX.Element {
  return (
    <>
      <th scope="row" class="appset-value">
        {path}
      </th>
      <td class="appset-value">{value}</td>
      <td>
        {template && <code class="appset-value appset-expression">{template}</code>}
        <span class="appset-place">
          <SourceLink at={position} /> <span class="small muted">{sources[source]}</span>
        </span>
      </td>
    </>
  );
}
