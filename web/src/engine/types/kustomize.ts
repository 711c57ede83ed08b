// Code generated from the Go types by `make types`. DO NOT EDIT.

import type { Position, Related } from "./api";

export interface Operations {
  "kustomize": { options: Options; result: Result };
  "kustomize.explain": { options: Options; result: Explanation };
  "kustomize.names": { options: Options; result: Names };
  "kustomize.overlays": { options: OverlayOptions; result: Overlays };
  "kustomize.diff": { options: DiffOptions; result: Difference };
}

/** Action is what a [Step] does. */
export type Action = "resource" | "create" | "merge" | "replace" | "patch" | "replacement" | "vars" | "transformer";

/** Change is one object that differs. */
export interface Change {
  kind: string;
  namespace?: string;
  name: string;
  change: ChangeKind;
  oldName?: string;
  keys: KeyChange[];
  fields: FieldChange[];
  /** why the API server would not take it */
  refused?: string;
  at: Position;
}

/** ChangeKind says what happens to an object. */
export type ChangeKind = "created" | "changed" | "renamed" | "deleted";

/** Action is what becomes of an Application. */
export type ChangesAction = "create" | "update" | "delete" | "rename" | "recreate";

/** FieldChange is one field that differs. A side that lacks the field has no value. */
export interface ChangesFieldChange {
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

/** Object is one deployed object that differs. */
export interface ChangesObject {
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
  action: ChangesAction;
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
  fields?: ChangesFieldChange[];
  /** only its version labels change */
  isNoise?: boolean;
}

/** DiffOptions says what to compare. Options apply to both sides. */
export interface DiffOptions {
  /** Dir is the folder that holds the kustomization. The default is the top of the tree. */
  dir?: string;
  /** ShowSecrets puts the values of Secrets in the result. Without it they are masked, and YAML cannot be applied. */
  showSecrets?: boolean;
  /** SkipExternal builds without the remote files, Helm charts and plugins that Rendered does not stand in for. */
  skipExternal?: boolean;
  /** Rendered maps the ID of an [External] to the file that holds its output. */
  rendered?: Record<string, string>;
  /** LoadRestrictor is LoadRestrictionsNone to let a kustomization read files outside its own folder. */
  loadRestrictor?: string;
  /** EnableHelm renders the helmCharts that are available: in their chartHome, or in one of Charts. */
  enableHelm?: boolean;
  /** Charts are folders of remote charts, as NAME-VERSION/ or NAME-VERSION.tgz. */
  charts?: string[];
  /** Cache is the folder in which genscope fetch has stored remote charts, bases and files. */
  cache?: string;
  /** BeforeDir is the kustomization's folder on the earlier side. The default is Dir. */
  beforeDir?: string;
  /** FailOn lists the gates that give an error: delete or prune if an object is no longer built, and refused. */
  failOn?: string[];
}

/** Difference is what applying the later tree over the earlier one would do. */
export interface Difference {
  changes: Change[];
  /** the same, each with its cause and the lines that differ */
  objects: ChangesObject[];
  /** those that the edit affects */
  workloads: Workload[];
  unchanged: number;
  incomplete: boolean;
}

/** Effect is what a step did to a key. */
export type Effect = "set" | "overrides" | "repeats" | "drops";

/** Event is one step's effect on one key. */
export interface Event {
  /** an index into Steps */
  step: number;
  effect: Effect;
  value?: Value;
  at: Position;
  /** Lost holds the lines of a file that an override does not repeat. */
  lost?: string[];
}

/** Explanation is a built tree, with the story of each ConfigMap and Secret that a generator had a part in. */
export interface Explanation {
  /** with ShowSecrets, the bytes of kustomize build */
  yaml: string;
  /** an External was left out */
  incomplete: boolean;
  externals: External[];
  /** in the built YAML */
  objects: number;
  generated: Generated[];
}

/** External is a part of a tree that would have to be fetched or executed, which genscope never does. */
export interface External {
  /** the address, the chart's release or name, or the plugin's Kind/name */
  id: string;
  kind: ExternalKind;
  /** a file can stand in for it; not so for what transforms other objects */
  suppliable: boolean;
  supplied: boolean;
  at: Position;
}

/** ExternalKind says what an [External] would need. */
export type ExternalKind = "remote" | "helm" | "plugin";

/** Fate is what a sync does about an object. */
export type Fate = "pruned" | "deleted" | "recreated" | "at-risk" | "waits" | "stays" | "refused";

/** FieldChange is any other value that was added, removed or changed. */
export interface FieldChange {
  path: string;
  before?: string;
  after?: string;
}

/** Generated explains one ConfigMap or Secret. */
export interface Generated {
  kind: string;
  namespace?: string;
  /** as it was first written */
  declared: string;
  /** as it is built */
  name: string;
  suffix?: string;
  /** the last generator that had a part in it */
  at: Position;
  /** of a Secret */
  type?: string;
  immutable?: boolean;
  /** in Kustomize's order */
  steps: Step[];
  /** sorted, with those that were dropped */
  keys: Key[];
  hash?: Hash;
  /** each setting that turned the suffix off */
  noSuffix: Related[];
  references: Reference[];
}

/** Hash shows how a suffix is made. */
export interface Hash {
  /** the exact bytes, unless Masked */
  input: string;
  masked?: boolean;
  /** its first ten digits, with 0, 1, 3, a and e as g, h, k, m and t, are the suffix */
  sha256: string;
  /** a value is the placeholder of a credential that was left out, so the real suffix differs */
  unknown?: boolean;
}

/** Hunk is one run of changed lines in a value of several, with the lines around it. */
export interface Hunk {
  beforeLine: number;
  afterLine: number;
  /** each starts with a space, - or + */
  lines: string[];
}

/** Key is one key's way through the steps. */
export interface Key {
  name: string;
  /** as built; nil if it was dropped */
  value?: Value;
  history: Event[];
}

/** KeyChange is a key of a ConfigMap or Secret that was added (no Before), removed (no After) or changed. */
export interface KeyChange {
  key: string;
  before?: Value;
  after?: Value;
  at: Position;
}

/** Rollout says what happens to a workload's Pods. */
export type KustomizeRollout = "rolls-out" | "no-restart" | "next-run" | "refused";

/** Name is what a generated object is called. */
export interface Name {
  kind: string;
  namespace?: string;
  /** as it was first written */
  declared: string;
  /** as it is built */
  name: string;
  suffix?: string;
  /** the last generator that had a part in it */
  at: Position;
}

/** Names is the generated names of a built tree. */
export interface Names {
  names: Name[];
  incomplete: boolean;
}

/** Object names a built object. */
export interface Object {
  kind: string;
  namespace?: string;
  name: string;
}

/** Options says what to build. */
export interface Options {
  /** Dir is the folder that holds the kustomization. The default is the top of the tree. */
  dir?: string;
  /** ShowSecrets puts the values of Secrets in the result. Without it they are masked, and YAML cannot be applied. */
  showSecrets?: boolean;
  /** SkipExternal builds without the remote files, Helm charts and plugins that Rendered does not stand in for. */
  skipExternal?: boolean;
  /** Rendered maps the ID of an [External] to the file that holds its output. */
  rendered?: Record<string, string>;
  /** LoadRestrictor is LoadRestrictionsNone to let a kustomization read files outside its own folder. */
  loadRestrictor?: string;
  /** EnableHelm renders the helmCharts that are available: in their chartHome, or in one of Charts. */
  enableHelm?: boolean;
  /** Charts are folders of remote charts, as NAME-VERSION/ or NAME-VERSION.tgz. */
  charts?: string[];
  /** Cache is the folder in which genscope fetch has stored remote charts, bases and files. */
  cache?: string;
}

/** Outcome says what became of a [Reference]. */
export type Outcome = "rewritten" | "unchanged" | "other-namespace" | "two-candidates" | "unknown-field" | "other-kind" | "similar-name" | "plain-text";

/** Overlay is one kustomization. */
export interface Overlay {
  dir: string;
  file: string;
  role: OverlayRole;
}

/** OverlayOptions says where to look for kustomizations. */
export interface OverlayOptions {
  /** the default is the top of the tree */
  dir?: string;
}

/** OverlayRole says how a kustomization is used in its tree. */
export type OverlayRole = "overlay" | "base" | "component";

/** Overlays is the kustomizations of a tree, sorted by folder. */
export interface Overlays {
  overlays: Overlay[];
}

/** Reference is a field that names a generated object, or seems to. */
export interface Reference {
  from: Object;
  path: string;
  written: string;
  built: string;
  outcome: Outcome;
  cause?: string;
  fix?: string;
  /** a nameReference configuration to copy */
  snippet?: string;
  related?: Related[];
  at: Position;
}

/** Result is a built tree. */
export interface Result {
  /** with ShowSecrets, the bytes of kustomize build */
  yaml: string;
  /** an External was left out */
  incomplete: boolean;
  externals: External[];
}

/** Rollout says what happens to a workload's Pods. */
export type Rollout = "rolls-out" | "no-restart" | "next-run" | "refused";

/** Step is one generator, patch or other change to an object's keys. */
export interface Step {
  /** the kustomization's folder */
  layer: string;
  component?: boolean;
  action: Action;
  at: Position;
}

/** Value is what a key holds, decoded. */
export interface Value {
  /** or what stands for it, when it is masked or binary */
  text: string;
  masked?: boolean;
  binary?: boolean;
}

/** Workload is the fate of one object that runs Pods. */
export interface Workload {
  kind: string;
  namespace?: string;
  name: string;
  rollout: KustomizeRollout;
  reasons: string[];
  at: Position;
}
