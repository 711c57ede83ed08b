import { fileOf } from "../engine/bytes";
import type { SourceFile } from "../engine/types/api";

/** The engine's own limits, checked here first so that a refused folder is never read. */
export const maxBytes = 64 << 20;
export const maxFiles = 50_000;

export interface Intake {
  files: SourceFile[];
  /** It came as a folder or a zip, and so is a whole workspace. */
  whole: boolean;
}

interface Picked {
  path: string;
  file: File;
}

export function isClutter(path: string): boolean {
  return /(^|\/)(\.git|node_modules|__MACOSX|\.DS_Store)(\/|$)/.test(path);
}

export function checkSize(files: number, bytes: number): void {
  const hint = "Open only the folder that holds the manifests.";
  if (files > maxFiles) throw new Error(`That is more than ${maxFiles.toLocaleString("en")} files. ${hint}`);
  if (bytes > maxBytes) throw new Error(`That is more than ${maxBytes >> 20} MB. ${hint}`);
}

export function readChosen(chosen: Iterable<File>): Promise<Intake> {
  const picked = [...chosen].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
  return read(picked.filter(({ path }) => !isClutter(path)));
}

export async function readDropped(transfer: DataTransfer): Promise<Intake> {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (entries.length === 0) return readChosen(transfer.files);
  const picked: Picked[] = [];
  for (const entry of entries) await collect(entry, picked);
  return read(picked);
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

async function read(picked: Picked[]): Promise<Intake> {
  checkSize(
    picked.length,
    picked.reduce((total, { file }) => total + file.size, 0),
  );
  const bytesOf = async ({ file }: Picked): Promise<Uint8Array> => new Uint8Array(await file.arrayBuffer());
  const [first] = picked;
  if (!first) throw new Error("There are no files in that.");
  if (picked.length === 1 && /^[^/]*\.zip$/i.test(first.path)) return readZip(await bytesOf(first));
  const files = await Promise.all(picked.map(async (each) => fileOf(each.path, await bytesOf(each))));
  return files.some((file) => file.name.includes("/")) ? asFolder(files) : { files, whole: false };
}

export async function readZip(zip: Uint8Array): Promise<Intake> {
  const { unpack } = await import("./zip");
  return asFolder(unpack(zip));
}

/** The folder that holds everything is the repository's root, so paths start below it. */
function asFolder(files: SourceFile[]): Intake {
  const root = files[0]?.name.match(/^[^/]*\//)?.[0] ?? "";
  const cut = files.every((file) => file.name.startsWith(root)) ? root.length : 0;
  const found = files.map((file): SourceFile => ({ ...file, name: file.name.slice(cut), role: "found" }));
  return { files: found.sort((a, b) => (a.name < b.name ? -1 : 1)), whole: true };
}
