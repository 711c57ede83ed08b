import type { ComponentChildren, JSX } from "preact";
import { Icon } from "./Icon";

/** A tick or a cross with its reason. With `matched` undefined, the question does not apply or cannot be answered. */
export function Verdict({
  matched,
  children,
}: {
  matched: boolean | undefined;
  children: ComponentChildren;
}): JSX.Element {
  const [tone, icon, word] =
    matched === undefined
      ? (["open", "minus", ""] as const)
      : matched
        ? (["yes", "check", "yes: "] as const)
        : (["no", "cross", "no: "] as const);
  return (
    <span class={`verdict verdict-${tone}`}>
      <Icon name={icon} />
      <span class="visually-hidden">{word}</span>
      <span>{children}</span>
    </span>
  );
}
