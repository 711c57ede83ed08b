import type { JSX, RefObject } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useOption } from "../../view/context";
import { useQuery } from "../../view/query";

const most = 8;

interface Suggestions {
  /** For the field. */
  props: JSX.IntrinsicElements["textarea"];
  list: JSX.Element | false;
  /** To call when the text was typed in. */
  follow(): void;
}

/** The keys or values of the labels in the files that fit at a field's cursor. The arrows choose one, and Enter takes it. */
export function useSuggestions(
  field: RefObject<HTMLTextAreaElement | null>,
  text: string,
  onChange: (text: string) => void,
): Suggestions {
  const id = useId();
  const [pods] = useOption("pods", false);
  const [cursor, setCursor] = useState<number>();
  const [active, setActive] = useState(-1);
  const before = cursor === undefined ? undefined : text.slice(0, cursor);
  const { result, pending } = useQuery("select.complete", before === undefined ? undefined : { before, pods });
  const candidates = before === undefined ? [] : (result?.candidates.slice(0, most) ?? []);

  const taken = useRef<number | undefined>(undefined);
  useLayoutEffect(() => {
    if (taken.current !== undefined) field.current?.setSelectionRange(taken.current, taken.current);
    taken.current = undefined;
  });
  const follow = (): void => {
    if (field.current?.selectionStart !== cursor) setActive(-1);
    setCursor(field.current?.selectionStart);
  };
  const take = (word: string): void => {
    if (pending || before === undefined || !result) return;
    const start = before.slice(0, before.length - result.typed.length) + word;
    taken.current = start.length;
    onChange(start + text.slice(before.length).replace(/^[\w./-]+/, ""));
    setCursor(start.length);
    setActive(-1);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: candidates.length - 1 }[event.key];
    const chosen = candidates[active];
    if (candidates.length === 0) return;
    if (step !== undefined) setActive((Math.max(active, step === 1 ? -1 : 0) + step) % candidates.length);
    else if (event.key === "Enter" && chosen) take(chosen.text);
    else if (event.key === "Escape" && chosen) setActive(-1);
    else return;
    event.preventDefault();
  };
  return {
    follow,
    props: {
      "aria-autocomplete": "list",
      "aria-controls": candidates.length > 0 ? id : undefined,
      "aria-activedescendant": candidates[active] && `${id}-${active}`,
      onFocus: follow,
      onClick: follow,
      onKeyUp: follow,
      onBlur: () => setCursor(undefined),
      onKeyDown,
    },
    list: candidates.length > 0 && (
      <div
        id={id}
        class="selector-suggestions"
        role="listbox"
        aria-label="Labels in the files"
        aria-orientation="horizontal"
      >
        {candidates.map(({ text: word }, index) => (
          <button
            key={word}
            id={`${id}-${index}`}
            ref={(option) => void (index === active && option?.scrollIntoView({ block: "nearest", inline: "nearest" }))}
            type="button"
            class="chip"
            role="option"
            tabIndex={-1}
            aria-selected={index === active}
            onMouseDown={(event) => event.preventDefault()}
            onClick={() => take(word)}
          >
            {word}
          </button>
        ))}
      </div>
    ),
  };
}
