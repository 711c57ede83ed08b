import { type Context, createContext } from "preact";
import { useContext, useId, useLayoutEffect } from "preact/hooks";
import type { Diagnostic, Edit, Position, SourceFile } from "../engine/types/api";
import type { ToolId } from "./catalog";
import type { Workspace } from "./workspace";

/** What a tool's view can see and do. */
export interface Bench {
  workspace: Workspace;
  /** Every diagnostic that the view has reported. */
  problems: readonly Diagnostic[];
  embedded: boolean;
  /** Merges into the options. An undefined value removes one. */
  setOptions(changes: Record<string, unknown>): void;
  setTab(tab: string): void;
  putFiles(files: readonly SourceFile[]): void;
  applyEdits(edits: readonly Edit[]): void;
  /** Opens the file, and moves the cursor there. */
  reveal(at: Position): void;
  /** Keeps the files as they are now as the earlier side, unless there already is one. */
  startCompare(): void;
  /** Opens another tool on a workspace. It is undefined in an embed. */
  openTool: ((tool: ToolId, workspace: Workspace) => void) | undefined;
  report(source: string, diagnostics: readonly Diagnostic[] | undefined): void;
}

export const BenchContext: Context<Bench | undefined> = createContext<Bench | undefined>(undefined);

export function useBench(): Bench {
  const bench = useContext(BenchContext);
  if (!bench) throw new Error("useBench needs a Playground above it");
  return bench;
}

/** Lists diagnostics under Problems and underlines them, while the calling component is shown. Pass a stable array. */
export function useProblems(diagnostics: readonly Diagnostic[]): void {
  const { report } = useBench();
  const source = useId();
  useLayoutEffect(() => report(source, diagnostics), [report, source, diagnostics]);
  useLayoutEffect(() => () => report(source, undefined), [report, source]);
}

/** One of the tool's options, if it has the type of `fallback`. */
export function useOption<Value>(name: string, fallback: Value): [Value, (value: Value | undefined) => void] {
  const { workspace, setOptions } = useBench();
  const stored = workspace.options[name];
  const fits =
    stored !== null && typeof stored === typeof fallback && Array.isArray(stored) === Array.isArray(fallback);
  return [fits ? (stored as Value) : fallback, (value) => setOptions({ [name]: value })];
}
