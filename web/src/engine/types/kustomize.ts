// Code generated from the Go types by `make types`. DO NOT EDIT.

import type { Position } from "./api";

export interface Operations {
  "kustomize": { options: Options; result: Result };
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
}

/** Result is a built tree. */
export interface Result {
  /** with ShowSecrets, the bytes of kustomize build */
  yaml: string;
  /** an External was left out */
  incomplete: boolean;
  externals: External[];
}
