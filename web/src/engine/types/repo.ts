// Code generated from the Go types by `make types`. DO NOT EDIT.

import type { Position } from "./api";

export interface Operations {
  "render": { options: RenderOptions; result: Rendering };
  "diff": { options: DiffOptions; result: Comparison };
  "check": { options: CheckOptions; result: Coverage };
}

/** Action is what becomes of an Application. */
export type Action = "create" | "update" | "delete" | "rename" | "recreate";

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

/** Approval lets one named deletion pass --fail-on delete and prune. */
export interface Approval {
  /** Application is the one that is deleted, with what goes with it, or the one that has Object. */
  application: string;
  /** Object is the one object that is pruned, as Kind/name. */
  object?: string;
  /** Instance limits the approval to one Argo CD. */
  instance?: string;
  reason: string;
}

/** Change is what the change of the manifests means for one Application. */
export interface Change {
  action: Action;
  name: string;
  /** of a rename */
  newName?: string;
  newNamespace?: string;
  /** the Application's own */
  namespace: string;
  /** the name of its ApplicationSet */
  set?: string;
  /** if another one takes over */
  newSet?: string;
  /** the destination cluster's name, or the destination as written */
  cluster: string;
  /** prod-eu no longer matches env=prod */
  cause: string;
  /** of the cause; only the first 200 changes of a response have one */
  position?: Position;
  /** Happens says whether Argo CD makes the change. Of a rename it says whether the old Application is deleted. */
  happens: boolean;
  /** whether it is deleted depends on something that the input does not say */
  atRisk?: boolean;
  /** why it does not, or what it depends on */
  reason?: string;
  /** only of a deletion that happens */
  resources?: Resources;
  resourcesReason?: string;
  fields?: FieldChange[];
  /** The rest is given only by the comparison of a whole repository. its Argo CD, if there are several */
  instance?: string;
  /** it is no Application, but what a side's own kustomization builds */
  isByHand?: boolean;
  /** indexes into the comparison's objects */
  objects?: number[];
  /** why its objects are not known */
  notCompared?: string;
  /** what to run or give, so that they are */
  supply?: string;
  /** why it can no longer be rendered */
  broken?: string;
  /** why its sync fails */
  refused?: string;
  /** on what the sync does */
  notes?: string[];
  /** how to make a deletion safely */
  advice?: string;
  /** the reason of the approval that covers its deletion */
  approved?: string;
  /** the index of the first change that reads the same */
  like?: number;
}

/** CheckOptions are those of [Check]. */
export interface CheckOptions {
  /** Roots are the files and folders that were applied by hand. A folder is built. By default they are found. */
  roots?: string[];
  /** Fleet are files or folders of clusters, projects and fixtures that Argo CD has too. */
  fleet?: string[];
  /** Repositories are the available checkouts. By default the folder is taken for the URLs whose paths it holds. */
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
  /** OnlyNew leaves out the problems that the workspace's earlier side has too. */
  onlyNew?: boolean;
}

/** Comparison is the result of [Diff]. */
export interface Comparison {
  /** Tool is [ToolKustomize] for two Kustomize trees with nothing for Argo CD. The rest is then empty, and the operation kustomize.diff compares them. */
  tool: string;
  /** These count what really happens. Both halves of a rename count, as created and as deleted. */
  created: number;
  changed: number;
  deleted: number;
  /** of the deleted, those whose deployed resources go too */
  destroyed: number;
  /** changes that Argo CD does not make */
  held: number;
  /** Applications whose objects may differ, and are not known */
  notCompared?: number;
  unchanged: number;
  /** ApplicationSets that fail after the change, so that nothing of them is applied */
  failed: string[];
  /** ApplicationSets that are not compared, because a repository or a fixture was not given */
  unknown: string[];
  total: number;
  /** those in the range: deletions first, and what does not happen last */
  changes: Change[];
  /** all that differ; in each Application, the losses first */
  objects: Object[];
  /** Gaps are the ApplicationSets, roots and submodules whose Applications cannot be told, though the change affects them. */
  gaps: Gap[];
  /** SettingsChanges are the edits to the settings file, which can loosen the gate that judges them. */
  settingsChanges: FieldChange[];
  newApprovals: Approval[];
}

/** Coverage is the result of [Check]: what was looked at. The problems are its diagnostics. */
export interface Coverage {
  /** ApplicationSets */
  sets: number;
  /** those that were rendered, or that fail */
  applications: number;
  /** those that need what is not available */
  notRendered: number;
  /** the kustomizations that no Application or other kustomization uses */
  overlays: number;
  /** those of them that were built without a remote part */
  incomplete: number;
  /** the manifests that nothing uses */
  files: number;
  objects: number;
  /** warnings and errors that the settings silence */
  ignored: number;
  /** warnings and errors that the earlier side has too */
  preexisting: number;
}

/** DiffOptions are those of [Diff]. Options describe the later side, and the earlier one as far as Before is silent. */
export interface DiffOptions {
  /** Roots are the files and folders that were applied by hand. A folder is built. By default they are found. */
  roots?: string[];
  /** Fleet are files or folders of clusters, projects and fixtures that Argo CD has too. */
  fleet?: string[];
  /** Repositories are the available checkouts. By default the folder is taken for the URLs whose paths it holds. */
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
  before?: Earlier;
  /** NoDir says that the later side is no folder, but only the workspace's own files. */
  noDir?: boolean;
  /** Build takes each side's folder for its one root, and builds it. */
  build?: boolean;
  /** Tool is [ToolApplications] or [ToolKustomize]. By default the input decides. */
  tool?: string;
  /** FailOn lists the gates that give an error: delete, prune, refused and unknown. */
  failOn?: string[];
}

/** Earlier describes the earlier side. */
export interface Earlier {
  dir?: string;
  noDir?: boolean;
  /** Live says that its Applications are those in the cluster, even if they have no uid or status. */
  live?: boolean;
  /** Repositories take the place of the later side's. By default each is the same place in this side's tree. */
  repositories?: Repository[];
  /** UnreadSubmodules are the folders that differ, and whose earlier files are not in the tree. */
  unreadSubmodules?: string[];
}

/** Fate is what a sync does about an object. */
export type Fate = "pruned" | "deleted" | "recreated" | "at-risk" | "waits" | "stays" | "refused";

/** FieldChange is one field that differs. A side that lacks the field has no value. */
export interface FieldChange {
  /** spec.sources[0].targetRevision */
  path: string;
  before?: unknown;
  after?: unknown;
  /** why Argo CD does not write the new value */
  ignored?: string;
  /** of a value of several lines */
  hunks?: Hunk[];
  /** it is a version label */
  isNoise?: boolean;
}

/** Gap is something whose Applications are not known. */
export interface Gap {
  /** such as "ApplicationSet web" */
  name: string;
  instance?: string;
  /** so its Applications are deleted */
  isRemoved?: boolean;
  reason: string;
  advice?: string;
  position?: Position;
  approved?: string;
}

/** Hunk is one run of changed lines in a value of several, with the lines around it. */
export interface Hunk {
  beforeLine: number;
  afterLine: number;
  /** each starts with a space, - or + */
  lines: string[];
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

/** Object is one deployed object that differs. */
export interface Object {
  /** "" for one that is applied by hand */
  application: string;
  instance?: string;
  kind: string;
  namespace?: string;
  /** of a generated object, without its suffix */
  name: string;
  /** with the suffix */
  beforeName?: string;
  afterName?: string;
  /** Create, Update or Delete: what becomes of it in the rendered output */
  action: Action;
  hook?: string;
  /** what the sync then does, if it is not simply applied */
  fate?: Fate;
  fateReason?: string;
  /** it is a claim, a volume, a Namespace, a StatefulSet or a CRD */
  holdsData?: boolean;
  /** the reason of the approval that covers its deletion */
  approved?: string;
  rollout?: Rollout;
  /** of the rollout */
  reasons?: string[];
  /** the edit that began it, unless that is its Application's own cause */
  cause?: string;
  /** of that edit */
  position?: Position;
  /** the keys of a ConfigMap or Secret first */
  fields?: FieldChange[];
  /** only its version labels change */
  isNoise?: boolean;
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
  /** Repositories are the available checkouts. By default the folder is taken for the URLs whose paths it holds. */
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
  /** all that is remote, available or not */
  needs: Need[];
}

/** Repository says which folder holds a git repository. */
export interface Repository {
  /** without one, the folder stands for those whose paths it holds */
  url?: string;
  folder: string;
}

/** Resources is what becomes of the resources that a deleted Application has deployed. */
export type Resources = "deleted" | "kept";

/** Rollout says what happens to a workload's Pods. */
export type Rollout = "rolls-out" | "no-restart" | "next-run" | "refused";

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
