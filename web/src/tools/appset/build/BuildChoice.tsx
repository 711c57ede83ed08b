import type { JSX } from "preact";
import { IconButton } from "../../../ui/Icon";
import { useTool } from "../../../view/context";
import { foldersToBuild } from "../../../workspace/repository";

/** Chooses the folders that Kustomize builds before the ApplicationSets are read. */
export function BuildChoice(): JSX.Element {
  const { files, options, setOptions } = useTool();
  const chosen = foldersToBuild(options);
  const others = files
    .flatMap(({ name }) => name.match(/^(?:(.*)\/)?(?:kustomization\.ya?ml|Kustomization)$/)?.slice(1) ?? [])
    .map((folder: string | undefined) => folder ?? ".")
    .filter((folder) => !chosen.includes(folder));
  return (
    <>
      <p class="small muted">
        When a kustomization patches an ApplicationSet, Argo CD sees the built one and not the raw file.
        {chosen.length + others.length === 0 && " There is no kustomization among the files."}
      </p>
      {chosen.map((folder) => (
        <p key={folder} class="row">
          <span class="chip">{folder}</span>
          <IconButton
            icon="trash"
            label={`Stop building ${folder}`}
            onClick={() => setOptions({ kustomize: chosen.filter((each) => each !== folder) })}
          />
        </p>
      ))}
      {others.length > 0 && (
        <form
          class="appset-pair-form"
          onSubmit={(event) => {
            event.preventDefault();
            setOptions({ kustomize: [...chosen, event.currentTarget.querySelector("select")?.value] });
          }}
        >
          <label class="field">
            Folder to build
            <select class="input">
              {others.map((folder) => (
                <option key={folder}>{folder}</option>
              ))}
            </select>
          </label>
          <button type="submit" class="button">
            Build
          </button>
        </form>
      )}
    </>
  );
}
