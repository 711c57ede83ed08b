// Code generated from the Go types by `make types`. DO NOT EDIT.

import type { SourceFile } from "./api";

export interface Operations {
  "example": { options: OpenOptions; result: Example };
}

/** Block is one code block. */
export interface Block {
  text: string;
  language?: string;
  title?: string;
  /** the words after "genscope:" in a comment above it */
  marks?: string;
  /** how many headings come before it */
  section?: number;
}

/** Example is all that one block needs to run. */
export interface Example {
  tool: View;
  /** the block's own is the first */
  files: File[];
  /** the folder to build */
  dir?: string;
  /** the folder that git generators read */
  repository?: string;
  selector?: string;
  /** those of the result that the author chose */
  tabs?: string[];
}

/** File is one file of an [Example], and where it comes from. */
export interface File {
  file: SourceFile;
  /** its index in the page, or one of the values below */
  block: number;
  /** how many lines of the block come before it */
  line?: number;
  hidden?: boolean;
  readOnly?: boolean;
}

/** OpenOptions are those of [Open]. */
export interface OpenOptions {
  blocks?: Block[];
  site?: Shared;
  block?: number;
}

/** Shared is what the examples of a site have in common. */
export interface Shared {
  /** cluster Secrets, and any fixtures */
  fleet?: string;
  /** a list of paths, or the output of tree */
  repository?: string;
  /** for generators that are shown without one */
  template?: string;
}

/** View is the tool that answers some input. It is empty if none does. */
export type View = "appset" | "kustomize" | "selector" | "learn";
