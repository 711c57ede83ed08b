import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { SourceFile } from "../../engine/types/api";
import type { Lesson } from "../../engine/types/lab";
import { useBench, useOption } from "../../shell/bench";
import { InputsProvider } from "../../shell/inputs";
import { useQuery } from "../../shell/query";
import { Callout } from "../../ui/Callout";
import { LessonList } from "./LessonList";
import { LessonPlayer } from "./LessonPlayer";

const sources = import.meta.glob<string>("../../../lessons/*.yaml", { query: "?raw", import: "default", eager: true });
const bundled: SourceFile[] = Object.entries(sources).map(([name, text]) => ({ name, text }));

/** The workspace's files are a teacher's own lessons, and come before the bundled ones. */
export function View(): JSX.Element {
  const own = useBench().workspace.files;
  const files = useMemo(() => [...own, ...bundled], [own]);
  return (
    <InputsProvider files={files}>
      <Lessons own={own} />
    </InputsProvider>
  );
}

function Lessons({ own }: { own: readonly SourceFile[] }): JSX.Element {
  const { workspace, embedded, setOptions } = useBench();
  const { result, diagnostics, pending } = useQuery("lesson", {});
  const [finished] = useOption<unknown[]>("finished", []);
  /** Where the learner went last, by their own choice. */
  const [visited, setVisited] = useState<Lesson>();
  const lessons = result?.lessons ?? [];
  // With no choice made, a teacher's only lesson opens by itself. "" is the list.
  const chosen = workspace.options.lesson;
  const lesson = lessons.find((each) =>
    chosen === undefined ? own.length === 1 && each.file === own[0]?.name : each.id === chosen,
  );
  const standsAlone = embedded && visited === undefined;
  const leave = (next: Lesson | undefined, changes: object = {}): void => {
    setVisited(next);
    setOptions({ lesson: "", step: undefined, ...changes });
  };
  return (
    <div class="learn stack" aria-busy={pending}>
      {diagnostics.slice(0, 20).map(({ severity, file, line, message, hint }, index) => (
        <Callout key={index} severity={severity}>
          <p class="problem-message">{[file, line, ` ${message}`].filter(Boolean).join(":")}</p>
          <p class="problem-hint">{hint}</p>
        </Callout>
      ))}
      {result && !lesson && !!chosen && <Callout severity="warning">There is no lesson “{String(chosen)}”.</Callout>}
      {!result && pending && <p class="muted">Loading the lessons…</p>}
      {lesson && (
        <LessonPlayer
          key={lesson.file}
          lesson={lesson}
          focused={visited !== undefined}
          onLeave={standsAlone ? undefined : () => leave(lesson)}
          onFinish={
            standsAlone
              ? undefined
              : () =>
                  leave(lessons[lessons.indexOf(lesson) + 1] ?? lesson, {
                    finished: [...new Set([...finished, lesson.id])],
                  })
          }
        />
      )}
      {result && !lesson && (
        <LessonList
          lessons={lessons}
          finished={finished}
          focused={visited}
          onOpen={(opened) => {
            setVisited(opened);
            setOptions({ lesson: opened.id, step: undefined });
          }}
        />
      )}
    </div>
  );
}
