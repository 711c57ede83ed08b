import { useLayoutEffect, useRef } from "preact/hooks";

type CleanUp = (() => void) | undefined;

/**
 * Runs an action before the first paint, and again whenever one of `causes` changes. It is for work whose cause is not
 * what it reads, such as scrolling to what has just been drawn. The action sees the values of the render that runs it.
 */
export function useOnChange(causes: readonly unknown[], action: () => CleanUp): void {
  const last = useRef<{ causes: readonly unknown[]; cleanUp: CleanUp }>(null);
  useLayoutEffect(() => {
    if (last.current?.causes.every((cause, at) => Object.is(cause, causes[at]))) return;
    last.current?.cleanUp?.();
    last.current = { causes, cleanUp: action() };
  });
  useLayoutEffect(() => () => last.current?.cleanUp?.(), []);
}
