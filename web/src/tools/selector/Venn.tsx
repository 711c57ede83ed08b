import type { JSX } from "preact";
import type { Comparison, Region, Regions } from "../../engine/types/selector";
import { ObjectLink } from "./ObjectLink";

const mostNamed = 6;

export const regions = [
  ["onlyFirst", "Only the first"],
  ["both", "Both"],
  ["onlySecond", "Only the second"],
] as const;

interface Props {
  comparison: Comparison;
  objects: Regions;
  pods: boolean;
}

/** The two selectors as circles, with the user's objects in them. Each region that can hold anything is a column. */
export function Venn({ comparison, objects, pods }: Props): JSX.Element {
  const possible = regions.filter(([region]) => comparison[region]);
  const circle = (own: "onlyFirst" | "onlySecond", title: string): JSX.Element | false => {
    const columns = possible.flatMap(([region], index) => (region === own || region === "both" ? index + 1 : []));
    return (
      columns.length > 0 && (
        <div
          class={`selector-circle selector-circle-${own}`}
          data-inner={(!comparison[own] && possible.length > 1) || undefined}
          style={{ gridColumn: `${columns[0]} / span ${columns.length}` }}
          aria-hidden="true"
        >
          <span>{title}</span>
        </div>
      )
    );
  };
  return (
    <figure class="selector-venn" aria-label="The objects in each circle">
      <div class="selector-circles" style={{ "--regions": Math.max(possible.length, 1) }}>
        {circle("onlyFirst", "First")}
        {circle("onlySecond", "Second")}
        {possible.map(([region, title], index) => (
          <div key={region} class="selector-region" style={{ gridColumn: index + 1 }}>
            <Members title={title} region={objects[region]} pods={pods} />
          </div>
        ))}
      </div>
      {objects.neither.count > 0 && (
        <div class="selector-outside">
          <span class="muted small" aria-hidden="true">
            In neither
          </span>
          <Members title="In neither" region={objects.neither} pods={pods} />
        </div>
      )}
    </figure>
  );
}

function Members({ title, region, pods }: { title: string; region: Region; pods: boolean }): JSX.Element {
  return (
    <ul aria-label={title}>
      {region.first.slice(0, mostNamed).map((object) => (
        <li key={object.index} class="chip" title={`${object.kind} ${object.name}`}>
          <ObjectLink object={object} part={pods ? "podLabels" : "labels"}>
            {object.name || object.kind}
          </ObjectLink>
        </li>
      ))}
      {region.count > mostNamed && <li class="small">and {(region.count - mostNamed).toLocaleString("en")} more</li>}
    </ul>
  );
}
