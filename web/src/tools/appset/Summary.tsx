import type { JSX } from "preact";
import type { Result } from "../../engine/types/appset";
import { count } from "../../workspace/count";

/** The answer in one line. */
export function Summary({ result }: { result: Result }): JSX.Element {
  const { sets, total } = result;
  const failed = sets.filter((set) => set.failed).length;
  if (sets.length === 0) return <>No ApplicationSet yet</>;
  return (
    <>
      {sets.length > 1 ? count(sets.length, "ApplicationSet") : causeOf(result)} → {count(total, "Application")}
      {failed > 0 && (
        <span class="badge badge-error">
          {sets.length > 1 ? `${failed} would apply nothing` : "Argo CD would apply nothing"}
        </span>
      )}
    </>
  );
}

function causeOf({ sets, clusters, selected }: Result): string {
  const generators = sets.flatMap((set) => set.generators);
  if (selected > 0 || generators.some(({ kind }) => kind === "clusters"))
    return `${selected.toLocaleString("en")} of ${count(clusters, "cluster")}`;
  const rows = generators.reduce((sum, { parent, rows }) => sum + (parent ? 0 : rows), 0);
  return count(rows, "parameter set");
}
