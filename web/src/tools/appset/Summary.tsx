import type { JSX } from "preact";
import type { Result } from "../../engine/types/appset";
import { count } from "../../workspace/count";

/** The answer in one line, the worst first. */
export function Summary({ result }: { result: Result }): JSX.Element {
  const { sets, total, samples } = result;
  if (sets.length === 0) return <>No ApplicationSet yet</>;
  const worst = worstOf(result);
  const made = sets.every(({ fragment }) => fragment?.noTemplate) ? rowsOf(result) : count(total, "Application");
  const cause = sets.length > 1 ? count(sets.length, "ApplicationSet") : causeOf(result);
  // A cluster whose row fails is selected all the same, and `selected` does not count it.
  const outcome =
    sets.length === 1 && sets[0]?.failed ? `${made} could be rendered` : cause === made ? made : `${cause} → ${made}`;
  return (
    <>
      {worst && <span class={`tone-${worst.tone}`}>{worst.words} </span>}
      {worst ? <span class="results-aside">{outcome}</span> : outcome}
      {!!samples && <span class="badge badge-accent">sample clusters</span>}
    </>
  );
}

function worstOf({ sets }: Result): { tone: "error" | "warning"; words: string } | undefined {
  const stopped = sets.filter(
    ({ failed, incomplete, blocked, applications }) => !incomplete && (failed || blocked === applications),
  ).length;
  const blocked = sets.reduce((sum, set) => sum + (set.blocked ?? 0), 0);
  const nothing = "Argo CD would apply nothing";
  if (stopped === sets.length) return { tone: "error", words: nothing };
  if (stopped > 0) return { tone: "error", words: `${nothing} of ${count(stopped, "ApplicationSet")}` };
  if (blocked > 0) return { tone: "error", words: `Argo CD would not apply ${count(blocked, "Application")}` };
  if (sets.some(({ incomplete }) => incomplete))
    return { tone: "warning", words: "A repository or a fixture is missing" };
  return undefined;
}

function causeOf(result: Result): string {
  const { sets, clusters, selected } = result;
  const generators = sets.flatMap((set) => set.generators);
  if (sets[0]?.fragment?.parameters) return "Sample parameters";
  if (selected > 0 || generators.some(({ kind }) => kind === "clusters"))
    return `${selected.toLocaleString("en")} of ${count(clusters, "cluster")}`;
  return rowsOf(result);
}

function rowsOf({ sets }: Result): string {
  const rows = sets.flatMap((set) => set.generators).reduce((sum, { parent, rows }) => sum + (parent ? 0 : rows), 0);
  return count(rows, "parameter set");
}
