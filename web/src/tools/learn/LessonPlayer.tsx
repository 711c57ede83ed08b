import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Lesson } from "../../engine/types/lab";
import { Icon } from "../../ui/Icon";
import { useStore } from "../../view/context";
import { stepsLeft } from "./course";
import { StepPlayer } from "./StepPlayer";

interface Props {
  lesson: Lesson;
  index: number;
  /** The learner has come from the list, so the focus must follow. */
  focused: boolean;
  onStep(index: number): void;
  /** Both are undefined where the lesson stands alone. */
  onLeave: (() => void) | undefined;
  onFinish: (() => void) | undefined;
}

export function LessonPlayer({ lesson, index, focused, onStep, onLeave, onFinish }: Props): JSX.Element {
  const { progress } = useStore();
  const { solved = [] } = progress.of(lesson.id);
  const step = lesson.steps[index];
  const heading = useRef<HTMLHeadingElement>(null);
  const hasMoved = useRef(focused);
  useLayoutEffect(() => {
    if (hasMoved.current) heading.current?.focus(); // the button that had the focus went with its step
    hasMoved.current = true;
    progress.update(lesson.id, { step: index });
  }, [progress, lesson.id, index]);
  const solve = (): void => {
    const now = { solved: [...new Set([...solved, index])] };
    progress.update(lesson.id, stepsLeft(lesson, now).length === 0 ? { ...now, finished: true } : now);
  };
  const [left] = stepsLeft(lesson, { solved });
  const next = index + 1 < lesson.steps.length ? index + 1 : left;
  return (
    <>
      <div class="learn-head">
        {onLeave && (
          <button type="button" class="button button-small" onClick={onLeave}>
            All lessons
          </button>
        )}
        <h2 ref={heading} tabIndex={-1}>
          {lesson.title}{" "}
          <span class="muted">
            step {index + 1} of {lesson.steps.length}
          </span>
        </h2>
        <div class="segmented">
          {lesson.steps.map((_, at) => (
            <button
              key={at}
              type="button"
              aria-label={`Step ${at + 1}${solved.includes(at) ? ", done" : ""}`}
              aria-pressed={at === index}
              onClick={() => at !== index && onStep(at)}
            >
              {at + 1}
              {solved.includes(at) && <Icon name="check" />}
            </button>
          ))}
        </div>
      </div>
      {step && (
        <StepPlayer key={index} file={lesson.file} index={index} step={step} onSolved={solve}>
          {next === index ? (
            <strong>Choose the right answer to finish the lesson.</strong>
          ) : next !== undefined ? (
            <button type="button" class="button button-primary" onClick={() => onStep(next)}>
              {next > index ? "Next step" : `Step ${next + 1} is still to do`} <Icon name="arrow" />
            </button>
          ) : onFinish ? (
            <button type="button" class="button button-primary" onClick={onFinish}>
              Finish the lesson <Icon name="check" />
            </button>
          ) : (
            <strong>That is the end of the lesson.</strong>
          )}
        </StepPlayer>
      )}
    </>
  );
}
