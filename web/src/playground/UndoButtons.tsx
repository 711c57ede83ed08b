import type { JSX } from "preact";
import { Icon } from "../ui/Icon";
import type { WorkspaceStore } from "../workspace/store";

export function UndoButtons({ store }: { store: WorkspaceStore }): JSX.Element {
  const ways = [
    ["undo", "Undo", store.history.last.value],
    ["redo", "Redo", store.history.next.value],
  ] as const;
  return (
    <>
      {ways.map(([way, word, step]) => (
        // Not `disabled`, which would drop the keyboard's focus at the last step.
        <button
          key={way}
          type="button"
          class="button button-quiet button-small"
          aria-disabled={!step}
          aria-label={step ? `${word} ${step.label}` : `Nothing to ${way}`}
          title={step ? `${word} ${step.label}` : `Nothing to ${way}`}
          onClick={() => store[way]()}
        >
          <Icon name={way} />
          {word}
        </button>
      ))}
    </>
  );
}
