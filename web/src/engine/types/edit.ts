// Code generated from the Go types by `make types`. DO NOT EDIT.

import type { Edit, SourceFile } from "./api";

export interface Operations {
  "edit": { options: Options; result: Result };
}

/** Options are those of [Files]. */
export interface Options {
  edits?: Edit[];
}

/** Result is the answer of [Files]. */
export interface Result {
  /** each replaces the file of its name, or is new */
  files: SourceFile[];
}
