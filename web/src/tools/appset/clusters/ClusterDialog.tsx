import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ClusterMatch } from "../../../engine/types/appset";
import { Dialog } from "../../../ui/Dialog";
import { Refusal } from "../../../ui/LabelEditor";
import { useTool } from "../../../view/context";
import { Summary } from "../Summary";
import { useScope } from "../scope";
import { PairForm } from "../settings/PairForm";
import { EditableLabel, useRelabel } from "./EditableLabel";

/** Every label of one cluster, to edit, and its Kubernetes version, to state. */
export function ClusterDialog({ cluster, onClose }: { cluster: ClusterMatch; onClose(): void }): JSX.Element {
  const { setOptions, store } = useTool();
  const { settings, result } = useScope();
  const relabel = useRelabel(cluster);
  const [refusal, setRefusal] = useState<string>();
  const versions = new Map(Object.entries(settings.clusterVersions ?? {}));
  const unused = store.findings.problems.value.find(
    ({ code, message }) => code === "unused-cluster-version" && message.includes(` ${cluster.name} `),
  );
  const stateVersion = (version: string): void => {
    if (version) versions.set(cluster.name, version);
    else versions.delete(cluster.name);
    setOptions({ clusterVersions: Object.fromEntries(versions) });
  };
  const add = async (key: string, value: string): Promise<boolean> => {
    const refused = await relabel(key, value);
    setRefusal(refused);
    return !refused;
  };
  return (
    <Dialog title={cluster.name || "A cluster with no name"} onClose={onClose}>
      <div class="stack">
        <code class="muted appset-value">{cluster.server}</code>
        <h3>Labels</h3>
        <dl class="appset-labels">
          {Object.entries(cluster.labels).map(([key, value]) => (
            <div key={key}>
              <dt>{key}</dt>
              <dd>
                <EditableLabel cluster={cluster} labelKey={key}>
                  {value || <i>empty</i>}
                </EditableLabel>
              </dd>
            </div>
          ))}
        </dl>
        <PairForm action="Add label" first={["Key", "tier"]} second={["Value", "edge"]} onAdd={add} />
        <Refusal text={refusal} />
        <p class="small muted">
          {cluster.position.file
            ? "A change is written into the text of the cluster's Secret."
            : "This cluster has no Secret. Adding a label writes one."}
        </p>
        <label class="field">
          Kubernetes version, for a Secret that asks for the version label
          <input
            class="input mono"
            placeholder="v1.34.1"
            defaultValue={versions.get(cluster.name)}
            onChange={({ currentTarget }) => stateVersion(currentTarget.value.trim())}
          />
        </label>
        <Refusal text={unused && `${unused.message}. ${unused.hint}`} />
        <p class="appset-dialog-foot" aria-live="polite">
          <Summary result={result} />
        </p>
      </div>
    </Dialog>
  );
}
