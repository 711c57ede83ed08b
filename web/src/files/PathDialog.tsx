import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { SourceFile } from "../engine/types/api";
import { Callout } from "../ui/Callout";
import { Dialog } from "../ui/Dialog";
import { cleanPath, pathProblem } from "../workspace/paths";

interface Props {
  title: string;
  action: string;
  initial: string;
  /** The files whose paths are taken. */
  others: readonly SourceFile[];
  onDone(path: string): void;
  onClose(): void;
}

export function PathDialog({ title, action, initial, others, onDone, onClose }: Props): JSX.Element {
  const [problem, setProblem] = useState<string>();
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    input.current?.focus();
    input.current?.setSelectionRange(initial.lastIndexOf("/") + 1, initial.length);
  }, [initial]);
  const submit = (event: Event): void => {
    event.preventDefault();
    const path = cleanPath(input.current?.value.trim() ?? "");
    const found = pathProblem(path, others);
    setProblem(found);
    if (found) return;
    onClose();
    onDone(path);
  };
  return (
    <Dialog title={title} onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        <label class="field">
          Path
          <input class="input mono" ref={input} defaultValue={initial} spellcheck={false} autocomplete="off" />
        </label>
        <div role="alert">
          {problem ? <Callout severity="error">{problem}</Callout> : <p class="muted">A slash makes a folder.</p>}
        </div>
        <button type="submit" class="button button-primary">
          {action}
        </button>
      </form>
    </Dialog>
  );
}
