import type { JSX } from "preact";
import type { Field, Path } from "../../../engine/types/appset";
import { useBench } from "../../../shell/bench";
import { SourceLink } from "../../../shell/SourceLink";
import { Icon } from "../../../ui/Icon";
import { Verdict } from "../../../ui/Verdict";

/** Whether an Application's paths and value files are in the repository. */
export function Paths({ paths, fields }: { paths: readonly Path[]; fields: readonly Field[] }): JSX.Element {
  const { workspace, openTool } = useBench();
  const { files, before } = workspace;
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
          {kustomize && openTool && (
            <button
              type="button"
              class="button button-small"
              onClick={() => openTool("kustomize", { files, before, options: { dir: name } })}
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
