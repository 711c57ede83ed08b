import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { SourceFile } from "../../engine/types/api";
import type { Lesson } from "../../engine/types/lab";
import { Callout } from "../../ui/Callout";
import { InputsProvider, useTool } from "../../view/context";
import { useQuery } from "../../view/query";
import { LessonList } from "./LessonList";
import { LessonPlayer } from "./LessonPlayer";

const sources = import.meta.glob<string>("../../../lessons/*.yaml", { query: "?raw", import: "default", eager: true });
const bundled: SourceFile[] = Object.entries(sources).map(([name, text]) => ({ name, text }));

/** The lessons among the workspace's files are a teacher's own, and come before the bundled ones. */
export function View(): JSX.Element {
  const { store, files: all } = useTool();
  const names = store.findings.found.value?.lessons;
  const own = useMemo(() => all.filter(({ name }) => names?.includes(name)), [all, names]);
  const files = useMemo(() => [...own, ...bundled], [own]);
  if (!names && all.length > 0) return <div class="learn" aria-busy="true" />;
  return (
    <InputsProvider files={files}>
      <Lessons own={own} />
    </InputsProvider>
  );
}

function Lessons({ own }: { own: readonly SourceFile[] }): JSX.Element {
  const { store, options, embedded, setOptions } = useTool();
  const { result, diagnostics, pending } = useQuery("lesson", {});
  const finished = [...store.progress.lessons.value].flatMap(([id, progress]) => (progress.finished ? id : []));
  /** Where the learner went last, by their own choice. */
  const [visited, setVisited] = useState<Lesson>();
  const lessons = result?.lessons ?? [];
  // With no choice made, a teacher's only lesson opens by itself. "" is the list.
  const chosen = options.lesson;
  const lesson = lessons.find((each) =>
    chosen === undefined ? own.length === 1 && each.file === own[0]?.name : each.id === chosen,
  );
  const standsAlone = embedded && visited === undefined;
  const leave = (next: Lesson | undefined): void => {
    setVisited(next);
    setOptions({ lesson: "", step: undefined });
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
              : () => {
                  store.progress.update(lesson.id, { finished: true });
                  leave(lessons[lessons.indexOf(lesson) + 1] ?? lesson);
                }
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
