import type { JSX } from "preact";
import type { Step } from "../../engine/types/lab";
import { Capped } from "./Capped";

/** One command, what kubectl printed, and what the controllers then did. */
export function StepView({ step }: { step: Step }): JSX.Element {
  return (
    <div class="lab-step">
      <p class="lab-command">
        <span aria-hidden="true">$ </span>
        {step.command}
      </p>
      {step.earlier && <p class="muted small">This read the files as they were before an edit.</p>}
      {step.output && <pre>{step.output}</pre>}
      {step.error && <p class="lab-error">{step.error}</p>}
      {step.hint && <p class="muted small">{step.hint}</p>}
      <Capped items={step.events} label="What the controllers did" class="lab-events">
        {({ actor, action, reason }) => (
          <>
            <strong>{actor}</strong> {action}
            <span class="muted"> — {reason}</span>
          </>
        )}
      </Capped>
    </div>
  );
}
