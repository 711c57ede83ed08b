import { type Context, createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Set as ApplicationSet, Result } from "../../engine/types/appset";
import type { Settings } from "./settings/stored";

/** What the user is looking at. It stays from one tab to the next. */
export interface Focus {
  set?: string | undefined;
  cluster?: string | undefined;
  /** An index among the Applications of that set and cluster. */
  application?: number;
}

/** What every tab works from. */
export interface Scope {
  settings: Settings;
  result: Result;
  /** The text is broken, so the tabs show what an earlier text gave. */
  stale: boolean;
  focus: Focus;
  setFocus(focus: Focus): void;
}

export const ScopeContext: Context<Scope | undefined> = createContext<Scope | undefined>(undefined);

export function useScope(): Scope {
  const scope = useContext(ScopeContext);
  if (!scope) throw new Error("useScope needs an Expansion above it");
  return scope;
}

/**
 * The ApplicationSet in focus if it is one of these, or else the first. `asked` names it in a request. A lone one goes
 * unnamed, so that a request does not miss while its name is being typed.
 */
export function useFocusedSet(candidates: readonly ApplicationSet[]): { set?: ApplicationSet; asked?: string } {
  const { result, focus } = useScope();
  const set = candidates.find(({ id }) => id === focus.set) ?? candidates[0];
  return { set, asked: result.sets.length > 1 ? set?.id : undefined };
}
