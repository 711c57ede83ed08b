import type { Diagnostic } from "../engine/types/api";
import { originOf } from "../workspace/inputs";
import type { WorkspaceStore } from "../workspace/store";

export interface Action {
  label: string;
  run(): void;
}

/** A problem's fix, if it can be made here. */
export function fixOf(store: WorkspaceStore, problem: Diagnostic): Action | undefined {
  const { fix } = problem;
  const basedOn = originOf(problem) ?? store.published; // what was answered at build time has no other origin
  if (!fix || !basedOn || problem.before || fix.edits.some(({ file }) => store.isReadOnly(file))) return undefined;
  return { label: fix.title, run: () => void store.edit(`“${fix.title}”`, fix.edits, basedOn) };
}
