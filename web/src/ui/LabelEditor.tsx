import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Icon, IconButton } from "./Icon";

interface Props {
  /** The name of what has the labels. */
  owner: string;
  labels: Record<string, string>;
  labelKey: string;
  /** Sets the label, or without a value removes it. It answers with why it could not. */
  onChange(value?: string): Promise<string | undefined>;
  children: ComponentChildren;
}

/** Shows its children and a pencil, which turns them into a field for the label's value. */
export function LabelEditor({ owner, labels, labelKey, onChange, children }: Props): JSX.Element {
  const [editing, setEditing] = useState<boolean>();
  const [refusal, setRefusal] = useState<string>();
  const button = useRef<HTMLButtonElement>(null);
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (editing !== undefined) (editing ? field : button).current?.focus();
    field.current?.select();
    setRefusal(undefined);
  }, [editing]);

  const subject = `${labelKey} of ${owner}`;
  if (!editing) {
    return (
      <span class="editable">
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
  const present = Object.hasOwn(labels, labelKey) ? labels[labelKey] : undefined;
  const apply = async (value?: string): Promise<void> => {
    const refused = await onChange(value);
    if (refused) setRefusal(refused);
    else setEditing(false);
  };
  return (
    <form
      class="label-form"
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
    <p class="refusal" role="alert">
      {text}
    </p>
  ) : null;
}
