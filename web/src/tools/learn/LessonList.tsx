import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { OpenButton } from "../../files/OpenButton";
import { useStore, useTool } from "../../view/context";
import { count } from "../../workspace/count";
import { CourseEditor } from "./CourseEditor";
import { type Entry, minutesOf, requiredSteps, stepsLeft } from "./course";
import { Inline } from "./Prose";

interface Props {
  entries: readonly Entry[];
  /** Those of the course, in its order. */
  listed: readonly Entry[];
  /** The id of the lesson whose button takes the focus, on coming back from one. */
  focused: string | undefined;
  onOpen(lesson: Entry): void;
}

export function LessonList({ entries, listed, focused, onOpen }: Props): JSX.Element {
  const { store, onPick, embedded } = useTool();
  const [arranging, setArranging] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => button.current?.focus(), []);
  const minutes = minutesOf(listed);
  const unlisted = entries.filter((entry) => !listed.includes(entry));
  const cards = (lessons: readonly Entry[]): JSX.Element => (
    <ol class="learn-lessons">
      {lessons.map((lesson, index) => (
        <li key={lesson.file}>
          <button type="button" class="card" ref={lesson.id === focused ? button : null} onClick={() => onOpen(lesson)}>
            <strong>
              {lessons === listed && <span class="muted">{index + 1}.</span>} {lesson.title}
            </strong>
            <span class="muted">
              <Inline text={lesson.summary} />
            </span>
            <Badges lesson={lesson} />
          </button>
        </li>
      ))}
    </ol>
  );
  return (
    <>
      <div class="learn-head">
        <h2>
          {unlisted.length > 0 ? "Your course" : "Learn by predicting"}{" "}
          <span class="muted">
            {count(listed.length, "lesson")}
            {minutes > 0 && `, about ${count(minutes, "minute")}`}
          </span>
        </h2>
        {!embedded && (
          <button type="button" class="button button-quiet button-small" onClick={() => setArranging(!arranging)}>
            {arranging ? "Done arranging" : "Arrange a course"}
          </button>
        )}
        {onPick && (
          <OpenButton
            label="Open a lesson file"
            icon="file"
            onPick={(picked) => [store.openView("learn", { lesson: "", step: undefined }), onPick(picked)]}
          />
        )}
      </div>
      {arranging ? (
        <CourseEditor entries={entries} />
      ) : (
        <>
          <p class="muted">
            Say what you think will happen, run it on the same engines as the other tools, and see why.
          </p>
          {cards(listed)}
          {unlisted.length > 0 && (
            <details class="learn-others" open={unlisted.some(({ id }) => id === focused)}>
              <summary>{count(unlisted.length, "other lesson")}</summary>
              {cards(unlisted)}
            </details>
          )}
        </>
      )}
    </>
  );
}

function Badges({ lesson }: { lesson: Entry }): JSX.Element {
  const progress = useStore().progress.of(lesson.id);
  const required = requiredSteps(lesson).length;
  return (
    <span class="row">
      <span class="badge">{count(lesson.steps.length, "step")}</span>
      {!!lesson.minutes && <span class="badge">{lesson.minutes} min</span>}
      {lesson.own && <span class="badge mono">{lesson.file}</span>}
      {progress.finished ? (
        <span class="badge badge-success">finished</span>
      ) : (
        (!!progress.step || !!progress.solved) && (
          <span class="badge badge-accent">
            {required - stepsLeft(lesson, progress).length} of {count(required, "task")} done
          </span>
        )
      )}
    </span>
  );
}
