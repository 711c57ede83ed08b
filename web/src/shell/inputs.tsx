import { type ComponentChildren, type Context, createContext, type JSX } from "preact";
import { useContext, useEffect, useMemo } from "preact/hooks";
import type { EngineResponse, OpName, OptionsOf, ResultOf, Sides } from "../engine/operations";
import { Session } from "../engine/session";

/** The files that queries run on, and the way to run one by hand. */
export interface Inputs extends Sides {
  run<Op extends OpName>(op: Op, options: OptionsOf<Op>, signal?: AbortSignal): Promise<EngineResponse<ResultOf<Op>>>;
}

/** A view provides earlier inputs again to keep its tabs on the last good text. */
export const InputsContext: Context<Inputs | undefined> = createContext<Inputs | undefined>(undefined);

/** Gives the queries below it their files. A view nests one to run on other files, such as a build's output. */
export function InputsProvider({ files, before, children }: Sides & { children: ComponentChildren }): JSX.Element {
  const session = useMemo(() => new Session(), []);
  useEffect(() => () => session.close(), [session]);
  const inputs = useMemo<Inputs>(
    () => ({ files, before, run: (op, options, signal) => session.run(op, options, { files, before }, { signal }) }),
    [session, files, before],
  );
  return <InputsContext.Provider value={inputs}>{children}</InputsContext.Provider>;
}

export function useInputs(): Inputs {
  const inputs = useContext(InputsContext);
  if (!inputs) throw new Error("useInputs needs an InputsProvider above it");
  return inputs;
}
