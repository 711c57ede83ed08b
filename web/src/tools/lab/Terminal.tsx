import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Guide } from "./Guide";
import { Prompt } from "./Prompt";
import { StepView } from "./StepView";
import type { LabSession } from "./session";

const page = 40;

export function Terminal({ session }: { session: LabSession }): JSX.Element {
  const { rejected } = session;
  const steps = session.query.result?.steps ?? [];
  const [shown, setShown] = useState(page);
  const log = useRef<HTMLDivElement>(null);
  const box = useRef<HTMLInputElement>(null);
  // biome-ignore lint/correctness/useExhaustiveDependencies: scrolls when a step comes or goes, not on each replay
  useLayoutEffect(() => log.current?.scrollTo({ top: log.current.scrollHeight }), [steps.length, rejected]);
  return (
    <div class="lab-terminal">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be reachable by keyboard */}
      <div class="lab-log" role="log" aria-label="Terminal" tabIndex={0} ref={log}>
        {steps.length > shown && (
          <button type="button" class="button button-small" onClick={() => setShown(shown + page)}>
            Show earlier steps
          </button>
        )}
        {steps.slice(-shown).map((step) => (
          <StepView key={step.line} step={step} />
        ))}
        {rejected && <StepView step={rejected} />}
        {steps.length === 0 && !rejected && (
          <p class="muted">
            Apply one of the files, with <code>kubectl apply -f FILE</code> or <code>kubectl apply -k FOLDER</code>.
          </p>
        )}
      </div>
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
