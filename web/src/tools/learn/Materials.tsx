import type { JSX } from "preact";
import type { Exercise, Labelled } from "../../engine/types/lab";
import { Table } from "../../ui/Table";
import { Listing } from "./Listing";

/** What a step runs on, but for the file that the learner edits. */
export function Materials({ step: { pods, nodes, files, fix, tool } }: { step: Exercise }): JSX.Element {
  return (
    <div class="learn-materials stack">
      {/* The lab makes its own. */}
      {tool !== "lab" && [
        <Objects key="nodes" kind="Node" objects={nodes} />,
        <Objects key="pods" kind="Pod" objects={pods} />,
      ]}
      {files
        .filter(({ name }) => name !== fix)
        .map(({ name, text = "" }) => (
          <details key={name} class="learn-file" open>
            <summary class="mono">{name}</summary>
            <Listing text={text} />
          </details>
        ))}
    </div>
  );
}

function Objects({ kind, objects }: { kind: string; objects: Labelled[] }): JSX.Element | null {
  if (objects.length === 0) return null;
  return (
    <Table
      label={`${kind}s and their labels`}
      columns={[kind, "Labels"]}
      rowCount={objects.length}
      renderRow={(index) => {
        const { name, labels = {}, taints = [] } = objects[index] ?? {};
        const pairs = Object.entries(labels);
        return (
          <>
            <th scope="row">{name}</th>
            <td>
              <span class="row">
                {pairs.map(([key, value]) => (
                  <span key={key} class="chip">
                    {key}={value}
                  </span>
                ))}
                {pairs.length === 0 && <span class="muted">none</span>}
                {taints.map((taint) => (
                  <span key={taint} class="badge badge-warning">
                    taint {taint}
                  </span>
                ))}
              </span>
            </td>
          </>
        );
      }}
    />
  );
}
