import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { SourceFile } from "../../engine/types/api";
import { Callout } from "../../ui/Callout";
import { InputsProvider, optionOf, useTool } from "../../view/context";
import { useQuery } from "../../view/query";
import { type Entry, entriesOf, inCourse } from "./course";
import { LessonList } from "./LessonList";
import { LessonPlayer } from "./LessonPlayer";
import { OwnLessons } from "./OwnLessons";
import { useGoTo } from "./place";

const sources = import.meta.glob<string>("../../../lessons/*.yaml", { query: "?raw", import: "default", eager: true });
const bundled: SourceFile[] = Object.entries(sources).map(([name, text]) => ({ name, text }));

/** The lessons among the workspace's files are a teacher's own. */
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
  const { store, options, embedded } = useTool();
  const { result, pending } = useQuery("lesson", {});
  /** The lesson that the learner went to last, by their own choice. */
  const [visited, setVisited] = useState<string>();
  const entries = entriesOf(result?.lessons ?? [], (file) => !(file in sources));
  const course = optionOf<unknown[]>(options, "course", []);
  const listed = inCourse(entries, course);
  // With no choice made, a teacher's only lesson opens by itself.
  const chosen = options.lesson;
  const opensAlone = chosen === undefined && own.length === 1 && course.length === 0;
  const lesson = entries.find((each) => (opensAlone ? each.own : each.id === chosen));
  const resumeAt = ({ id }: Entry): number => store.progress.of(id).step ?? 0;
  const wanted = lesson && optionOf(options, "step", resumeAt(lesson));
  const step = wanted !== undefined && lesson?.steps[wanted] ? wanted : 0;
  const goTo = useGoTo({ lesson: lesson?.id ?? "", step });
  const leave = (focused: Entry): void => {
    setVisited(focused.id);
    goTo({ lesson: "" });
  };
  const standsAlone = embedded && visited === undefined;
  return (
    <div class="learn stack" aria-busy={pending}>
      {result && !lesson && !!chosen && <Callout severity="warning">There is no lesson “{String(chosen)}”.</Callout>}
      {!result && pending && <p class="muted">Loading the lessons…</p>}
      {own.length > 0 && (
        <InputsProvider files={own}>
          <OwnLessons files={own} onlyFaults={!!lesson} />
        </InputsProvider>
      )}
      {lesson && (
        <LessonPlayer
          key={lesson.file}
          lesson={lesson}
          index={step}
          focused={visited !== undefined}
          onStep={(to) => goTo({ lesson: lesson.id, step: to })}
          onLeave={standsAlone ? undefined : () => leave(lesson)}
          onFinish={standsAlone ? undefined : () => leave(listed[listed.indexOf(lesson) + 1] ?? lesson)}
        />
      )}
      {result && !lesson && (
        <LessonList
          entries={entries}
          listed={listed}
          focused={visited}
          onOpen={(opened) => {
            setVisited(opened.id);
            goTo({ lesson: opened.id, step: resumeAt(opened) });
          }}
        />
      )}
    </div>
  );
}
