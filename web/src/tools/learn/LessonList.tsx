import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Lesson } from "../../engine/types/lab";
import { OpenButton } from "../../files/OpenButton";
import { useTool } from "../../view/context";
import { count } from "../../workspace/count";
import { Inline } from "./Prose";

interface Props {
  lessons: Lesson[];
  finished: readonly unknown[];
  /** The lesson whose button takes the focus, on coming back from one. */
  focused: Lesson | undefined;
  onOpen(lesson: Lesson): void;
}

export function LessonList({ lessons, finished, focused, onOpen }: Props): JSX.Element {
  const { onPick, setOptions } = useTool();
  const button = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => button.current?.focus(), []);
  return (
    <>
      <div class="learn-head">
        <h2>Learn by predicting</h2>
        {onPick && (
          <OpenButton
            label="Open a lesson file"
            icon="file"
            onPick={(picked) => [setOptions({ lesson: undefined, step: undefined }), onPick(picked)]}
          />
        )}
      </div>
      <p class="muted">
        Each lesson takes a few minutes. Say what you think will happen, run it on the same engines as the other tools,
        and see why.
      </p>
      <ol class="learn-lessons">
        {lessons.map((lesson, index) => (
          <li key={lesson.file}>
            <button
              type="button"
              class="card"
              ref={lesson.file === focused?.file ? button : null}
              onClick={() => onOpen(lesson)}
            >
              <strong>
                <span class="muted">{index + 1}.</span> {lesson.title}
              </strong>
              <span class="muted">
                <Inline text={lesson.summary} />
              </span>
              <span class="row">
                <span class="badge">{count(lesson.steps.length, "step")}</span>
                {finished.includes(lesson.id) && <span class="badge badge-success">finished</span>}
              </span>
            </button>
          </li>
        ))}
      </ol>
    </>
  );
}
