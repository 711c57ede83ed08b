import { fromStored, isRecord, type Saved, toStored } from "./format";

/** One workspace in the browser's storage. Those of a tool are its history, and the latest is the one that opens. */
export interface Kept extends Saved {
  id: string;
  savedAt: number;
}

const storeName = "workspaces";
let database: Promise<IDBDatabase> | undefined;

function outcome<Value>(request: IDBRequest<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function store(mode: IDBTransactionMode): Promise<IDBObjectStore> {
  if (!database) {
    const request = indexedDB.open("genscope", 1);
    request.onupgradeneeded = () => request.result.createObjectStore(storeName, { keyPath: "id" });
    database = outcome(request);
  }
  return (await database).transaction(storeName, mode).objectStore(storeName);
}

/** The latest first. One that cannot be read, such as a newer release's, is left where it is. */
export async function listKept(): Promise<Kept[]> {
  const records: unknown[] = await outcome((await store("readonly")).getAll());
  const readable = records.filter(isRecord).flatMap((record) => {
    try {
      return { ...fromStored(record), id: String(record.id), savedAt: Number(record.savedAt) };
    } catch {
      return [];
    }
  });
  return readable.sort((a, b) => b.savedAt - a.savedAt);
}

export async function keep(kept: Kept): Promise<void> {
  const writable = await store("readwrite");
  writable.put({ ...toStored(kept), id: kept.id, savedAt: kept.savedAt });
  await new Promise((resolve, reject) => {
    writable.transaction.oncomplete = resolve;
    writable.transaction.onabort = () => reject(writable.transaction.error);
    writable.transaction.commit();
  });
}

export async function forget(id: string): Promise<void> {
  await outcome((await store("readwrite")).delete(id));
}
