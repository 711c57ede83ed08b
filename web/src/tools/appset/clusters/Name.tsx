import type { JSX } from "preact";
import type { Name } from "../../../engine/types/appset";

/** The normalized name, with the characters that changed marked, and those that went struck out. */
export function ChangedName({ name }: { name: Name }): JSX.Element {
  return (
    <code class="appset-name">
      {name.pieces.map(({ from, to, change }, at) => {
        if (!change) return to;
        if (to === "") return <span key={at} class="appset-removed" data-text={from} title={`${from} is ${change}`} />;
        return (
          <mark key={at} title={`${from} is ${change}`}>
            {to}
          </mark>
        );
      })}
    </code>
  );
}

export function Collision({ name: { sameAs } }: { name: Name }): JSX.Element | null {
  return sameAs?.length ? <span class="badge badge-warning">same as {sameAs.join(", ")}</span> : null;
}

export function describeChanges({ pieces, normalized }: Name): string {
  const changes = [...new Set(pieces.flatMap(({ change }) => change ?? []))].map((change) => {
    const texts = new Set(pieces.filter((piece) => piece.change === change).map(({ from }) => `“${from}”`));
    return `${[...texts].join(" ")} ${change}`;
  });
  return [...changes, ...(normalized === "" ? ["nothing is left"] : [])].join("; ") || "nothing";
}
