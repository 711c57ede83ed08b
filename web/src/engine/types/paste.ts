// Code generated from the Go types by `make types`. DO NOT EDIT.

import type { SourceFile } from "./api";

export interface Operations {
  "paste": { options: Record<string, never>; result: Pasted };
  "paste.survey": { options: Record<string, never>; result: Survey };
  "paste.decode": { options: Record<string, never>; result: Decoded };
}

/** Decoded is the answer of [Decode]. */
export interface Decoded {
  files: SourceFile[];
}

/** Part is one file in a paste. */
export interface Part {
  file: SourceFile;
  /** it needs this very name; any other is only a suggestion */
  named?: boolean;
  /** only its path is known, so it replaces no file */
  listed?: boolean;
}

/** Pasted is what a text turned out to be. */
export interface Pasted {
  parts: Part[];
  view?: View;
  /** such as "3 cluster Secrets and an ApplicationSet" */
  what?: string;
  /** the text is a selector, or a command that has one */
  selector?: string;
  fieldSelector?: string;
}

/** Survey says what a workspace holds. */
export interface Survey {
  /** parts of one too */
  applicationSets: number;
  applications: number;
  clusters: number;
  kustomizations: number;
  /** all other Kubernetes objects */
  objects: number;
  /** the files that are lessons */
  lessons: string[];
  /** the one that answers most */
  view?: View;
  /** the file to show first: a root, an ApplicationSet or an overlay */
  open?: string;
}

/** View is the tool that answers some input. It is empty if none does. */
export type View = "appset" | "kustomize" | "selector" | "learn";
