// Code generated from the Go types by `make types`. DO NOT EDIT.

import type { Edit, Position } from "./api";

export interface Operations {
  "select": { options: Options; result: Result };
  "select.compare": { options: CompareOptions; result: Comparison };
  "select.graph": { options: Record<string, never>; result: GraphResult };
  "select.reach": { options: ReachOptions; result: Reachability };
  "select.nodes": { options: NodesOptions; result: Placements };
  "select.locate": { options: LocateOptions; result: Location };
  "select.label": { options: LabelOptions; result: LabelEdits };
  "select.complete": { options: CompleteOptions; result: Completions };
  "validate": { options: Record<string, never>; result: Validation };
  "select.hover": { options: HoverOptions; result: Link };
}

/** Candidate is a label's key or value. The commonest come first. */
export interface Candidate {
  text: string;
  /** of the objects that have it */
  count: number;
}

/** Cell is one Pod against one Node. */
export interface Cell {
  fits: boolean;
  /** the workload's Pods that run there, or would in one order that the scheduler could take */
  placed: number;
  /** the first check that failed, or why it fits */
  reason: string;
  checks: Check[];
}

/** Check is one rule against one Node. */
export interface Check {
  /** nodeSelector, taint, Pod anti-affinity */
  rule: string;
  passed: boolean;
  /** it only ranks the Nodes that fit */
  preferred?: boolean;
  reason: string;
  /** for [Locate] */
  field: unknown[];
}

/** CompareOptions are the options of [Compare]. */
export interface CompareOptions {
  selector?: string;
  other?: string;
  /** as in [Options], for both */
  yaml?: boolean;
  /** also sort the input's objects by which selector matches them */
  objects?: boolean;
  /** as in [Options] */
  pods?: boolean;
}

/** Comparison is the answer of [Compare]. */
export interface Comparison {
  relation: Relation;
  words: string;
  /** each of these is absent when there are no such labels */
  both?: Witness;
  onlyFirst?: Witness;
  onlySecond?: Witness;
  objects?: Regions;
}

/** CompleteOptions are the options of [Complete]. */
export interface CompleteOptions {
  /** the text up to the cursor */
  before?: string;
  /** it is a manifest's, and not a -l string */
  manifest?: boolean;
  /** as in [Options], for a -l string */
  pods?: boolean;
}

/** Completions is the answer of [Complete]. */
export interface Completions {
  /** the end of Before that a candidate replaces */
  typed: string;
  candidates: Candidate[];
}

/** Connection is what one endpoint may open to another. Both ends must allow a port; replies need no rule. */
export interface Connection {
  allowed: boolean;
  /** every port that was asked about is allowed */
  all: boolean;
  /** TCP 80, TCP 8000-8080 */
  ports: string;
  /** the rules that allow it, or the end that does not */
  reason: string;
}

/** Conversion is a selector in one form, or why that form cannot express it. */
export interface Conversion {
  form: Form;
  text: string;
  /** set when there is no Text */
  obstacle?: string;
}

/** Endpoint is one end of a connection. */
export interface Endpoint {
  /** NAMESPACE/KIND/NAME or a CIDR range, as From and To take it */
  id: string;
  /** for people: the shortest that is its alone */
  name: string;
  /** absent outside the cluster */
  namespace?: string;
  pods?: Pods;
  /** the indexes of the Policies that limit what it receives; with none, all is allowed */
  ingress: number[];
  /** the same, for what it sends */
  egress: number[];
}

/** Explanation is what can be said of a selector without any objects. */
export interface Explanation {
  /** how it was written */
  form: Form;
  words: string;
  requirements: Requirement[];
  conversions: Conversion[];
  neverMatches: boolean;
  /** Requirements are terms, of which one is enough */
  anyOf?: boolean;
  /** with AnyOf, the same as plain selectors */
  parts?: SelectorSet;
  /** for all that it does not match, if that can be written */
  opposite?: SelectorSet;
}

/** Filter keeps the rows with one outcome. The empty one keeps all. */
export type Filter = "matched" | "unmatched";

/** Form is a way to write a selector. */
export type Form = "string" | "labelSelector" | "map" | "nodeSelectorTerms";

/** GraphResult is the answer of [Graph]. */
export interface GraphResult {
  /** by name; an object without one is in "default" */
  namespaces: Namespace[];
  /** those of the objects whose kind has no namespace */
  links: Link[];
}

/** HoverOptions are the options of [Hover]. */
export interface HoverOptions {
  file?: string;
  line?: number;
}

/** LabelEdits is the answer of [Label]. It has no edits when the label is already as wanted. */
export interface LabelEdits {
  edits: Edit[];
}

/** LabelOptions are the options of [Label]. */
export interface LabelOptions {
  /** from the object's [Ref] */
  index?: number;
  /** change the labels of its Pod template */
  pods?: boolean;
  key?: string;
  value?: string;
  remove?: boolean;
}

/** Link is any other selector: a policy's peer, a monitor's, a webhook's, or one inside a Pod template. */
export interface Link {
  /** among the objects of the input */
  index: number;
  kind: string;
  name: string;
  /** as written */
  namespace?: string;
  /** which of the object's selectors: ingress rule 1, peer 2 */
  part: string;
  /** where it is written, for [Locate] */
  field: unknown[];
  /** Services with app=shop in every namespace */
  words: string;
  /** what it chooses among: Pods, Services, Nodes; "" for an ipBlock */
  target: string;
  /** of what it selects */
  count: number;
  /** the first 100 */
  selects: Selected[];
  /** the input has none of the target where it looks */
  unknown?: boolean;
  warnings?: Warning[];
}

/** LocateOptions are the options of [Locate]. */
export interface LocateOptions {
  /** from the object's [Ref] */
  index?: number;
  /** a label to find among its labels */
  key?: string;
  /** keys and indexes, as another answer gave them */
  field?: unknown[];
}

/** Location is the answer of [Locate]. For a part that is not written, it has the nearest that is. */
export interface Location {
  name: Position;
  labels: Position;
  podLabels: Position;
  selector: Position;
  field: Position;
}

/** Namespace is one namespace's part of who selects whom. */
export interface Namespace {
  name: string;
  selectors: Selector[];
  pods: Pods[];
  links: Link[];
}

/** Node is a column of [Placements]. */
export interface Node {
  /** among the objects of the input */
  index: number;
  kind: string;
  name: string;
  /** as written */
  namespace?: string;
  labels: Record<string, string>;
  /** gpu=true:NoSchedule */
  taints: string[];
}

/** NodesOptions are the options of [Nodes]. */
export interface NodesOptions {
  /** list only the rows with this in their kind, namespace or name */
  search?: string;
  /** a matched row has no Pod left Pending */
  only?: Filter;
  /** rows to pass over */
  offset?: number;
  /** the most rows to list; 0 means all */
  limit?: number;
}

/** Options are the options of [Select]. */
export interface Options {
  /** as after kubectl's -l; the empty one matches everything */
  selector?: string;
  /** on metadata.name and metadata.namespace */
  fieldSelector?: string;
  /** Selector may also be matchLabels and matchExpressions, a map, or nodeSelectorTerms */
  yaml?: boolean;
  /** judge only Pods, and workloads by their Pod templates */
  pods?: boolean;
  /** list the objects that do not match too */
  all?: boolean;
  /** give each row its verdicts */
  explain?: boolean;
  /** give each row its object */
  manifests?: boolean;
  /** list only the objects with this in their kind, namespace, name or labels */
  search?: string;
  /** in place of All */
  only?: Filter;
  /** rows to pass over */
  offset?: number;
  /** the most rows to list; 0 means all */
  limit?: number;
}

/** Outcome is what applying one object would come to. */
export interface Outcome {
  /** among the objects of the input */
  index: number;
  kind: string;
  name: string;
  /** as written */
  namespace?: string;
  /** it has a previous version */
  update: boolean;
  /** all that kubectl would print */
  refusal?: string;
}

/** Pair is one connection with the verdict of every rule that applies to it. */
export interface Pair {
  /** an index into Endpoints */
  from: number;
  to: number;
  connection: Connection;
  egress: Passage;
  ingress: Passage;
}

/** Passage is what one end of a [Pair] allows. */
export interface Passage {
  allowed: boolean;
  words: string;
  verdicts: RuleVerdict[];
}

/** Placement is one workload or Pod against every Node. */
export interface Placement {
  /** among the objects of the input */
  index: number;
  kind: string;
  name: string;
  /** as written */
  namespace?: string;
  template: boolean;
  labels: Record<string, string>;
  /** 2 of 3 Pods are placed */
  words: string;
  /** which Pod the cells are about, if not the first: replica 3 */
  judged?: string;
  /** Pods that no Node takes */
  pending: number;
  /** the scheduler's, for those */
  message?: string;
  /** one for each Node */
  cells: Cell[];
}

/** Placements is the answer of [Nodes]. With no Node in the input it has no rows. */
export interface Placements {
  nodes: Node[];
  /** workloads and Pods judged */
  total: number;
  /** of those, the ones with a Pod that no Node takes */
  pending: number;
  /** rows that Search and Only leave */
  found: number;
  /** of the first row */
  offset: number;
  /** in input order */
  rows: Placement[];
}

/** Pods is one Pod, or those that a workload's template would make. */
export interface Pods {
  /** among the objects of the input */
  index: number;
  kind: string;
  name: string;
  /** as written */
  namespace?: string;
  template: boolean;
  labels: Record<string, string>;
}

/** Policy is a NetworkPolicy in words. */
export interface Policy {
  /** among the objects of the input */
  index: number;
  kind: string;
  name: string;
  /** as written */
  namespace?: string;
  /** its namespace, written or not */
  home: string;
  /** limits ingress for Pods with app=db */
  words: string;
  rules: PolicyRule[];
}

/** PolicyRule is one rule of a [Policy]. */
export interface PolicyRule {
  /** ingress rule 1 */
  name: string;
  /** for [Locate] */
  field: unknown[];
  /** allows TCP 5432 from */
  words: string;
  /** any one is enough */
  peers: string[];
}

/** ReachOptions are the options of [Reach]. */
export interface ReachOptions {
  /** From and To each name a workload or Pod as [NAMESPACE/][KIND/]NAME, where NAME may be *; or are an address, a CIDR range, or a -l string that has an operator. The empty one is every endpoint. */
  from?: string;
  to?: string;
  /** 80, 53/UDP, or a container port's name; the empty one asks about all */
  port?: string;
  /** the most sources, and the most destinations, in the grid; 0 means all */
  limit?: number;
}

/** Reachability is the answer of [Reach]. */
export interface Reachability {
  policies: Policy[];
  /** the Pods by namespace, then the addresses outside */
  endpoints: Endpoint[];
  /** indexes into Endpoints */
  sources: number[];
  /** the same */
  destinations: number[];
  /** Limit left some out */
  cut: boolean;
  /** by source, then destination: an index into Connections; -1 if both are outside */
  grid: number[][];
  connections: Connection[];
  /** when From and To are both given: the grid's first 20 cells, explained */
  pairs: Pair[];
}

/** Ref names an object of the input. */
export interface Ref {
  /** among the objects of the input */
  index: number;
  kind: string;
  name: string;
  /** as written */
  namespace?: string;
}

/** Region is some of the input's objects. */
export interface Region {
  count: number;
  /** up to 20 */
  first: Ref[];
}

/** Regions sorts objects by which of two selectors match them. */
export interface Regions {
  both: Region;
  onlyFirst: Region;
  onlySecond: Region;
  neither: Region;
}

/** Relation says how the label sets that one selector matches lie to those of another. */
export type Relation = "equal" | "disjoint" | "overlapping" | "inside" | "contains";

/** Requirement is one of a selector's conditions. */
export interface Requirement {
  key: string;
  /** tier!=edge */
  text: string;
  /** tier is not edge (or there is no tier label) */
  words: string;
  redundant?: boolean;
}

/** Result is the answer of [Select]. */
export interface Result {
  selector: Explanation;
  /** the selector's, then the field selector's: one for each verdict */
  requirements: string[];
  /** objects judged */
  total: number;
  matched: number;
  /** rows, before Offset and Limit */
  found: number;
  /** of the first row */
  offset: number;
  /** in input order */
  rows: Row[];
}

/** Row is one object as the selector saw it. */
export interface Row {
  /** among the objects of the input */
  index: number;
  kind: string;
  name: string;
  /** as written */
  namespace?: string;
  labels: Record<string, string>;
  matched: boolean;
  verdicts?: Verdict[];
  /** a Secret is without its values */
  manifest?: Record<string, unknown>;
}

/** RuleVerdict says why one rule, or a policy with none, allows a connection or does not. */
export interface RuleVerdict {
  /** an index into Policies */
  policy: number;
  /** ingress rule 1, or "" */
  rule: string;
  field: unknown[];
  allowed: boolean;
  reason: string;
}

/** Selected is an object that a [Link] selects. */
export interface Selected {
  /** among the objects of the input */
  index: number;
  kind: string;
  name: string;
  /** as written */
  namespace?: string;
  /** it is the object's Pods that are selected */
  template: boolean;
}

/** Selector is a Service, controller, policy or budget, with the Pods of its own namespace that it is about. */
export interface Selector {
  /** among the objects of the input */
  index: number;
  kind: string;
  name: string;
  /** as written */
  namespace?: string;
  /** as a -l string; "" when Meaning says it all */
  selector: string;
  /** of an empty, absent, generated or invalid selector, for this kind */
  meaning?: string;
  /** indexes into the namespace's Pods */
  selects: number[];
  warnings?: Warning[];
}

/** SelectorSet is selectors of which no two match the same object. Together they say what one selector cannot. */
export interface SelectorSet {
  /** as -l strings */
  selectors: string[];
  /** as an ApplicationSet's cluster generators, unless one compares numbers */
  generators?: string;
}

/** Validation is the answer of [Validate]. Each of a refusal's reasons is also a diagnostic. */
export interface Validation {
  refused: number;
  objects: Outcome[];
}

/** Verdict says how one requirement judged one object. */
export interface Verdict {
  /** env notin (prod) */
  requirement: string;
  matched: boolean;
  /** short enough for a table's cell: the value, or "no env label" */
  found: string;
  /** there is no env label, and notin accepts that */
  reason: string;
}

/** Warning ties a diagnostic to the selector that it is about. */
export interface Warning {
  code: string;
  hint: string;
}

/** Witness is a set of labels that proves part of a comparison, with each selector's verdicts on it. */
export interface Witness {
  labels: Record<string, string>;
  first: Verdict[];
  second: Verdict[];
}
