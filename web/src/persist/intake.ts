import { fileOf } from "../engine/bytes";
import type { SourceFile } from "../engine/types/api";
import type { Taken } from "../workspace/take";
import { checkSize, isClutter } from "./limits";

export interface Picked {
  path: string;
  file: File;
}

export function pickChosen(chosen: Iterable<File>): Picked[] {
  const picked = [...chosen].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
  return picked.filter(({ path }) => !isClutter(path));
}

export async function pickDropped(transfer: DataTransfer): Promise<Picked[]> {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (entries.length === 0) return pickChosen(transfer.files);
  const picked: Picked[] = [];
  for (const entry of entries) await collect(entry, picked);
  return picked;
}

async function collect(entry: FileSystemEntry, picked: Picked[]): Promise<void> {
  if (isClutter(entry.name)) return;
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    checkSize(picked.push({ path: entry.fullPath.slice(1), file }), 0);
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const nextBatch = (): Promise<FileSystemEntry[]> =>
    new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  for (let batch = await nextBatch(); batch.length > 0; batch = await nextBatch()) {
    await Promise.all(batch.map((inner) => collect(inner, picked)));
  }
}

const readAtOnce = 64;

/** Gives each folder and zip by itself, and then the loose files together. */
export async function readPicked(picked: readonly Picked[], onProgress: (fraction: number) => void): Promise<Taken[]> {
  if (picked.length === 0) throw new Error("There are no files in that.");
  // Most of a zip may be .git, so it is measured by what is taken from it.
  const isZip = ({ path }: Picked): boolean => /^[^/]*\.zip$/i.test(path);
  const plain = picked.filter((each) => !isZip(each));
  checkSize(
    plain.length,
    plain.reduce((total, { file }) => total + file.size, 0),
  );
  const bytesOf = async ({ file }: Picked): Promise<Uint8Array> => new Uint8Array(await file.arrayBuffer());
  const byFolder = new Map<string, SourceFile[]>();
  for (let done = 0; done < plain.length; done += readAtOnce) {
    onProgress(done / plain.length);
    const reading = plain.slice(done, done + readAtOnce).map(async (each) => fileOf(each.path, await bytesOf(each)));
    for (const file of await Promise.all(reading)) {
      const folder = file.name.match(/^[^/]*(?=\/)/)?.[0] ?? "";
      if (!byFolder.get(folder)?.push(file)) byFolder.set(folder, [file]);
    }
  }
  const taken = [...byFolder].map(([folder, files]) =>
    folder ? asFolder(folder, files) : { files: files.map(asLoose) },
  );
  for (const zip of picked.filter(isZip)) taken.push(await readZip(zip.path, await bytesOf(zip)));
  return taken.sort((a, b) => Number(!a.folder) - Number(!b.folder));
}

/** A chart's archive is read only when an Application asks for it. */
function asLoose(file: SourceFile): SourceFile {
  return file.name.endsWith(".tgz") ? { ...file, role: "asset" } : file;
}

export async function readZip(name: string, zip: Uint8Array): Promise<Taken> {
  const { unpack } = await import("./zip");
  return asFolder(name.replace(/\.zip$/i, ""), unpack(zip));
}

/** The folder that holds everything is the repository's root, so paths start below it. */
function asFolder(folder: string, files: readonly SourceFile[]): Taken {
  const root = files[0]?.name.match(/^[^./][^/]*\//)?.[0] ?? "";
  const cut = files.every((file) => file.name.startsWith(root)) ? root.length : 0;
  const found = files.map((file): SourceFile => ({ ...file, name: file.name.slice(cut), role: "found" }));
  return { files: found.sort((a, b) => (a.name < b.name ? -1 : 1)), folder };
}
