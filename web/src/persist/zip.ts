import { unzipSync, zipSync } from "fflate";
import { contentOf, fileOf } from "../engine/bytes";
import type { SourceFile } from "../engine/types/api";
import { cleanPath } from "../workspace/paths";
import { reasonOf } from "../workspace/reason";
import { checkSize, isClutter } from "./limits";

export function pack(files: readonly SourceFile[]): Blob {
  const entries = Object.fromEntries(files.map((file) => [cleanPath(file.name), contentOf(file)]));
  return new Blob([zipSync(entries) as Uint8Array<ArrayBuffer>], { type: "application/zip" });
}

/** Adds up the sizes that the zip declares before it unpacks any. No entry can grow past its declared size. */
export function unpack(zip: Uint8Array): SourceFile[] {
  const isWanted = (name: string): boolean => !/[/\\]$/.test(name) && !isClutter(cleanPath(name));
  let files = 0;
  let bytes = 0;
  try {
    unzipSync(zip, {
      filter({ name, originalSize, size }) {
        if (isWanted(name)) [files, bytes] = [files + 1, bytes + Math.max(originalSize, size)];
        return false;
      },
    });
    checkSize(files, bytes);
    const entries = unzipSync(zip, { filter: ({ name }) => isWanted(name) });
    return Object.entries(entries).map(([name, content]) => fileOf(cleanPath(name), content));
  } catch (error) {
    checkSize(files, bytes);
    throw new Error(`That zip cannot be read: ${reasonOf(error)}.`);
  }
}
