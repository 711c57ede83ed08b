import { claim } from "./claim";
import { type Entry, forget, listEntries } from "./database";
import { forgetReleased, listReleased, type Released } from "./released";

const [mostEdited, mostUnedited] = [100, 10];

/** Every workspace that this browser holds, the latest first. Without storage there are none, as the first save says. */
export async function listSaved(): Promise<(Entry & Partial<Released>)[]> {
  const lists = await Promise.all([listEntries, listReleased].map((list) => list().catch(() => [])));
  return lists.flat().sort((a, b) => b.savedAt - a.savedAt);
}

/** An example that was only looked at is no work. */
export function isWork({ edited, example, files }: Entry): boolean {
  return edited || (!example && files.length > 0);
}

export function forgetSaved(entry: Entry | Released): Promise<void> {
  return "saved" in entry ? forgetReleased(entry.id) : forget(entry.id);
}

/** Drops the oldest. What was only opened is counted apart, so it never pushes out what the user wrote. */
export async function prune(): Promise<void> {
  const entries = (await listEntries()).sort((a, b) => b.savedAt - a.savedAt);
  const surplus = [
    ...entries.filter(({ edited }) => edited).slice(mostEdited),
    ...entries.filter(({ edited }) => !edited).slice(mostUnedited),
  ];
  for (const { id } of surplus) {
    const release = await claim(id);
    if (release) await forget(id).finally(release);
  }
}
