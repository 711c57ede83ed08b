import { useEffect } from "preact/hooks";
import { useTool } from "../../view/context";

/** Where the learner is. The lesson "" is the list. */
export interface Place {
  lesson: string;
  step?: number | undefined;
}

/** Returns the way to another place. On the page, the browser's Back and Forward go through the places visited. */
export function useGoTo(here: Place): (to: Place) => void {
  const { store, embedded } = useTool();
  useEffect(() => {
    if (embedded) return;
    const follow = ({ state }: PopStateEvent): void => {
      const { lesson, step } = (state?.learn ?? {}) as Partial<Place>;
      if (lesson !== undefined) store.openView("learn", { lesson, step });
    };
    window.addEventListener("popstate", follow);
    return () => window.removeEventListener("popstate", follow);
  }, [store, embedded]);
  return ({ lesson, step }) => {
    if (!embedded) {
      history.replaceState({ ...history.state, learn: here }, "");
      history.pushState({ ...history.state, learn: { lesson, step } }, "");
    }
    store.openView("learn", { lesson, step });
  };
}
