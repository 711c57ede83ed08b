import type { ComponentChildren, JSX } from "preact";
import type { Severity } from "../engine/types/api";
import { Icon } from "./Icon";

export function Callout({ severity, children }: { severity: Severity; children: ComponentChildren }): JSX.Element {
  return (
    <div class={`callout callout-${severity}`}>
      <Icon name={severity} />
      <span class="visually-hidden">{severity}: </span>
      <div class="callout-body">{children}</div>
    </div>
  );
}
