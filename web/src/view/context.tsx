import { type ComponentChildren, type Context, createContext, type JSX } from "preact";
import { useContext, useEffect, useMemo } from "preact/hooks";
import type { Sides } from "../engine/operations";
import type { Picked } from "../persist/intake";
import { Inputs } from "../workspace/inputs";
import type { WorkspaceStore } from "../workspace/store";
import type { ToolId } from "../workspace/tools";
import { type Options, optionsOf } from "../workspace/workspace";

/** Where a view is shown. */
export interface Frame {
  store: WorkspaceStore;
  tool: ToolId;
  /** It is as tall as its content, and files cannot be added or removed. */
  embedded: boolean;
  /** Picks the tabs of a result. Problems, and the one that is asked for, are always there. */
  showsTab?: ((id: string) => boolean) | undefined;
  /** Adds chosen files to the workspace. */
  onPick?: ((picked: Picked[]) => void) | undefined;
}

export const FrameContext: Context<Frame | undefined> = createContext<Frame | undefined>(undefined);

export function useFrame(): Frame {
  const frame = useContext(FrameContext);
  if (!frame) throw new Error("a view needs a Playground above it");
  return frame;
}

export function useStore(): WorkspaceStore {
  return useFrame().store;
}

/** The workspace as one tool sees it. */
export interface ToolContext extends Frame, Sides {
  options: Options;
  tab: string | undefined;
  /** Merges into the options. An undefined value removes one. */
  setOptions(changes: Options): void;
  setTab(tab: string): void;
}

export function useTool(): ToolContext {
  const frame = useFrame();
  const { store, tool } = frame;
  const workspace = store.workspace.value;
  return {
    ...frame,
    files: workspace.files,
    before: workspace.before,
    options: optionsOf(workspace, tool),
    tab: workspace.views[tool]?.tab,
    setOptions: (changes) => store.setOptions(tool, changes),
    setTab: (tab) => store.setTab(tool, tab),
  };
}

export function useOption<Value>(name: string, fallback: Value): [Value, (value: Value | undefined) => void] {
  const { options, setOptions } = useTool();
  return [optionOf(options, name, fallback), (value) => setOptions({ [name]: value })];
}

/** One of a tool's options, if it has the type of `fallback`. */
export function optionOf<Value>(options: Options, name: string, fallback: Value): Value {
  const stored = options[name];
  const fits =
    stored !== null && typeof stored === typeof fallback && Array.isArray(stored) === Array.isArray(fallback);
  return fits ? (stored as Value) : fallback;
}

/** Other files than the workspace's present ones. A view provides earlier inputs to keep its tabs on the last good text. */
export const InputsContext: Context<Inputs | undefined> = createContext<Inputs | undefined>(undefined);

/** Runs the queries below it on files of its own. */
export function InputsProvider({ files, before, children }: Sides & { children: ComponentChildren }): JSX.Element {
  const store = useStore();
  const session = useMemo(() => store.newSession(), [store]);
  useEffect(() => () => session.close(), [session]);
  const inputs = useMemo(() => new Inputs(session, files, before), [session, files, before]);
  return <InputsContext.Provider value={inputs}>{children}</InputsContext.Provider>;
}

export function useInputs(): Inputs {
  const store = useStore();
  return useContext(InputsContext) ?? store.inputs.value;
}
