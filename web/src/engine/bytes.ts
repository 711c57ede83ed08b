import { fromUint8Array, toUint8Array } from "js-base64";
import type { SourceFile } from "./types/api";

export type Bytes = Uint8Array<ArrayBuffer>;

// A byte order mark stays in the text, since Kustomize hashes it.
const strict = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

export function contentOf(file: Pick<SourceFile, "text" | "base64">): Bytes {
  return file.base64 ? (toUint8Array(file.base64) as Bytes) : new TextEncoder().encode(file.text ?? "");
}

/** A file that keeps every byte. */
export function fileOf(name: string, bytes: Uint8Array): SourceFile {
  try {
    return { name, text: strict.decode(bytes) };
  } catch {
    return { name, base64: fromUint8Array(bytes) };
  }
}
