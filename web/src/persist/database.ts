import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { SourceFile } from "../engine/types/api";
import type { ToolId } from "../workspace/tools";
import { type Side, sides } from "../workspace/workspace";
import { formatVersion, fromStored, type Saved } from "./format";
import { type Sealed, unseal } from "./seal";

export interface Listing {
  files: string[];
  before?: string[] | undefined;
}

/** What the history shows of a workspace. */
export interface Entry extends Listing {
  id: string;
  savedAt: number;
  tool: ToolId;
  /** The user has changed it. One that is still as it was opened never pushes out one that is not. */
  edited: boolean;
  example?: string | undefined;
}

/** A workspace's record. It has the other fields of the format too, and only the names of the files. */
export interface Header extends Entry {
  version: number;
  revision: number;
  /** The files when they were last judged. */
  judged: Listing | undefined;
  keep: readonly string[];
}

/** Files by their key within a workspace. */
export type Shelf<Item> = Map<string, Item>;

export const keyOf = (side: Side, name: string): string => `${side}/${name}`;

interface Schema extends DBSchema {
  workspaces: { key: string; value: Header };
  /** Without their credentials. */
  files: { key: [string, string]; value: SourceFile };
  /** Whole, where that differs. */
  sealed: { key: [string, string]; value: Sealed };
}

const stores = ["workspaces", "files", "sealed"] as const;
let opening: Promise<IDBPDatabase<Schema>> | undefined;

/** It is not the database of format 1, whose upgrade an open tab of that release would block. */
async function database(): Promise<IDBPDatabase<Schema>> {
  opening ??= openDB<Schema>("genscope-2", 1, {
    upgrade(created) {
      created.createObjectStore("workspaces", { keyPath: "id" });
      created.createObjectStore("files");
      created.createObjectStore("sealed");
    },
    terminated: () => {
      opening = undefined;
    },
  });
  return opening;
}

const allOf = (id: string): IDBKeyRange => IDBKeyRange.bound([id], [id, []]);

/** One that a newer release wrote is left where it is. */
export async function listEntries(): Promise<Entry[]> {
  return (await (await database()).getAll("workspaces")).filter(({ version }) => version === formatVersion);
}

export interface Loaded extends Saved {
  header: Header;
  safe: Shelf<SourceFile>;
  /** A file is undefined if another tab sealed it. */
  sealed: Shelf<SourceFile | undefined>;
}

export async function load(id: string): Promise<Loaded | undefined> {
  const reading = (await database()).transaction(stores);
  const [header, fileKeys, files, sealedKeys, boxes] = await Promise.all([
    reading.objectStore("workspaces").get(id),
    reading.objectStore("files").getAllKeys(allOf(id)),
    reading.objectStore("files").getAll(allOf(id)),
    reading.objectStore("sealed").getAllKeys(allOf(id)),
    reading.objectStore("sealed").getAll(allOf(id)),
  ]);
  if (!header) return undefined;
  const opened = await Promise.all(boxes.map(unseal));
  const safe = new Map(files.map((file, at) => [fileKeys[at]?.[1] ?? "", file]));
  const sealed = new Map(opened.map((file, at) => [sealedKeys[at]?.[1] ?? "", file]));
  const filesOf = (listing: Listing) =>
    sides.map((side) => listing[side]?.map((name) => sealed.get(keyOf(side, name)) ?? safe.get(keyOf(side, name))));
  // A file that was never judged went with the tab that sealed it.
  const listing = [header, header.judged].find(
    (each) => each && filesOf(each).every((side) => !side?.includes(undefined)),
  );
  if (!listing) return undefined;
  const [present, before] = filesOf(listing);
  return { ...fromStored({ ...header, files: present, before }), header, safe, sealed };
}

export interface Changes {
  /** Undefined deletes one. */
  files: Shelf<SourceFile | undefined>;
  sealed: Shelf<Sealed | undefined>;
}

/** Writes all or nothing. It declines if the stored revision is not `over`, which is 0 for a new workspace. */
export async function write(header: Header, over: number, changes: Changes): Promise<boolean> {
  const writing = (await database()).transaction(stores, "readwrite");
  const requests: Promise<unknown>[] = [writing.done];
  const isNext = ((await writing.objectStore("workspaces").get(header.id))?.revision ?? 0) === over;
  if (!isNext) return false;
  try {
    requests.push(writing.objectStore("workspaces").put(header));
    for (const name of ["files", "sealed"] as const) {
      const store = writing.objectStore(name);
      for (const [key, item] of changes[name])
        requests.push(item ? store.put(item, [header.id, key]) : store.delete([header.id, key]));
    }
    writing.commit(); // or a reload could come first
  } catch (error) {
    void Promise.allSettled(requests);
    writing.abort();
    throw error;
  }
  await Promise.all(requests);
  return true;
}

export async function forget(id: string): Promise<void> {
  const writing = (await database()).transaction(stores, "readwrite");
  await Promise.all([
    ...stores.map((name) => writing.objectStore(name).delete(name === "workspaces" ? id : allOf(id))),
    writing.done,
  ]);
}
