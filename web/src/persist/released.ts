import { type IDBPDatabase, openDB } from "idb";
import * as v from "valibot";
import type { Entry } from "./database";
import { fromStored, type Saved } from "./format";

/** A workspace that release 0.1.0 stored. It is only ever read: an edit is saved as a new workspace. */
export interface Released extends Entry {
  saved: Saved;
  /** The lessons that it says are finished. */
  finished: string[];
}

const record = v.looseObject({
  id: v.string(),
  savedAt: v.number(),
  options: v.fallback(v.looseObject({ finished: v.array(v.string()) }), { finished: [] }),
});

async function using<Outcome>(act: (database: IDBPDatabase) => Promise<Outcome>): Promise<Outcome | undefined> {
  // To create it here, with no store, would break a tab of that release.
  const upgrade = (_: unknown, __: number, ___: unknown, creating: { abort(): void; done: Promise<void> }): void => {
    creating.done.catch(() => undefined);
    creating.abort();
  };
  const database = await openDB("genscope", undefined, { upgrade }).catch(() => undefined);
  return database && act(database).finally(() => database.close());
}

export async function listReleased(): Promise<Released[]> {
  const records: unknown[] = (await using((database) => database.getAll("workspaces"))) ?? [];
  return records.flatMap((stored) => {
    try {
      const [{ id, savedAt, options }, saved] = [v.parse(record, stored), fromStored(stored)];
      const { tool, files } = saved.workspace;
      return {
        id,
        savedAt,
        tool,
        files: files.map(({ name }) => name),
        edited: true,
        saved,
        finished: options.finished,
      };
    } catch {
      return []; // one that cannot be read is left where it is
    }
  });
}

export async function forgetReleased(id: string): Promise<void> {
  await using((database) => database.delete("workspaces", id));
}
