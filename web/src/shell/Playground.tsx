import type { JSX } from "preact";
import { useCallback, useEffect, useErrorBoundary, useMemo, useState } from "preact/hooks";
import type { Diagnostic, Position } from "../engine/types/api";
import { FilePanel } from "../files/FilePanel";
import { Callout } from "../ui/Callout";
import { type Bench, BenchContext } from "./bench";
import { catalog, loadTool, type Tool, type ToolId } from "./catalog";
import { EngineProgress } from "./EngineProgress";
import { InputsProvider, useInputs } from "./inputs";
import { type Workspace, withEdits, withFiles } from "./workspace";

export type Change = (update: (workspace: Workspace) => Workspace) => void;

interface Props {
  tool: ToolId;
  workspace: Workspace;
  onChange: Change;
  onOpenTool?: Bench["openTool"];
  /** Takes a dropped folder or zip as a whole new workspace. Without it, its files are added. */
  onReplace?: (workspace: Workspace) => void;
  /** As tall as its content, with files that cannot be added or removed. */
  embedded?: boolean;
  /** The files that cannot be edited, or true for all. */
  readOnly?: readonly string[] | boolean;
}

/** One tool on one workspace: the files on one side, the tool's view on the other. Give each new workspace a new key. */
export function Playground(props: Props): JSX.Element {
  return (
    <InputsProvider files={props.workspace.files} before={props.workspace.before}>
      <Panes {...props} />
    </InputsProvider>
  );
}

function Panes({
  tool: id,
  workspace,
  onChange,
  onOpenTool,
  onReplace,
  embedded = false,
  readOnly = false,
}: Props): JSX.Element {
  const inputs = useInputs();
  const tool = useTool(id);
  const [cursor, setCursor] = useState<Position>();
  const [problems, report] = useReports();
  const bench: Bench = {
    workspace,
    problems,
    embedded,
    report,
    openTool: onOpenTool,
    reveal: (at) => setCursor({ ...at }),
    setOptions: (changes) => onChange((last) => ({ ...last, options: { ...last.options, ...changes } })),
    setTab: (tab) => onChange((last) => ({ ...last, tab })),
    putFiles: (files) => onChange((last) => ({ ...last, files: withFiles(last.files, files) })),
    applyEdits: (edits) => onChange((last) => ({ ...last, files: withEdits(last.files, edits) })),
    startCompare: () => onChange((last) => ({ ...last, before: last.before ?? last.files })),
  };
  const layout = catalog[id].files;
  const complete = tool instanceof Error ? undefined : tool?.complete;
  return (
    <BenchContext.Provider value={bench}>
      <div class={`playground playground-${id} ${embedded ? "playground-embedded" : "playground-full"}`}>
        <div class={layout === "none" ? "panes panes-single" : "panes"}>
          {layout !== "none" && (
            <FilePanel
              layout={layout}
              cursor={cursor}
              readOnly={readOnly}
              onChange={onChange}
              onReplace={onReplace}
              complete={complete && ((...at) => complete(inputs, ...at, workspace.options))}
            />
          )}
          <div class="result-pane">
            <EngineProgress />
            <Guarded tool={tool} workspace={workspace} />
          </div>
        </div>
      </div>
    </BenchContext.Provider>
  );
}

/** A view that fails must not take the editors, and the user's text, with it. */
function Guarded({ tool, workspace }: { tool: Tool | Error | undefined; workspace: Workspace }): JSX.Element | null {
  const [thrown, retry] = useErrorBoundary((error: unknown) => console.error(error));
  // biome-ignore lint/correctness/useExhaustiveDependencies: any edit is worth another try
  useEffect(() => void (thrown && retry()), [workspace]);
  if (thrown || tool instanceof Error) {
    return (
      <div class="results-body">
        <Callout severity="error">
          The result could not be shown ({String(thrown ?? tool)}). Your text is intact.
        </Callout>
      </div>
    );
  }
  return tool ? <tool.View /> : null;
}

function useTool(id: ToolId): Tool | Error | undefined {
  const [tool, setTool] = useState<Tool | Error>();
  useEffect(() => {
    loadTool(id).then(setTool, (error: unknown) => setTool(new Error(`its code did not load: ${error}`)));
  }, [id]);
  return tool;
}

function useReports(): [readonly Diagnostic[], Bench["report"]] {
  const [reports, setReports] = useState<Record<string, readonly Diagnostic[] | undefined>>({});
  const report = useCallback<Bench["report"]>((source, diagnostics) => {
    setReports((last) => {
      const { [source]: previous = [], ...others } = last;
      const same =
        previous.length === (diagnostics?.length ?? 0) && previous.every((each, at) => each === diagnostics?.[at]);
      return same ? last : { ...others, ...(diagnostics && { [source]: diagnostics }) };
    });
  }, []);
  const problems = useMemo(() => {
    const all = Object.values(reports).flatMap((diagnostics) => diagnostics ?? []);
    const distinct = new Map(
      all.map((d) => [JSON.stringify([d.code, d.file, d.line, d.column, d.before, d.message]), d]),
    );
    const rank = { error: 0, warning: 1, note: 2 };
    return [...distinct.values()].sort((a, b) => rank[a.severity] - rank[b.severity]);
  }, [reports]);
  return [problems, report];
}
