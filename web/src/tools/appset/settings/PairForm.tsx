import type { JSX } from "preact";
import { Icon } from "../../../ui/Icon";

type Caption = [label: string, placeholder: string];

interface Props {
  action: string;
  first: Caption;
  second: Caption;
  /** Says whether the pair was taken, which empties the fields. */
  onAdd(first: string, second: string): boolean | Promise<boolean>;
}

/** Two fields and a button, to add an entry to a list. */
export function PairForm({ action, first, second, onAdd }: Props): JSX.Element {
  const submit = async (form: HTMLFormElement): Promise<void> => {
    const [key = "", value = ""] = [...form.querySelectorAll("input")].map((input) => input.value.trim());
    if (await onAdd(key, value)) form.reset();
  };
  return (
    <form
      class="appset-pair-form"
      onSubmit={(event) => {
        event.preventDefault();
        void submit(event.currentTarget);
      }}
    >
      {[first, second].map(([label, placeholder], at) => (
        <label key={label} class="field">
          {label}
          <input
            class="input mono"
            placeholder={placeholder}
            required={at === 0}
            spellcheck={false}
            autocapitalize="off"
          />
        </label>
      ))}
      <button type="submit" class="button">
        <Icon name="plus" />
        {action}
      </button>
    </form>
  );
}
