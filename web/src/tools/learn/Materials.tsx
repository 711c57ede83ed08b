import type { JSX } from "preact";
import type { Exercise } from "../../engine/types/lab";
import { Table } from "../../ui/Table";
import { Listing } from "./Listing";

/** What a step runs on. */
export function Materials({ step: { pods, files } }: { step: Exercise }): JSX.Element {
  return (
    <div class="learn-materials stack">
      {pods.length > 0 && (
        <Table
          label="Pods and their labels"
          columns={["Pod", "Labels"]}
          rowCount={pods.length}
          renderRow={(index) => {
            const labels = Object.entries(pods[index]?.labels ?? {});
            return (
              <>
                <th scope="row">{pods[index]?.name}</th>
                <td>
                  <span class="row">
                    {labels.map(([key, value]) => (
                      <span key={key} class="chip">
                        {key}={value}
                      </span>
                    ))}
                    {labels.length === 0 && <span class="muted">none</span>}
                  </span>
                </td>
              </>
            );
          }}
        />
      )}
      {files.map(({ name, text = "" }) => (
        <details key={name} class="learn-file" open>
          <summary class="mono">{name}</summary>
          <Listing text={text} />
        </details>
      ))}
    </div>
  );
}
