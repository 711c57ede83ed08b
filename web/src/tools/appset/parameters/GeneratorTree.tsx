import type { JSX } from "preact";
import type { Generator, ParametersOptions } from "../../../engine/types/appset";
import { count } from "../../../workspace/count";

/** With neither, the rows of the generators at the top. */
export type Choice = Pick<ParametersOptions, "generator" | "dropped">;

interface Props {
  generators: readonly Generator[];
  choice: Choice;
  onChoose(choice: Choice): void;
}

/** Every generator, the children of a matrix or merge under it, with how many rows each gave and lost. */
export function GeneratorTree({ generators, choice, onChoose }: Props): JSX.Element {
  const top = generators.filter(({ parent }) => !parent);
  const dropped = generators.reduce((sum, each) => sum + each.dropped, 0);
  const chosen = choice.generator ?? (top.length === 1 && !choice.dropped ? top[0]?.id : undefined);
  const item = (picks: Choice, isChosen: boolean, content: JSX.Element): JSX.Element => (
    <button type="button" aria-current={isChosen} onClick={() => onChoose(picks)}>
      {content}
    </button>
  );
  const branch = (parent: string | undefined): JSX.Element[] =>
    generators
      .filter((each) => each.parent === parent)
      .map((generator) => {
        const children = branch(generator.id);
        return (
          <li key={generator.id}>
            {item({ generator: generator.id }, generator.id === chosen, <Caption of={generator} />)}
            {children.length > 0 && <ul>{children}</ul>}
          </li>
        );
      });
  return (
    <ul class="appset-tree" aria-label="Generators">
      {top.length > 1 && <li>{item({}, !chosen && !choice.dropped, <b>All generators</b>)}</li>}
      {branch(undefined)}
      <li>{item({ dropped: true }, choice.dropped ?? false, <b>{count(dropped, "dropped row")}</b>)}</li>
    </ul>
  );
}

function Caption({ of: { id, kind, summary, rows, dropped, failed } }: { of: Generator }): JSX.Element {
  return (
    <>
      <span>
        <span class="muted">{id}</span> <b>{kind}</b>
      </span>{" "}
      <span class={failed ? "badge badge-error" : "appset-tree-count"}>
        {failed ? "fails" : count(rows, "row")}
        {!failed && dropped > 0 && `, ${dropped.toLocaleString("en")} dropped`}
      </span>{" "}
      {summary && <code>{summary}</code>}
    </>
  );
}
