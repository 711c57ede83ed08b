import type { JSX } from "preact";
import { useTool } from "../../../view/context";
import { useScope } from "../scope";

/** The first Applications of a lone ApplicationSet. Each opens in the Applications tab. */
export function Preview(): JSX.Element | null {
  const { setTab } = useTool();
  const { result, setFocus } = useScope();
  const { sets, total, applications } = result;
  if (sets.length !== 1 || total === 0) return null;
  const open = (application: number): void => {
    setFocus({ application });
    setTab("applications");
  };
  return (
    <>
      <h2>{total > applications.length ? `The first ${applications.length} Applications` : "Applications"}</h2>
      <ul class="appset-preview">
        {applications.map(({ name, cluster, namespace, blocked }, index) => (
          <li key={index} class="card">
            <button type="button" class="appset-choice" onClick={() => open(index)}>
              {name || <i>no name</i>}
            </button>{" "}
            {blocked && <span class="badge badge-error">not applied</span>}
            <span class="appset-reason">
              on {cluster}
              {namespace && `, in ${namespace}`}
            </span>
          </li>
        ))}
      </ul>
    </>
  );
}
