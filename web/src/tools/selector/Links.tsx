import type { JSX } from "preact";
import type { Link } from "../../engine/types/selector";
import { Warnings } from "./Cards";
import { ObjectLink } from "./ObjectLink";

const mostNamed = 8;

export function mentions(link: Link, filter: string): boolean {
  return [link, ...link.selects].some(({ kind, name }) => `${kind} ${name}`.toLowerCase().includes(filter));
}

/** A selector that may reach past its namespace, or select other things than Pods, beside what it selects. */
export function LinkBand({ link, home }: { link: Link; home: string }): JSX.Element {
  const { kind, name, part, field, words, count, selects, warnings } = link;
  return (
    <div class={`graph-band graph-link graph-kind-${kind}`} data-broken={count === 0 || undefined}>
      <div class="graph-selectors">
        <div class={`graph-card graph-kind-${kind}`}>
          <p class="graph-title">
            <span class="graph-kind">{kind}</span>{" "}
            <ObjectLink object={link} part="field" field={field}>
              {name || "(no name)"}
            </ObjectLink>
          </p>
          <p class="small">
            <span class="muted">{part}:</span> {words}
          </p>
          <Warnings warnings={warnings} />
        </div>
      </div>
      {count === 0 ? (
        <div class="graph-card graph-void">
          <p>{nothing(link)}</p>
          <p class="small">{warnings?.find(({ code }) => code === "selects-nothing")?.hint}</p>
        </div>
      ) : (
        <ul class="graph-card graph-pods" aria-label={`Selected by ${part} of ${name}`}>
          {selects.slice(0, mostNamed).map((each, index) => (
            <li key={index} class="graph-title">
              <span class="graph-kind">{each.template ? `Pods of ${each.kind}` : each.kind}</span>{" "}
              <ObjectLink object={each} part={each.template ? "podLabels" : "labels"}>
                {each.namespace && each.namespace !== home ? `${each.namespace}/${each.name}` : each.name}
              </ObjectLink>
            </li>
          ))}
          {count > mostNamed && <li class="muted small">and {(count - mostNamed).toLocaleString("en")} more</li>}
        </ul>
      )}
    </div>
  );
}

function nothing({ target, unknown }: Link): string {
  if (!target) return "Addresses, not labels";
  return unknown ? `No such ${target} in the files` : `No ${target}`;
}
