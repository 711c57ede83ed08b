import type { SourceFile } from "../../../engine/types/api";
import type { ClustersOptions, Repository } from "../../../engine/types/appset";
import type { Options } from "../../../workspace/workspace";

/** What Argo CD knows and the manifests do not say. Every operation takes these. */
export type Settings = Omit<ClustersOptions, "yaml">;

/** What a lone template is rendered with. It is a file and no option, so that a credential in it is left out of links. */
export const parametersFile = "sample-parameters.yaml";

/** A workspace's options may come from a link, so one of the wrong type is left out. */
export function settingsOf({ files, options }: { files: readonly SourceFile[]; options: Options }): Settings {
  const named = repositoriesOf(options);
  const isRootImplied = isFolder(files) && named.every(({ url }) => url);
  return {
    parameters: files.find(({ name }) => name === parametersFile)?.text,
    namespace: asText(options.namespace),
    policy: asText(options.policy),
    policyOverride: asSwitch(options.policyOverride),
    newGitFileGlobbing: asSwitch(options.newGitFileGlobbing),
    clusterVersions: Object.fromEntries(entriesOf(options.clusterVersions).filter(hasText)),
    repositories: isRootImplied ? [...named, { folder: "." }] : named,
    kustomize: options.kustomize ? foldersToBuild(options) : undefined,
  };
}

/** The repositories that the user has named. */
export function repositoriesOf(options: Options): Repository[] {
  return listOf(options.repositories).flatMap((each) => {
    const { url, folder } = Object.fromEntries(entriesOf(each));
    return typeof folder === "string" ? { url: asText(url), folder } : [];
  });
}

/** The folders that Kustomize builds before the ApplicationSets are read. */
export function foldersToBuild(options: Options): string[] {
  return [...new Set(listOf(options.kustomize).flatMap((each) => asText(each) ?? []))];
}

/** Whether the files came as a folder, and not as a few pasted manifests. */
export function isFolder(files: readonly SourceFile[]): boolean {
  return files.some((file) => file.role === "found" || file.name.includes("/"));
}

const asText = (value: unknown): string | undefined => (typeof value === "string" && value ? value : undefined);
const asSwitch = (value: unknown): boolean | undefined => (typeof value === "boolean" ? value : undefined);
const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const entriesOf = (value: unknown): [string, unknown][] =>
  value && typeof value === "object" ? Object.entries(value) : [];
const hasText = (entry: [string, unknown]): entry is [string, string] => typeof entry[1] === "string";
