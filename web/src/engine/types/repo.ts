// Code generated from the Go types by `make types`. DO NOT EDIT.

import type { Position } from "./api";

export interface Operations {
  "render": { options: RenderOptions; result: Rendering };
}

/** Application is one Application with what it deploys. */
export interface Application {
  application: string;
  status: Status;
  /** why it is not rendered */
  reason?: string;
  /** what to supply or mend */
  advice?: string;
  instance?: string;
  cluster: string;
  /** the destination's */
  namespace?: string;
  /** the ApplicationSet that generates it */
  set?: string;
  /** what it is generated for */
  row?: string;
  /** the Application that renders it, or its set */
  parent?: string;
  position: Position;
  sources: Source[];
  /** Objects are as the repo-server gives them: the destination's namespace is not filled in, and hooks are there. */
  objects: Record<string, unknown>[];
  /** one for each object */
  origins: Origin[];
}

/** Need is something remote that a source uses. */
export interface Need {
  /** chart, git or file */
  kind: string;
  url: string;
  name?: string;
  /** a version, a range or a revision */
  version?: string;
  /** the version always means the same */
  fixed: boolean;
  atHand: boolean;
  /** where the cache keeps it */
  place?: string;
}

/** Origin names an object, and says where it comes from. */
export interface Origin {
  kind: string;
  name: string;
  /** that it is applied to */
  namespace?: string;
  /** a generated name without its suffix */
  stem?: string;
  hook?: string;
  /** an index into Sources */
  source: number;
  position: Position;
  /** the paths of the values that differ on each render */
  random?: string[];
  /** the ConfigMaps and Secrets of a workload, as Kind/name */
  uses?: string[];
  /** the workloads of a Service, as Kind/name */
  selects?: string[];
  yaml?: string;
}

/** RenderOptions are those of [Render]. An empty filter takes all. */
export interface RenderOptions {
  /** Roots are the files and folders that were applied by hand. A folder is built. By default they are found. */
  roots?: string[];
  /** Fleet are files or folders of clusters, projects and fixtures that Argo CD has too. */
  fleet?: string[];
  /** Repositories are the checkouts at hand. By default the folder is taken for the URLs whose paths it holds. */
  repositories?: Repository[];
  /** Charts are folders of remote charts, as NAME-VERSION/ or NAME-VERSION.tgz. */
  charts?: string[];
  /** Cache is the folder in which genscope fetch stores what is remote. */
  cache?: string;
  /** Rendered names the file that holds a plugin's output, by Application, or by a Kustomize plugin's Kind/name. */
  rendered?: Record<string, string>;
  /** KustomizeOptions are Argo CD's kustomize.buildOptions. By default they are taken from the files. */
  kustomizeOptions?: string;
  /** KubeVersion is what a chart is told of the cluster's version. */
  kubeVersion?: string;
  /** APIVersions are what a chart is told that the cluster serves, beside Kubernetes' own. */
  apiVersions?: string[];
  /** Namespace is Argo CD's own. By default it is taken from the input. */
  namespace?: string;
  /** Policy is the ApplicationSet controller's --policy: sync, create-only, create-update or create-delete. */
  policy?: string;
  /** PolicyOverride lets an ApplicationSet choose its own policy. By default it can, unless Policy is set. */
  policyOverride?: boolean;
  /** NewGitFileGlobbing is the controller's --enable-new-git-file-globbing. */
  newGitFileGlobbing?: boolean;
  /** ClusterVersions gives Kubernetes versions by cluster name, for Secrets that ask for the version label. */
  clusterVersions?: Record<string, string>;
  /** Dir is the repository's folder. The default is the top of the tree. */
  dir?: string;
  /** Config is the settings file. The default is .genscope.yaml in Dir, if that exists. */
  config?: string;
  /** DefaultCache is the Cache if no setting names one. */
  defaultCache?: string;
  /** only these are rendered */
  applications?: string[];
  clusters?: string[];
  /** in any case */
  kinds?: string[];
  /** leave out Objects, and give only their Origins */
  brief?: boolean;
  /** write each object in its Origin too */
  yaml?: boolean;
  /** without it, the values of Secrets are masked */
  showSecrets?: boolean;
}

/** Rendering is the result of [Render]. */
export interface Rendering {
  roots: Root[];
  /** a parent before its children */
  applications: Application[];
  /** all that is remote, at hand or not */
  needs: Need[];
}

/** Repository says which folder holds a git repository. */
export interface Repository {
  /** without one, the folder stands for those whose paths it holds */
  url?: string;
  folder: string;
}

/** Root is a file or folder that is taken to be applied by hand. */
export interface Root {
  name: string;
  instance?: string;
  built?: boolean;
}

/** Source is one source of an Application. */
export interface Source {
  /** directory, kustomize, helm or plugin */
  tool?: string;
  url: string;
  revision?: string;
  path?: string;
  chart?: string;
  /** where it was read */
  folder?: string;
}

/** Status says whether an Application's objects are known. */
export type Status = "rendered" | "failed" | "not-rendered";
