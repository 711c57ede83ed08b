import type { Cursor, Hover } from "../../editor/assistance";
import type { Position } from "../../engine/types/api";
import type { Generated } from "../../engine/types/kustomize";

/** The name that a generator's entry is built to, or what becomes of one of its keys. */
export function hoverOf(generated: readonly Generated[], { file, line }: Cursor): Hover | null {
  const isHere = (at: Position): boolean => at.file === file && at.line === line;
  for (const { kind, name, suffix, steps, keys, references } of generated) {
    const key = keys.find(({ history }) => history.some(({ at }) => isHere(at)));
    const at = [...steps, ...(key?.history ?? []), ...references].find((each) => isHere(each.at))?.at;
    if (!at) continue;
    const shown = key && !steps.some((step) => isHere(step.at)) ? [key] : keys.filter(({ value }) => value);
    return {
      column: at.column ?? 1,
      endColumn: at.endColumn ?? Number.MAX_SAFE_INTEGER,
      title: `${kind} ${name}`,
      text: suffix ? `The suffix ${suffix} is a hash of its content, as built.` : "It has no suffix.",
      rows: shown.slice(0, 8).map((each) => ({ name: each.name, value: each.value?.text.slice(0, 80) ?? "(dropped)" })),
      more: Math.max(0, shown.length - 8),
    };
  }
  return null;
}
