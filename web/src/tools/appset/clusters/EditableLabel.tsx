import type { ComponentChildren, JSX } from "preact";
import type { ClusterMatch } from "../../../engine/types/appset";
import { LabelEditor } from "../../../ui/LabelEditor";
import { useInputs, useTool } from "../../../view/context";
import { useScope } from "../scope";

/** Sets a label in the text of a cluster's Secret, or without a value removes it. It answers with why it could not. */
export function useRelabel(cluster: ClusterMatch): (key: string, value?: string) => Promise<string | undefined> {
  const { store } = useTool();
  const { settings, stale } = useScope();
  const inputs = useInputs();
  return async (key, value) => {
    if (stale) return "The text has an error. Fix that first.";
    const change = { cluster: cluster.name, server: cluster.server, key, value, remove: value === undefined };
    const { result, diagnostics } = await inputs.run("clusters.label", { ...settings, ...change });
    if (!result) return [diagnostics[0]?.message, diagnostics[0]?.hint].filter(Boolean).join(". ");
    if (result.edits.length === 0) return undefined;
    const isMade = await store.edit(`editing ${key} of ${cluster.name}`, result.edits, inputs, { compare: true });
    return isMade ? undefined : store.notice.peek()?.text;
  };
}

interface Props {
  cluster: ClusterMatch;
  labelKey: string;
  children: ComponentChildren;
}

export function EditableLabel({ cluster, labelKey, children }: Props): JSX.Element {
  const relabel = useRelabel(cluster);
  return (
    <LabelEditor
      owner={cluster.name}
      labels={cluster.labels}
      labelKey={labelKey}
      onChange={(value) => relabel(labelKey, value)}
    >
      {children}
    </LabelEditor>
  );
}
