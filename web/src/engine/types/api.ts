// Code generated from the Go types by `make types`. DO NOT EDIT.

export const versions = { genscope: "0.1.0", argoCD: "3.5.1", kustomize: "5.8.1", kubernetes: "1.34" } as const;

/** Diagnostic is one problem or remark. Where the real tool fails too, Message holds its words. */
export interface Diagnostic {
  severity: Severity;
  code: string;
  message: string;
  /** what to change */
  hint?: string;
  file?: string;
  line?: number;
  column?: number;
  /** just past the last character, on the same line */
  endColumn?: number;
  /** the file is on the earlier side of a comparison */
  before?: boolean;
  /** the line at Position, without credentials */
  excerpt?: string;
  /** text to copy, such as a fixture to fill in */
  snippet?: string;
  related?: Related[];
  /** the Applications and overlays that have the problem */
  affects?: string[];
  fix?: Fix;
}

/** Edit replaces the text from Line and Column up to, not including, EndLine and EndColumn. With Line 0 it appends to the file, and creates it if need be. */
export interface Edit {
  file: string;
  line?: number;
  column?: number;
  endLine?: number;
  endColumn?: number;
  text: string;
}

/** Request asks for one operation on some files. */
export interface EngineRequest {
  op: string;
  files?: SourceFile[];
  /** the earlier side, for operations that compare */
  before?: SourceFile[];
  options?: unknown;
}

/** Fix is a change that mends a diagnostic. */
export interface Fix {
  title: string;
  edits: Edit[];
  /** Safe says that only one thing can have been meant, so the fix may be applied unseen. Any other is a guess. */
  safe?: boolean;
}

/** Limits bounds the work of one request. A zero field takes the default that docs/limits.md gives. Work is counted and never timed, so that every shell refuses the same inputs. */
export interface Limits {
  /** all files together */
  inputBytes?: number;
  /** on one side of a request */
  files?: number;
  /** YAML documents on one side */
  documents?: number;
  /** values in one YAML document, with aliases expanded */
  yamlNodes?: number;
  /** what one operation renders or builds */
  outputBytes?: number;
  /** rows from the generators of one request */
  parameterSets?: number;
  /** steps and bytes that templates may spend */
  templateWork?: number;
  /** objects in one Kustomize build */
  resources?: number;
  /** Pods in the lab */
  pods?: number;
}

/** Position is a place in a file as the user gave it. Lines and columns count from 1, columns in Unicode code points; 0 means unknown. */
export interface Position {
  file?: string;
  line?: number;
  column?: number;
  /** just past the last character, on the same line */
  endColumn?: number;
  /** the file is on the earlier side of a comparison */
  before?: boolean;
}

/** Related points at a second place that explains a diagnostic. */
export interface Related {
  message: string;
  file?: string;
  line?: number;
  column?: number;
  /** just past the last character, on the same line */
  endColumn?: number;
  /** the file is on the earlier side of a comparison */
  before?: boolean;
}

/** Role says how a file came to be in a request, which decides how strictly it is read. */
export type Role = "" | "found" | "asset";

/** Severity says how much a diagnostic matters. */
export type Severity = "error" | "warning" | "note";

/** File is one named input. Its content is Text or, when that is not UTF-8, Base64. */
export interface SourceFile {
  /** a path with forward slashes */
  name: string;
  text?: string;
  base64?: string;
  role?: Role;
}
