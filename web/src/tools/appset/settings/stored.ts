import type { SourceFile } from "../../../engine/types/api";
import type { ClustersOptions } from "../../../engine/types/appset";
import { foldersToBuild, statedSettings } from "../../../workspace/repository";
import { fileNamed, type Options } from "../../../workspace/workspace";

/** What Argo CD knows and the manifests do not say. Every operation takes these. */
export type Settings = Omit<ClustersOptions, "yaml">;

/** What a lone template is rendered with. It is a file and no option, so that a credential in it is left out of links. */
export const parametersFile = "sample-parameters.yaml";

export function settingsOf({ files, options }: { files: readonly SourceFile[]; options: Options }): Settings {
  const { repositories: named, ...stated } = statedSettings(options);
  const isRootImplied = isFolder(files) && named.every(({ url }) => url);
  return {
    ...stated,
    parameters: fileNamed(files, parametersFile)?.text,
    repositories: isRootImplied ? [...named, { folder: "." }] : named,
    kustomize: options.kustomize ? foldersToBuild(options) : undefined,
  };
}

/** Whether the files came as a folder, and not as a few pasted manifests. */
export function isFolder(files: readonly SourceFile[]): boolean {
  return files.some((file) => file.role === "found" || file.name.includes("/"));
}
