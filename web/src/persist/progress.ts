import * as v from "valibot";
import type { Lessons, Progress } from "../workspace/progress";

const key = "genscope-progress";

const lesson = v.object({
  step: v.optional(v.number()),
  solved: v.optional(v.array(v.number())),
  finished: v.optional(v.boolean()),
});
const stored = v.pipe(v.string(), v.parseJson(), v.array(v.tuple([v.string(), lesson])));

/** Keeps a student's progress in localStorage, and in step with other tabs. It starts from `finished` if there is none. */
export function keepProgress(progress: Progress, finished: readonly string[]): void {
  let read: Lessons | undefined;
  const follow = (text: string | null): void => {
    const parsed = v.safeParse(stored, text);
    if (parsed.success) progress.lessons.value = read = new Map(parsed.output);
  };
  try {
    follow(localStorage.getItem(key));
  } catch {
    // Storage is off, which the page says when it first saves.
  }
  if (!read) for (const id of finished) progress.update(id, { finished: true });
  window.addEventListener("storage", (event) => event.key === key && follow(event.newValue));
  progress.lessons.subscribe((lessons) => {
    try {
      if (lessons !== read && lessons.size > 0) localStorage.setItem(key, JSON.stringify([...lessons]));
    } catch {
      // As above.
    }
  });
}
