import { type Signal, signal } from "@preact/signals";

/** How far a student is in one lesson. */
export interface LessonProgress {
  /** The step to resume at, from 0. */
  step?: number | undefined;
  /** The steps that were answered right. */
  solved?: readonly number[] | undefined;
  finished?: boolean | undefined;
}

export type Lessons = ReadonlyMap<string, LessonProgress>;

/** A student's way through the lessons, by their ids. It is no part of a workspace, so no link carries or wipes it. */
export class Progress {
  readonly lessons: Signal<Lessons> = signal(new Map());

  of(lesson: string): LessonProgress {
    return this.lessons.value.get(lesson) ?? {};
  }

  update(lesson: string, changes: LessonProgress): void {
    this.lessons.value = new Map(this.lessons.value).set(lesson, { ...this.of(lesson), ...changes });
  }
}
