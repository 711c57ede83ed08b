// Code generated from the Go types by `make types`. DO NOT EDIT.

import type { Edit } from "./api";

export interface Operations {
  "clusters": { options: ClustersOptions; result: Fleet };
  "clusters.label": { options: LabelOptions; result: LabelEdits };
}

/** Build is a kustomization's output. The files that went into it are not read a second time. */
export interface Build {
  /** holds the kustomization */
  folder: string;
  /** the request's file that holds the output */
  file: string;
}

/** ClustersOptions are those of [Clusters]. */
export interface ClustersOptions {
  /** Namespace is Argo CD's own, where it looks for cluster Secrets. By default it is taken from the input. */
  namespace?: string;
  /** Policy is the controller's --policy: sync, create-only, create-update or create-delete. */
  policy?: string;
  /** PolicyOverride lets an ApplicationSet choose its own policy. By default it can, unless Policy is set. */
  policyOverride?: boolean;
  /** NewGitFileGlobbing is the controller's --enable-new-git-file-globbing. */
  newGitFileGlobbing?: boolean;
  /** ClusterVersions gives Kubernetes versions by cluster name, for Secrets that ask for the version label. */
  clusterVersions?: Record<string, string>;
  /** Repositories are the checkouts at hand, for git generators and to look up each Application's paths. */
  repositories?: Repository[];
  /** Builds are the kustomizations that the caller has built. */
  builds?: Build[];
  /** also write the fleet as Secrets */
  yaml?: boolean;
}

/** Fleet is the result of [Clusters]. */
export interface Fleet {
  /** Argo CD's own, stated or assumed */
  namespace: string;
  /** by name, with the implicit local cluster last */
  clusters: FleetCluster[];
  /** Secrets that Argo CD does not take for clusters */
  ignored: FleetCluster[];
  yaml?: string;
}

/** FleetCluster is one cluster of a [Fleet]. */
export interface FleetCluster {
  name: string;
  server: string;
  project?: string;
  labels?: Record<string, string>;
  annotations?: Record<string, string>;
  /** Secret, ExternalSecret, SealedSecret, argocd cluster list or implicit */
  source: string;
  /** the Secret's own name */
  secret?: string;
  /** the file that holds it */
  file?: string;
  /** the parameters that hold a stand-in */
  unknown?: string[];
  /** why it is ignored */
  reason?: string;
}

/** LabelEdits is the result of [LabelCluster]. It has no edits when the label is already as wanted. */
export interface LabelEdits {
  edits: Edit[];
}

/** LabelOptions are those of [LabelCluster]. */
export interface LabelOptions {
  /** Namespace is Argo CD's own, where it looks for cluster Secrets. By default it is taken from the input. */
  namespace?: string;
  /** Policy is the controller's --policy: sync, create-only, create-update or create-delete. */
  policy?: string;
  /** PolicyOverride lets an ApplicationSet choose its own policy. By default it can, unless Policy is set. */
  policyOverride?: boolean;
  /** NewGitFileGlobbing is the controller's --enable-new-git-file-globbing. */
  newGitFileGlobbing?: boolean;
  /** ClusterVersions gives Kubernetes versions by cluster name, for Secrets that ask for the version label. */
  clusterVersions?: Record<string, string>;
  /** Repositories are the checkouts at hand, for git generators and to look up each Application's paths. */
  repositories?: Repository[];
  /** Builds are the kustomizations that the caller has built. */
  builds?: Build[];
  /** its name */
  cluster?: string;
  /** tells two clusters of one name apart */
  server?: string;
  key?: string;
  value?: string;
  remove?: boolean;
}

/** Repository says which folder holds a git repository. */
export interface Repository {
  /** without one, the folder stands for every repository not named by another */
  url?: string;
  /** "." is the root of the request's files */
  folder: string;
}
