import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Lesson } from "../../engine/types/lab";
import { Icon } from "../../ui/Icon";
import { useOption } from "../../view/context";
import { StepPlayer } from "./StepPlayer";

interface Props {
  lesson: Lesson;
  /** The learner has come from the list, so the focus must follow. */
  focused: boolean;
  /** Both are undefined where the lesson stands alone. */
  onLeave: (() => void) | undefined;
  onFinish: (() => void) | undefined;
}

export function LessonPlayer({ lesson, focused, onLeave, onFinish }: Props): JSX.Element {
  const [stored, setIndex] = useOption("step", 0);
  const index = lesson.steps[stored] ? stored : 0;
  const step = lesson.steps[index];
  const heading = useRef<HTMLHeadingElement>(null);
  const hasMoved = useRef(focused);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the button that had the focus went with its step
  useLayoutEffect(() => void (hasMoved.current && heading.current?.focus()), [index]);
  const go = (to: number): void => {
    hasMoved.current = true;
    setIndex(to);
  };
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
              aria-label={`Step ${at + 1}`}
              aria-pressed={at === index}
              onClick={() => go(at)}
            >
              {at + 1}
            </button>
          ))}
        </div>
      </div>
      {step && (
        <StepPlayer key={index} file={lesson.file} index={index} step={step}>
          {index + 1 < lesson.steps.length ? (
            <button type="button" class="button button-primary" onClick={() => go(index + 1)}>
              Next step <Icon name="arrow" />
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
