// Code generated from the Go types by `make types`. DO NOT EDIT.

import type { SourceFile } from "./api";

export interface Operations {
  "redact": { options: Record<string, never>; result: Result };
}

/** Omission is one value that was left out. */
export interface Omission {
  file?: string;
  line?: number;
  column?: number;
  /** just past the last character, on the same line */
  endColumn?: number;
  /** the file is on the earlier side of a comparison */
  before?: boolean;
  /** such as "a Secret's value"; never any of the user's text */
  what: string;
}

/** Result holds the files that had credentials. All others are safe as they are. */
export interface Result {
  /** each replaces the file of its name */
  files: SourceFile[];
  /** the same, on the earlier side of a comparison */
  before: SourceFile[];
  omissions: Omission[];
  /** SuffixesDiffer says that an input of a Kustomize generator changed, and so will the hash in the generated name. */
  suffixesDiffer: boolean;
}
