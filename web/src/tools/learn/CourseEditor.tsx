import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Icon } from "../../ui/Icon";
import { useOption } from "../../view/context";
import type { Entry } from "./course";

/** Chooses the lessons of a course, and their order. */
export function CourseEditor({ entries }: { entries: readonly Entry[] }): JSX.Element {
  const [stored, setCourse] = useOption<unknown[]>("course", []);
  const chosen = [...new Set(stored)].flatMap((id) => entries.find((entry) => entry.id === id) ?? []);
  const ids = chosen.map(({ id }) => id);
  // A row that moves in the document loses the focus.
  const [used, setUsed] = useState<{ control: HTMLElement }>();
  useLayoutEffect(() => used?.control.focus(), [used]);
  const set = (next: string[], control: HTMLElement): void => {
    setCourse(next.length > 0 ? next : undefined);
    setUsed({ control });
  };
  const mover = ({ id, title }: Entry, by: 1 | -1): JSX.Element => {
    const [at, label] = [ids.indexOf(id), `Move ${title} ${by < 0 ? "up" : "down"}`];
    const other = ids[at + by];
    return (
      <button
        type="button"
        class={`button button-small ${by < 0 ? "learn-up" : "learn-down"}`}
        aria-label={label}
        aria-disabled={other === undefined}
        onClick={({ currentTarget }) =>
          other !== undefined && set(ids.with(at, other).with(at + by, id), currentTarget)
        }
      >
        <Icon name="arrow" />
      </button>
    );
  };
  return (
    <>
      <p class="muted">
        Tick lessons in the order in which you will teach them. Share then makes one link that opens this course.
      </p>
      <ol class="learn-course" aria-label="The course">
        {[...chosen, ...entries.filter((entry) => !chosen.includes(entry))].map((entry) => {
          const at = ids.indexOf(entry.id);
          return (
            <li key={entry.id}>
              <label class="check">
                <input
                  type="checkbox"
                  checked={at >= 0}
                  onChange={({ currentTarget }) =>
                    set(at < 0 ? [...ids, entry.id] : ids.toSpliced(at, 1), currentTarget)
                  }
                />
                {at >= 0 && <span class="muted">{at + 1}.</span>}
                {entry.title}
              </label>
              {!!entry.minutes && <span class="muted small">{entry.minutes} min</span>}
              {at >= 0 && [mover(entry, -1), mover(entry, 1)]}
            </li>
          );
        })}
      </ol>
    </>
  );
}
