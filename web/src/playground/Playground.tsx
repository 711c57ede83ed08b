import type { JSX } from "preact";
import { useErrorBoundary, useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Assistant } from "../editor/assistance";
import { FilePanel } from "../files/FilePanel";
import type { Judge } from "../persist/judge";
import { Callout } from "../ui/Callout";
import { useOnChange } from "../ui/changes";
import { guardDoubleClicks } from "../ui/clicks";
import { Empty } from "../ui/Empty";
import { type Frame, FrameContext, useStore } from "../view/context";
import { loadTool, type Tool } from "../view/tool";
import type { WorkspaceStore } from "../workspace/store";
import { type ToolId, tools } from "../workspace/tools";
import { optionsOf } from "../workspace/workspace";
import { Divider } from "./Divider";
import { EngineProgress } from "./EngineProgress";

interface Props extends Pick<Frame, "store" | "onPick" | "showsTab"> {
  embedded?: boolean;
  /** With it, the editors mark the values that will not be kept. */
  judge?: Judge;
  /** Shows the files in another way. */
  panel?(assistant: Assistant): JSX.Element;
}

/** One workspace: its files on one side, and the open tool's view on the other. Give each new store a new key. */
export function Playground({ store, embedded = false, onPick, judge, panel, showsTab }: Props): JSX.Element {
  const id = store.tool.value;
  const tool = useLoaded(store, id);
  const [share, setShare] = useState<number>();
  useLayoutEffect(() => store.connect(), [store]);
  const frame = useMemo(
    () => ({ store, tool: id, embedded, onPick, showsTab }),
    [store, id, embedded, onPick, showsTab],
  );
  const assistant = useMemo((): Assistant => {
    const { complete, hover } = tool instanceof Error ? ({} as Partial<Tool>) : (tool ?? {});
    const options = () => optionsOf(store.workspace.peek(), id);
    return {
      complete: (at) => complete?.(store.inputs.peek(), at, options()),
      async hover(at) {
        const inputs = store.inputs.peek();
        const [{ result: meaning }, own] = await Promise.all([
          inputs.run("glossary", at, { priority: "urgent" }),
          hover?.(inputs, at, options()),
        ]);
        return own ? { ...own, text: [meaning?.text, own.text].filter(Boolean).join(" ") } : meaning;
      },
    };
  }, [store, id, tool]);
  const { wide } = tools[id];
  return (
    <FrameContext.Provider value={frame}>
      <div
        class={`playground playground-${id} ${embedded ? "playground-embedded" : "playground-full"}`}
        onClickCapture={guardDoubleClicks}
      >
        <div class={wide ? "panes panes-single" : "panes"} style={{ "--chosen-split": share && `${share}%` }}>
          {!wide && (panel?.(assistant) ?? <FilePanel judge={judge} assistant={assistant} />)}
          {!wide && !embedded && <Divider share={share} onMove={setShare} />}
          <div class="result-pane">
            <EngineProgress />
            <Guarded key={id} tool={tool} />
          </div>
        </div>
      </div>
    </FrameContext.Provider>
  );
}

/** A view that fails must not take the editors, and the user's text, with it. */
function Guarded({ tool }: { tool: Tool | Error | undefined }): JSX.Element | null {
  const store = useStore();
  const [thrown, retry] = useErrorBoundary((error: unknown) => console.error(error));
  const [failedOn, activity] = [thrown && store.workspace.value, store.activity.value];
  useOnChange([!thrown], () =>
    failedOn ? store.workspace.subscribe((now) => now !== failedOn && retry()) : undefined,
  );
  if (activity) {
    return (
      <div aria-busy="true" ref={bringIntoView}>
        <Empty title={`${activity.label}…`}>
          <progress aria-label={activity.label} value={activity.fraction} />
        </Empty>
      </div>
    );
  }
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

/** On a narrow screen the answer lies below the files. */
function bringIntoView(element: HTMLElement | null): void {
  if (element && element.getBoundingClientRect().left < 1) element.scrollIntoView({ block: "start" });
}

function useLoaded(store: WorkspaceStore, id: ToolId): Tool | Error | undefined {
  const [loaded, setLoaded] = useState<Partial<Record<ToolId, Tool | Error>>>({});
  useLayoutEffect(() => {
    void loadTool(id)
      .catch((error: unknown) => new Error(`its code did not load: ${error}`))
      .then((tool) => {
        if (!(tool instanceof Error) && tool.diagnose) store.findings.register(id, tool.diagnose);
        setLoaded((last) => ({ ...last, [id]: tool }));
      });
  }, [store, id]);
  return loaded[id];
}
