import type { JSX } from "preact";
import type { Name, Value } from "../../engine/types/kustomize";
import { count } from "../../workspace/count";

/** A generated name, with its suffix set apart. */
export function SuffixedName({ name, suffix = "" }: Pick<Name, "name" | "suffix">): JSX.Element {
  return (
    <code>
      {name.slice(0, name.length - suffix.length)}
      {suffix && <b class="kustomize-suffix">{suffix}</b>}
    </code>
  );
}

export function linesOf(text: string): string[] {
  return text.replace(/\n$/, "").split("\n");
}

const longestValue = 60;

/** A value on one line. Spaces at its ends, which are easy to miss, are drawn. */
export function BriefValue({ value: { text, masked, binary } }: { value: Value }): JSX.Element {
  if (masked) {
    return (
      <code role="img" aria-label="masked">
        {text}
      </code>
    );
  }
  const lines = linesOf(text).length;
  if (binary || text === "" || lines > 1) return <i>{binary ? text : text ? count(lines, "line") : "empty"}</i>;
  const cut = text.length > longestValue ? `${text.slice(0, longestValue - 1)}…` : text;
  return <code>{cut.replace(/^ +| +$/g, (spaces) => "␣".repeat(spaces.length)).replace(/\n$/, "↵")}</code>;
}
