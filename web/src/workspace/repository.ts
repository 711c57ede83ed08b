import type { Repository } from "../engine/types/appset";
import type { RenderOptions } from "../engine/types/repo";
import type { Options } from "./workspace";

/**
 * What the user has stated of Argo CD, among the options of the Applications view. Those may come from a link, so one
 * of the wrong type is left out.
 */
export function statedSettings(options: Options) {
  return {
    namespace: asText(options.namespace),
    policy: asText(options.policy),
    policyOverride: asSwitch(options.policyOverride),
    newGitFileGlobbing: asSwitch(options.newGitFileGlobbing),
    clusterVersions: Object.fromEntries(entriesOf(options.clusterVersions).filter(hasText)),
    repositories: repositoriesOf(options),
  };
}

/** The options of the operations on a whole repository. A chart that is dropped lies at the top. */
export function repositoryOptions(options: Options): RenderOptions {
  return { ...statedSettings(options), charts: ["."] };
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

const asText = (value: unknown): string | undefined => (typeof value === "string" && value ? value : undefined);
const asSwitch = (value: unknown): boolean | undefined => (typeof value === "boolean" ? value : undefined);
const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const entriesOf = (value: unknown): [string, unknown][] =>
  value && typeof value === "object" ? Object.entries(value) : [];
const hasText = (entry: [string, unknown]): entry is [string, string] => typeof entry[1] === "string";
