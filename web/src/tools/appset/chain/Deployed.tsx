import type { JSX } from "preact";
import { count } from "../../../workspace/count";
import { useRendering } from "./rendering";

/** The answer in one line, for Applications that no ApplicationSet makes. */
export function Deployed(): JSX.Element {
  const { result, pending } = useRendering();
  if (!result) return <>{pending ? "Rendering the Applications…" : "No result"}</>;
  const { applications } = result;
  const having = (status: string): number => applications.filter((each) => each.status === status).length;
  const [failed, unknown] = [having("failed"), having("not-rendered")];
  const objects = applications.reduce((sum, { origins }) => sum + origins.length, 0);
  return (
    <>
      {failed > 0 && <span class="tone-error">Argo CD cannot render {count(failed, "Application")} </span>}
      <span class={failed > 0 ? "results-aside" : undefined}>
        {count(applications.length, "Application")}
        {unknown < applications.length && ` → ${count(objects, "object")}`}
      </span>
      {unknown > 0 && <span class="badge badge-warning">{unknown.toLocaleString("en")} not rendered</span>}
    </>
  );
}
