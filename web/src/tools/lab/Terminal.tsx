import { Fragment, type JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { useOnChange } from "../../ui/changes";
import { Guide } from "./Guide";
import { Prompt } from "./Prompt";
import { StepView } from "./StepView";
import type { LabSession } from "./session";

const page = 40;

export function Terminal({ session }: { session: LabSession }): JSX.Element {
  const { refused } = session;
  const steps = session.query.result?.steps ?? [];
  const isEdited = steps.some((step) => step.earlier);
  const [shown, setShown] = useState(page);
  const log = useRef<HTMLDivElement>(null);
  const box = useRef<HTMLInputElement>(null);
  useOnChange([steps.length, refused, isEdited], () => void log.current?.scrollTo({ top: log.current.scrollHeight }));
  const refusedAfter = (count: number): JSX.Element[] =>
    refused.filter(({ after }) => after === count).map(({ step }, at) => <StepView key={at} step={step} />);
  return (
    <div class="lab-terminal">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be reachable by keyboard */}
      <div class="lab-log" role="log" aria-label="Terminal" tabIndex={0} ref={log}>
        {steps.length > shown && (
          <button type="button" class="button button-small" onClick={() => setShown(shown + page)}>
            Show earlier steps
          </button>
        )}
        {refusedAfter(0)}
        {[...steps.entries()].slice(-shown).map(([index, step]) => (
          <Fragment key={step.line}>
            <StepView step={step} />
            {refusedAfter(index + 1)}
          </Fragment>
        ))}
        {refused.length > 1 && (
          <p class="tone-warning small">{refused.length} of the lines were refused, and are not kept.</p>
        )}
        {steps.length === 0 && refused.length === 0 && (
          <p class="muted">
            Apply one of the files, with <code>kubectl apply -f FILE</code> or <code>kubectl apply -k FOLDER</code>. Or
            start with <code>kubectl create deployment web --image=nginx</code>.
          </p>
        )}
      </div>
      {isEdited && (
        <p class="lab-edited small">
          <span>Steps keep their files as they were. Apply a file again to use your edit.</span>
          <button type="button" class="button button-small" onClick={() => [session.replay(), box.current?.focus()]}>
            Replay all on the edited files
          </button>
        </p>
      )}
      <Guide
        commands={session.commands}
        onRun={(command, isLast) => {
          session.enter(command);
          if (isLast) box.current?.focus(); // its button is about to go
        }}
      />
      <Prompt session={session} box={box} />
    </div>
  );
}
