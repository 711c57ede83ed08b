import type { Mark } from "../editor/Editor";
import type { Diagnostic, Position } from "../engine/types/api";
import type { Omission } from "../engine/types/redact";
import type { Judge } from "../persist/judge";
import { adviceOf } from "../view/advice";
import { fixOf } from "../view/fix";
import type { WorkspaceStore } from "../workspace/store";
import type { Side } from "../workspace/workspace";

export function isOn(side: Side, { before = false }: Position): boolean {
  return before === (side === "before");
}

export function problemMark(store: WorkspaceStore, problem: Diagnostic): Mark {
  const message = [problem.message, adviceOf(problem.hint)].filter(Boolean).join("\n");
  return { ...problem, message, action: fixOf(store, problem) };
}

/** Says that a value is not kept, and lets the user choose otherwise. */
export function credentialMark({ keep }: Judge, { id, what, kept, ...at }: Omission): Mark {
  const others = (): string[] => keep.peek().filter((each) => each !== id);
  return {
    ...at,
    severity: "credential",
    message: kept
      ? `You chose to keep this (${what}). It is stored, and shared, as it is.`
      : `This looks like a credential (${what}). It is left out of links, and is gone when this tab closes.`,
    action: {
      label: kept ? "Leave it out" : "Keep it",
      run() {
        keep.value = kept ? others() : [...others(), id];
      },
    },
  };
}
