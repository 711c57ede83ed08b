import type { ComponentChildren, JSX } from "preact";
import type { Location } from "../../engine/types/selector";
import { useInputs } from "../../view/context";
import { SourceLink } from "../../view/SourceLink";

export interface Named {
  index: number;
  kind: string;
  name: string;
  namespace?: string;
}

interface Props {
  object: Named;
  part: keyof Location;
  /** The label to go to, among the labels. */
  label?: string;
  /** With the part "field", its keys and indexes. */
  field?: unknown[];
  children: ComponentChildren;
}

/** Moves the cursor to a part of an object. The engine finds the place only when it is asked for. */
export function ObjectLink({ object, part, label, field, children }: Props): JSX.Element {
  const { run } = useInputs();
  return (
    <SourceLink
      at={async () => (await run("select.locate", { index: object.index, key: label, field })).result?.[part]}
    >
      {children}
    </SourceLink>
  );
}

export function ObjectName({ object, part }: Pick<Props, "object" | "part">): JSX.Element {
  return (
    <ObjectLink object={object} part={part}>
      <span class="muted">
        {object.kind} {object.namespace && `${object.namespace}/`}
      </span>
      {object.name || "(no name)"}
    </ObjectLink>
  );
}
