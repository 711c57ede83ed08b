// Code generated from the Go types by `make types`. DO NOT EDIT.

import type { Position } from "./api";

export interface Operations {
  "select": { options: Options; result: Result };
  "select.compare": { options: CompareOptions; result: Comparison };
  "select.graph": { options: Record<string, never>; result: GraphResult };
  "select.locate": { options: LocateOptions; result: Location };
  "validate": { options: Record<string, never>; result: Validation };
}

/** CompareOptions are the options of [Compare]. */
export interface CompareOptions {
  selector?: string;
  other?: string;
  /** as in [Options], for both */
  yaml?: boolean;
}

/** Comparison is the answer of [Compare]. */
export interface Comparison {
  relation: Relation;
  words: string;
  /** each of these is absent when there are no such labels */
  both?: Witness;
  onlyFirst?: Witness;
  onlySecond?: Witness;
}

/** Conversion is a selector in one form, or why that form cannot express it. */
export interface Conversion {
  form: Form;
  text: string;
  /** set when there is no Text */
  obstacle?: string;
}

/** Explanation is what can be said of a selector without any objects. */
export interface Explanation {
  /** how it was written */
  form: Form;
  words: string;
  requirements: Requirement[];
  conversions: Conversion[];
  neverMatches: boolean;
}

/** Form is a way to write a selector. */
export type Form = "string" | "labelSelector" | "map";

/** GraphResult is the answer of [Graph]. */
export interface GraphResult {
  /** by name; an object without one is in "default" */
  namespaces: Namespace[];
  /** those of the objects whose kind has no namespace */
  links: Link[];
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
}

/** Location is the answer of [Locate]. For a part that is not written, it has the nearest that is. */
export interface Location {
  name: Position;
  labels: Position;
  podLabels: Position;
  selector: Position;
}

/** Namespace is one namespace's part of who selects whom. */
export interface Namespace {
  name: string;
  selectors: Selector[];
  pods: Pods[];
  links: Link[];
}

/** Options are the options of [Select]. */
export interface Options {
  /** as after kubectl's -l; the empty one matches everything */
  selector?: string;
  /** on metadata.name and metadata.namespace */
  fieldSelector?: string;
  /** Selector may also be matchLabels and matchExpressions, or a map */
  yaml?: boolean;
  /** judge only Pods, and workloads by their Pod templates */
  pods?: boolean;
  /** list the objects that do not match too */
  all?: boolean;
  /** give each row its verdicts */
  explain?: boolean;
  /** give each row its object */
  manifests?: boolean;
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
