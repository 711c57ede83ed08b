import type { Lesson } from "../../engine/types/lab";
import type { LessonProgress } from "../../workspace/progress";

/** A lesson on the list. */
export interface Entry extends Lesson {
  /** It is one of the workspace's files. */
  own: boolean;
}

/** A teacher's lessons come first. One whose id is taken goes by its file's name, so that it hides no other. */
export function entriesOf(lessons: readonly Lesson[], isOwn: (file: string) => boolean): Entry[] {
  const bundled = lessons.filter(({ file }) => !isOwn(file)).map((lesson) => ({ ...lesson, own: false }));
  const taken = new Set(bundled.map(({ id }) => id));
  const own = lessons
    .filter(({ file }) => isOwn(file))
    .map((lesson) => {
      const id = taken.has(lesson.id) ? lesson.file : lesson.id;
      taken.add(id);
      return { ...lesson, id, own: true };
    });
  return [...own, ...bundled];
}

/** The lessons that a course names, in its order. One that names none has them all. */
export function inCourse(entries: readonly Entry[], course: readonly unknown[]): readonly Entry[] {
  const named = [...new Set(course)].flatMap((id) => entries.find((entry) => entry.id === id) ?? []);
  return named.length > 0 ? named : entries;
}

/** The steps that must be answered right: the tasks or, in a lesson with none, the predictions. */
export function requiredSteps({ steps }: Lesson): number[] {
  const tasks = steps.flatMap((step, index) => (step.choices.length === 0 ? index : []));
  return tasks.length > 0 ? tasks : [...steps.keys()];
}

export function stepsLeft(lesson: Lesson, { solved = [] }: LessonProgress): number[] {
  return requiredSteps(lesson).filter((index) => !solved.includes(index));
}

export function minutesOf(lessons: readonly Lesson[]): number {
  return lessons.reduce((total, { minutes = 0 }) => total + minutes, 0);
}
