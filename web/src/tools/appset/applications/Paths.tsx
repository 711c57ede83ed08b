import type { JSX } from "preact";
import type { Field, Path } from "../../../engine/types/appset";
import { Icon } from "../../../ui/Icon";
import { Verdict } from "../../../ui/Verdict";
import { useTool } from "../../../view/context";
import { SourceLink } from "../../../view/SourceLink";

/** Whether an Application's paths and value files are in the repository. */
export function Paths({ paths, fields }: { paths: readonly Path[]; fields: readonly Field[] }): JSX.Element {
  const { store, files, embedded } = useTool();
  return (
    <ul class="appset-paths" aria-label="Paths">
      {paths.map(({ field, path, name, exists, optional, kustomize }) => (
        <li key={field} class="row">
          <Verdict matched={exists}>
            <SourceLink
              at={
                files.some((file) => file.name === name)
                  ? { file: name }
                  : fields.find((each) => each.path === field)?.position
              }
            >
              <code class="appset-value">{path}</code>
            </SourceLink>
          </Verdict>
          <span class="small muted">
            {exists ? "exists" : "is missing"}
            {!exists && optional && ", and ignoreMissingValueFiles hides that"}
          </span>
          {kustomize && !embedded && (
            <button
              type="button"
              class="button button-small"
              onClick={() => store.openView("kustomize", { dir: name })}
            >
              <Icon name="arrow" />
              Open in Kustomize
            </button>
          )}
        </li>
      ))}
    </ul>
  );
}
