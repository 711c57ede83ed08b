import type { ComponentChildren, JSX } from "preact";

/** Steps that lead to each other: side by side where there is room, and otherwise one below the other. */
export function Chain({ children }: { children: ComponentChildren }): JSX.Element {
  return (
    <div class="chain">
      <div class="chain-steps">{children}</div>
    </div>
  );
}

interface StepProps {
  kind: string;
  tone?: "success" | "warning" | "error" | undefined;
  children: ComponentChildren;
}

export function Step({ kind, tone, children }: StepProps): JSX.Element {
  return (
    <div class="chain-step" data-tone={tone}>
      <span class="chain-kind">{kind}</span>
      {children}
    </div>
  );
}

/** An arrow, with the reason that one step leads to the next. With `back` it points at the step before it. */
export function Because({ back, children }: { back?: boolean; children: ComponentChildren }): JSX.Element {
  return (
    <div class={back ? "chain-because chain-back" : "chain-because"}>
      <span>{children}</span>
    </div>
  );
}
