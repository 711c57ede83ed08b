// Code generated from the Go types by `make types`. DO NOT EDIT.

import type { Edit, Position, SourceFile } from "./api";

export interface Operations {
  "appset": { options: Options; result: Result };
  "appset.match": { options: MatchOptions; result: MatchTable };
  "appset.coverage": { options: CoverageOptions; result: CoverageTable };
  "appset.parameters": { options: ParametersOptions; result: ParameterTable };
  "appset.explain": { options: ExplainOptions; result: Explanations };
  "appset.names": { options: NamesOptions; result: NameTable };
  "clusters": { options: ClustersOptions; result: Fleet };
  "clusters.label": { options: LabelOptions; result: LabelEdits };
  "appset.diff": { options: DiffOptions; result: Comparison };
  "appset.complete": { options: CompleteOptions; result: Completions };
  "appset.hover": { options: CompleteOptions; result: Hovered };
}

/** Action is what becomes of an Application. */
export type Action = "create" | "update" | "delete" | "rename" | "recreate";

/** Application is one generated Application. */
export interface Application {
  name: string;
  /** the ID of its ApplicationSet */
  set: string;
  /** the ID of its generator */
  generator: string;
  /** the label of its parameter set */
  row: string;
  /** the destination cluster's name, or the destination as written */
  cluster: string;
  /** the destination's */
  namespace?: string;
  /** of a RollingSync, from 1; -1 if no step takes it */
  step?: number;
  /** why Argo CD would not create or update this one */
  blocked?: string;
  /** those in an available repository */
  paths?: Path[];
  manifest?: Record<string, unknown>;
  yaml?: string;
}

/** Cell says how one requirement judged one cluster. */
export interface Cell {
  matched: boolean;
  /** short: the value, or "no tier label" */
  found: string;
  /** a sentence */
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

/** ClusterCoverage is one row of a [CoverageTable]. */
export interface ClusterCoverage {
  name: string;
  server: string;
  position: Position;
  /** one for each ApplicationSet */
  cells: Delivery[];
}

/** ClusterMatch is one row of a [MatchTable]. */
export interface ClusterMatch {
  name: string;
  normalized: string;
  /** the name, cut where characters change */
  pieces: Piece[];
  /** other names with this normalized form; at most ten */
  sameAs?: string[];
  server: string;
  labels: Record<string, string>;
  /** of its Secret; empty for the implicit local cluster */
  position: Position;
  /** a Secret that Argo CD does not take for a cluster */
  ignored?: boolean;
  selected: boolean;
  /** it matches, and its row then runs into an error */
  failed?: boolean;
  /** why it is left out, or why its row is dropped later */
  reason?: string;
  /** one for each requirement that it was tested on, in order */
  cells: Cell[];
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
  /** Repositories are the available checkouts, for git generators and to look up each Application's paths. */
  repositories?: Repository[];
  /** Dir is the folder that the found files come from. It is taken for each repository whose paths it holds, and its Applications are followed to the ApplicationSets and clusters that they render. Its .genscope.yaml fills in what these settings leave open. */
  dir?: string;
  /** Kustomize names folders to build. Their output is read in place of the files that went into it. */
  kustomize?: string[];
  /** Parameters is what a template with no generator is rendered with: the YAML of a map, or of a list of maps. By default they are made up. */
  parameters?: string;
  /** also write the fleet as Secrets */
  yaml?: boolean;
}

/** Comparison says what Argo CD does to the Applications when the manifests change. */
export interface Comparison {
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
}

/** CompleteOptions is a cursor, and the settings that the generators run under. */
export interface CompleteOptions {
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
  /** Repositories are the available checkouts, for git generators and to look up each Application's paths. */
  repositories?: Repository[];
  /** Dir is the folder that the found files come from. It is taken for each repository whose paths it holds, and its Applications are followed to the ApplicationSets and clusters that they render. Its .genscope.yaml fills in what these settings leave open. */
  dir?: string;
  /** Kustomize names folders to build. Their output is read in place of the files that went into it. */
  kustomize?: string[];
  /** Parameters is what a template with no generator is rendered with: the YAML of a map, or of a list of maps. By default they are made up. */
  parameters?: string;
  file?: string;
  line?: number;
  /** of the character after the cursor */
  column?: number;
}

/** Completion is one thing to type. */
export interface Completion {
  /** to show, and to match against what is typed */
  label: string;
  /** to put in its place */
  insert: string;
  /** a type, a signature or an example */
  detail: string;
  /** field, value, parameter, function, keyword or label */
  kind: string;
}

/** Completions is what can be typed at a place. */
export interface Completions {
  /** From is the column where the replaced text starts. It ends at the cursor. */
  from: number;
  items: Completion[];
}

/** CoverageOptions are those of [Coverage]. */
export interface CoverageOptions {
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
  /** Repositories are the available checkouts, for git generators and to look up each Application's paths. */
  repositories?: Repository[];
  /** Dir is the folder that the found files come from. It is taken for each repository whose paths it holds, and its Applications are followed to the ApplicationSets and clusters that they render. Its .genscope.yaml fills in what these settings leave open. */
  dir?: string;
  /** Kustomize names folders to build. Their output is read in place of the files that went into it. */
  kustomize?: string[];
  /** Parameters is what a template with no generator is rendered with: the YAML of a map, or of a list of maps. By default they are made up. */
  parameters?: string;
  /** only the cluster of this name */
  cluster?: string;
  /** a part of the cluster's name, in any case, or a label as key=value; Total counts the hits */
  search?: string;
  /** a cluster is matched if it gets an Application */
  only?: Outcome;
  /** of the clusters */
  range?: Range;
}

/** CoverageTable says what each cluster gets from each ApplicationSet. */
export interface CoverageTable {
  /** IDs: the columns */
  sets: string[];
  total: number;
  /** those in the range */
  clusters: ClusterCoverage[];
}

/** Delivery is what one cluster gets from one ApplicationSet. */
export interface Delivery {
  /** the names of those with this destination */
  applications: string[];
  /** why there is none */
  reason?: string;
}

/** DiffOptions are those of [Diff]. */
export interface DiffOptions {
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
  /** Repositories are the available checkouts, for git generators and to look up each Application's paths. */
  repositories?: Repository[];
  /** Dir is the folder that the found files come from. It is taken for each repository whose paths it holds, and its Applications are followed to the ApplicationSets and clusters that they render. Its .genscope.yaml fills in what these settings leave open. */
  dir?: string;
  /** Kustomize names folders to build. Their output is read in place of the files that went into it. */
  kustomize?: string[];
  /** Parameters is what a template with no generator is rendered with: the YAML of a map, or of a list of maps. By default they are made up. */
  parameters?: string;
  /** by default the earlier side has folders of the same names */
  before?: EarlierInputs;
  /** of the changes */
  range?: Range;
}

/** EarlierInputs take the place of the same fields of [Settings] on the earlier side. */
export interface EarlierInputs {
  repositories?: Repository[];
  kustomize?: string[];
}

/** ExplainOptions are those of [Explain]. They pick Applications as [Options] do. */
export interface ExplainOptions {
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
  /** Repositories are the available checkouts, for git generators and to look up each Application's paths. */
  repositories?: Repository[];
  /** Dir is the folder that the found files come from. It is taken for each repository whose paths it holds, and its Applications are followed to the ApplicationSets and clusters that they render. Its .genscope.yaml fills in what these settings leave open. */
  dir?: string;
  /** Kustomize names folders to build. Their output is read in place of the files that went into it. */
  kustomize?: string[];
  /** Parameters is what a template with no generator is rendered with: the YAML of a map, or of a list of maps. By default they are made up. */
  parameters?: string;
  /** the ID of an ApplicationSet */
  set?: string;
  /** the name of the destination cluster */
  cluster?: string;
  /** the Application's whole name */
  name?: string;
  /** a part of its name or its cluster's, in any case */
  search?: string;
  only?: Outcome;
  range?: Range;
  /** leave out Application.YAML */
  brief?: boolean;
}

/** Explanation says how an Application came to be. */
export interface Explanation {
  /** with its YAML */
  application: Application;
  parameterSet: ParameterSet;
  /** the children of a merge that left its parameter set as it was */
  skipped?: Skip[];
  fields: Field[];
}

/** Explanations holds one explanation for each Application in the range. */
export interface Explanations {
  total: number;
  applications: Explanation[];
}

/** Field is one value in an Application. */
export interface Field {
  /** spec.source.helm.valueFiles[0] */
  path: string;
  value: string;
  /** template, generator (its own template), templatePatch or controller */
  source: string;
  /** the text that was rendered, if it holds an expression */
  template?: string;
  position: Position;
}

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

/** Fragment describes a [Set] that is written only in part, as in a manual or a chat. */
export interface Fragment {
  /** NoTemplate says that the generators give parameter sets, and there is nothing to make Applications from. */
  noTemplate?: boolean;
  /** Parameters is the YAML that a template with no generator was rendered with. [Settings] can give others. */
  parameters?: string;
}

/** Generator is one generator of an ApplicationSet, at any depth. */
export interface Generator {
  /** 1 is the first generator, and 1.2 its second child */
  id: string;
  /** the ID of its matrix or merge */
  parent?: string;
  /** as written: clusters, list, git, matrix, merge, … */
  kind: string;
  /** its selector, patterns or merge keys */
  summary: string;
  position: Position;
  /** more than 1 for a matrix's second child that uses the first's parameters */
  runs: number;
  /** parameter sets that were used, over all runs */
  rows: number;
  /** parameter sets that were not */
  dropped: number;
  failed?: boolean;
}

/** HoverRow is one cluster or parameter set. */
export interface HoverRow {
  name: string;
  value: string;
}

/** Hovered is what a part of a line comes to. */
export interface Hovered {
  column: number;
  endColumn: number;
  title: string;
  rows: HoverRow[];
  /** rows that are left out */
  more?: number;
}

/** Hunk is one run of changed lines in a value of several, with the lines around it. */
export interface Hunk {
  beforeLine: number;
  afterLine: number;
  /** each starts with a space, - or + */
  lines: string[];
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
  /** Repositories are the available checkouts, for git generators and to look up each Application's paths. */
  repositories?: Repository[];
  /** Dir is the folder that the found files come from. It is taken for each repository whose paths it holds, and its Applications are followed to the ApplicationSets and clusters that they render. Its .genscope.yaml fills in what these settings leave open. */
  dir?: string;
  /** Kustomize names folders to build. Their output is read in place of the files that went into it. */
  kustomize?: string[];
  /** Parameters is what a template with no generator is rendered with: the YAML of a map, or of a list of maps. By default they are made up. */
  parameters?: string;
  /** its name */
  cluster?: string;
  /** tells two clusters of one name apart */
  server?: string;
  key?: string;
  value?: string;
  remove?: boolean;
}

/** MatchOptions are those of [Match]. */
export interface MatchOptions {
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
  /** Repositories are the available checkouts, for git generators and to look up each Application's paths. */
  repositories?: Repository[];
  /** Dir is the folder that the found files come from. It is taken for each repository whose paths it holds, and its Applications are followed to the ApplicationSets and clusters that they render. Its .genscope.yaml fills in what these settings leave open. */
  dir?: string;
  /** Kustomize names folders to build. Their output is read in place of the files that went into it. */
  kustomize?: string[];
  /** Parameters is what a template with no generator is rendered with: the YAML of a map, or of a list of maps. By default they are made up. */
  parameters?: string;
  /** an ID; by default the first that has a cluster generator */
  set?: string;
  /** an ID; by default the set's first cluster generator */
  generator?: string;
  /** from 0, below Generator.Runs */
  run?: number;
  /** a part of the cluster's name, in any case, or a label as key=value; Total counts the hits */
  search?: string;
  only?: Outcome;
  /** of the clusters */
  range?: Range;
  /** leave out each cluster's Server, Labels, Position, Pieces and SameAs */
  brief?: boolean;
}

/** MatchTable says how one cluster generator judged each cluster. Without such a generator it just lists the fleet. */
export interface MatchTable {
  set: string;
  generator: string;
  /** the row of a matrix's first child that this run was rendered with */
  for?: string;
  /** the columns */
  requirements: Requirement[];
  selected: number;
  /** rows, ignored Secrets included */
  total: number;
  /** Secrets that Argo CD does not take for clusters */
  ignored: number;
  /** those in the range, by name, then the implicit local cluster, then the ignored */
  clusters: ClusterMatch[];
}

/** Name is a name and what nameNormalized makes of it. */
export interface Name {
  name: string;
  normalized: string;
  /** the name, cut where characters change */
  pieces: Piece[];
  /** other names with this normalized form; at most ten */
  sameAs?: string[];
}

/** NameTable holds the names of a request, in order. */
export interface NameTable {
  names: Name[];
}

/** NamesOptions are those of [Names], which reads no files. */
export interface NamesOptions {
  names?: string[];
}

/** Needs is what the ApplicationSets read from cluster Secrets. */
export interface Needs {
  labels: string[];
  annotations: string[];
  /** the YAML of a Secret that has them, and that the first selector matches */
  secret: string;
  /** a sample fleet, with a match for each generator and one miss */
  fleet: SourceFile;
}

/** Options are those of [Expand]. */
export interface Options {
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
  /** Repositories are the available checkouts, for git generators and to look up each Application's paths. */
  repositories?: Repository[];
  /** Dir is the folder that the found files come from. It is taken for each repository whose paths it holds, and its Applications are followed to the ApplicationSets and clusters that they render. Its .genscope.yaml fills in what these settings leave open. */
  dir?: string;
  /** Kustomize names folders to build. Their output is read in place of the files that went into it. */
  kustomize?: string[];
  /** Parameters is what a template with no generator is rendered with: the YAML of a map, or of a list of maps. By default they are made up. */
  parameters?: string;
  /** the ID of an ApplicationSet */
  set?: string;
  /** the name of the destination cluster */
  cluster?: string;
  /** the Application's whole name */
  name?: string;
  /** a part of its name or its cluster's, in any case */
  search?: string;
  only?: Outcome;
  /** of the Applications that the filter picks */
  range?: Range;
  /** fill in Application.Manifest */
  manifests?: boolean;
  /** fill in Application.YAML */
  yaml?: boolean;
}

/** Origin names a row of a generator. */
export interface Origin {
  /** an ID */
  generator: string;
  /** prod-eu, apps/web, prod-eu × apps/web */
  label: string;
  /** of the Secret, list element or file, or else of the generator */
  position: Position;
}

/** Outcome picks the rows of a table by what became of them. The empty one picks all. */
export type Outcome = "matched" | "unmatched" | "failed";

/** Override is a value that lost to another child's. */
export interface Override {
  generator: string;
  value: string;
}

/** Parameter is one value in a parameter set. Maps are opened, and a list is one value. */
export interface Parameter {
  /** metadata.labels.env */
  name: string;
  /** what a template writes to get it; empty if it cannot */
  expression?: string;
  /** a string as it is, and anything else as JSON, cut if very long */
  value: string;
  /** string, number, boolean, null, list or map */
  type: string;
  /** For a matrix or merge: the ID of the child that supplied the value */
  from?: string;
  /** a merge meant it for another row, which shares this map */
  leaked?: boolean;
  /** other values that it won over */
  overrides?: Override[];
}

/** ParameterSet is one row of a generator. */
export interface ParameterSet {
  /** an ID */
  generator: string;
  /** prod-eu, apps/web, prod-eu × apps/web */
  label: string;
  /** of the Secret, list element or file, or else of the generator */
  position: Position;
  set: string;
  /** why it makes no Application */
  dropped?: string;
  /** for a matrix or merge: the rows of the innermost children in it */
  parts?: Origin[];
  /** by name */
  parameters: Parameter[];
  yaml?: string;
}

/** ParameterTable lists the rows of generators, dropped ones too. */
export interface ParameterTable {
  total: number;
  /** those in the range */
  rows: ParameterSet[];
}

/** ParametersOptions are those of [Parameters]. */
export interface ParametersOptions {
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
  /** Repositories are the available checkouts, for git generators and to look up each Application's paths. */
  repositories?: Repository[];
  /** Dir is the folder that the found files come from. It is taken for each repository whose paths it holds, and its Applications are followed to the ApplicationSets and clusters that they render. Its .genscope.yaml fills in what these settings leave open. */
  dir?: string;
  /** Kustomize names folders to build. Their output is read in place of the files that went into it. */
  kustomize?: string[];
  /** Parameters is what a template with no generator is rendered with: the YAML of a map, or of a list of maps. By default they are made up. */
  parameters?: string;
  /** an ID; by default every ApplicationSet */
  set?: string;
  /** an ID; by default those at the top, whose rows make Applications */
  generator?: string;
  /** only the dropped rows, and by default those at any depth */
  dropped?: boolean;
  /** a part of the row's label, in any case */
  search?: string;
  only?: Outcome;
  /** of the rows */
  range?: Range;
  /** fill in ParameterSet.YAML */
  yaml?: boolean;
}

/** Path is a source's path or one of its valueFiles. */
export interface Path {
  /** spec.source.path, spec.sources[0].helm.valueFiles[1] */
  field: string;
  /** from the repository's root */
  path: string;
  /** as the request's files name it */
  name: string;
  exists: boolean;
  /** under ignoreMissingValueFiles */
  optional?: boolean;
  /** a folder with a kustomization, which the kustomize operation can build */
  kustomize?: boolean;
}

/** Piece is a run of a name's characters that fare alike. */
export interface Piece {
  from: string;
  to: string;
  /** lower-cased, replaced, trimmed or cut; empty if they are kept */
  change?: string;
}

/** Range picks a part of a long list. The zero value is all of it. */
export interface Range {
  offset?: number;
  /** 0 is no limit */
  limit?: number;
}

/** Repository says which folder holds a git repository. */
export interface Repository {
  /** without one, the folder stands for every repository not named by another */
  url?: string;
  /** "." is the root of the request's files; a file is a listing of paths */
  folder: string;
}

/** Requirement is one condition of a selector. */
export interface Requirement {
  /** tier notin (edge) */
  text: string;
  key: string;
  position: Position;
  /** of the selector beside the generator, which tests parameters */
  post?: boolean;
}

/** Resources is what becomes of the resources that a deleted Application has deployed. */
export type Resources = "deleted" | "kept";

/** Result sums up what the ApplicationSets generate. */
export interface Result {
  settings: Setting[];
  /** in the fleet, with the local cluster */
  clusters: number;
  /** clusters that an Application's parameter set came from */
  selected: number;
  /** clusters that are the destination of an Application */
  targeted: number;
  /** clusters of a sample fleet */
  samples?: number;
  sets: Set[];
  /** Applications that the filter picks */
  total: number;
  /** those in the range, in the order generated */
  applications: Application[];
  /** only when a cluster generator has no Secret to read */
  needs?: Needs;
  /** the folders whose kustomization changes an ApplicationSet that was read raw */
  unbuilt?: string[];
}

/** Set is one ApplicationSet. */
export interface Set {
  /** its name, made unique */
  id: string;
  name: string;
  namespace: string;
  position: Position;
  goTemplate: boolean;
  /** in force: sync, create-only, create-update or create-delete */
  policy: string;
  /** Argo CD would create, change and delete nothing */
  failed: boolean;
  /** it failed only because a repository or a fixture was not given */
  incomplete?: boolean;
  applications: number;
  /** Applications that Argo CD would not create or update */
  blocked?: number;
  /** depth first: each matrix or merge is followed by its children */
  generators: Generator[];
  /** of a RollingSync */
  steps?: Step[];
  /** Applications that no step takes */
  unstepped?: number;
  /** it is written only in part */
  fragment?: Fragment;
}

/** Setting is one of Argo CD's settings, as it was used. */
export interface Setting {
  /** the option: namespace, policy, policyOverride or newGitFileGlobbing */
  name: string;
  value: string;
  /** the request did not give it */
  assumed: boolean;
}

/** Skip is a child of a merge that has no row for an Application. */
export interface Skip {
  /** an ID */
  generator: string;
  reason: string;
}

/** Step is one step of a RollingSync. */
export interface Step {
  /** empty when it takes every Application */
  selector: string;
  position: Position;
  applications: number;
  /** of the first twenty */
  names: string[];
  /** how many are synced at once */
  maxUpdate: number;
}
