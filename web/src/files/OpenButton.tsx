import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { type Picked, pickChosen } from "../persist/intake";
import { Icon, type IconName } from "../ui/Icon";

interface Props {
  label: string;
  icon: IconName;
  folder?: boolean;
  onPick(picked: Picked[]): void;
}

/** The way to open files for those who cannot drop them. */
export function OpenButton({ label, icon, folder = false, onPick }: Props): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" class="button button-quiet button-small" onClick={() => input.current?.click()}>
        <Icon name={icon} />
        {label}
      </button>
      <input
        type="file"
        hidden
        multiple
        ref={input}
        {...(folder && { webkitdirectory: true })}
        onChange={({ currentTarget }) => {
          if (currentTarget.files?.length) onPick(pickChosen(currentTarget.files));
          currentTarget.value = "";
        }}
      />
    </>
  );
}
