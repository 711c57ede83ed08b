import type { Diagnostic, SourceFile } from "./types/api";
import type { Operations as AppSetOperations } from "./types/appset";
import type { Operations as EditOperations } from "./types/edit";
import type { Operations as ExampleOperations } from "./types/example";
import type { Operations as GlossaryOperations } from "./types/glossary";
import type { Operations as KustomizeOperations } from "./types/kustomize";
import type { Operations as LabOperations } from "./types/lab";
import type { Operations as PasteOperations } from "./types/paste";
import type { Operations as RedactOperations } from "./types/redact";
import type { Operations as RepoOperations } from "./types/repo";
import type { Operations as SelectorOperations } from "./types/selector";

export type Operations = AppSetOperations &
  KustomizeOperations &
  LabOperations &
  EditOperations &
  GlossaryOperations &
  ExampleOperations &
  PasteOperations &
  RedactOperations &
  RepoOperations &
  SelectorOperations;
export type OpName = keyof Operations;
export type OptionsOf<Op extends OpName> = Operations[Op]["options"];
export type ResultOf<Op extends OpName> = Operations[Op]["result"];

/** All that could be computed. `result` is null when that is nothing. */
export interface EngineResponse<Result = unknown> {
  result: Result | null;
  diagnostics: Diagnostic[];
}

/** The files of a request. `before` is the earlier side of a comparison. */
export interface Sides {
  files: readonly SourceFile[];
  before?: readonly SourceFile[] | undefined;
}

export const moduleNames = ["appset", "helm", "kustomize", "selector"] as const;
export type ModuleName = (typeof moduleNames)[number];

/** Whether each tool's module has an operation, as wasm/internal/common lists them. */
export function isCommon(op: string): boolean {
  return /^(redact|edit|example|glossary|paste)\b/.test(op);
}

/** The module that runs an operation. The smallest answers for the common ones, and for unknown names. */
export function moduleOf(op: string): ModuleName {
  const [tool] = op.split(".");
  if (["appset", "clusters", "render", "diff", "check"].includes(tool ?? "")) return "appset";
  return tool === "kustomize" || tool === "helm" ? tool : "selector";
}

/** A response for when the engine itself could not give one. */
export function failure(code: string, message: string, hint: string): EngineResponse<never> {
  return { result: null, diagnostics: [{ severity: "error", code, message, hint }] };
}
