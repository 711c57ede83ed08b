// Code generated from the Go types by `make types`. DO NOT EDIT.

import type { SourceFile } from "./api";

export interface Operations {
  "redact": { options: Options; result: Result };
}

/** Omission is one value that was left out. It lasts up to EndLine and EndColumn. */
export interface Omission {
  file?: string;
  line?: number;
  column?: number;
  /** just past the last character, on the same line */
  endColumn?: number;
  /** the file is on the earlier side of a comparison */
  before?: boolean;
  endLine: number;
  /** stays the same while other lines are edited */
  id: string;
  /** such as "a Secret's value" */
  what: string;
  /** what the value is called */
  key?: string;
  /** it was put back */
  kept?: boolean;
}

/** Options say what the user has decided, and what earlier versions of the files showed. */
export interface Options {
  /** the IDs of the omissions to put back */
  keep?: string[];
  /** SecretFiles are those of an earlier result, under their present names. Such a file stays a Secret's source when it is moved, or no longer listed. */
  secretFiles?: Record<string, SecretUse>;
}

/** Result holds the files that had credentials. All others are safe as they are. */
export interface Result {
  /** each replaces the file of its name */
  files: SourceFile[];
  /** the same, on the earlier side of a comparison */
  before: SourceFile[];
  omissions: Omission[];
  secretFiles: Record<string, SecretUse>;
  /** SuffixesDiffer says that an input of a Kustomize generator changed, and so will the hash in the generated name. */
  suffixesDiffer: boolean;
}

/** SecretUse says how a kustomization makes a Secret of a file. */
export type SecretUse = "patch" | "cluster-env" | "env" | "content";
