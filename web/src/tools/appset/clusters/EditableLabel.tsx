import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { ClusterMatch } from "../../../engine/types/appset";
import { Icon, IconButton } from "../../../ui/Icon";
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

/** Shows its children and a pencil, which turns them into a field for the label's value. */
export function EditableLabel({ cluster, labelKey, children }: Props): JSX.Element {
  const relabel = useRelabel(cluster);
  const [editing, setEditing] = useState<boolean>();
  const [refusal, setRefusal] = useState<string>();
  const button = useRef<HTMLButtonElement>(null);
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (editing !== undefined) (editing ? field : button).current?.focus();
    field.current?.select();
    setRefusal(undefined);
  }, [editing]);

  const subject = `${labelKey} of ${cluster.name}`;
  if (!editing) {
    return (
      <span class="appset-editable">
        {children}
        <button
          type="button"
          class="icon-button"
          ref={button}
          aria-label={`Edit label ${subject}`}
          title={`Edit label ${subject}`}
          onClick={() => setEditing(true)}
        >
          <Icon name="pencil" />
        </button>
      </span>
    );
  }
  const present = Object.hasOwn(cluster.labels, labelKey) ? cluster.labels[labelKey] : undefined;
  const apply = async (value?: string): Promise<void> => {
    const refused = await relabel(labelKey, value);
    if (refused) setRefusal(refused);
    else setEditing(false);
  };
  return (
    <form
      class="appset-label-form"
      onSubmit={(event) => {
        event.preventDefault();
        void apply(field.current?.value.trim() ?? "");
      }}
      onKeyDown={(event) => {
        if (event.key !== "Escape") return;
        event.preventDefault(); // or a dialog around it would close too
        setEditing(false);
      }}
    >
      <input
        class="input mono"
        ref={field}
        aria-label={`Label ${subject}`}
        aria-invalid={!!refusal}
        defaultValue={present}
        spellcheck={false}
        autocapitalize="off"
      />
      <button type="submit" class="icon-button" aria-label="Apply" title="Apply">
        <Icon name="check" />
      </button>
      {present !== undefined && <IconButton icon="trash" label={`Remove label ${subject}`} onClick={() => apply()} />}
      <IconButton icon="cross" label="Cancel" onClick={() => setEditing(false)} />
      <Refusal text={refusal} />
    </form>
  );
}

export function Refusal({ text }: { text: string | undefined }): JSX.Element | null {
  return text ? (
    <p class="appset-refusal" role="alert">
      {text}
    </p>
  ) : null;
}
