import type { SourceFile } from "./types/api";

export type Bytes = Uint8Array<ArrayBuffer>;

export function toBase64(bytes: Uint8Array): string {
  const pieces: string[] = [];
  for (let at = 0; at < bytes.length; at += 0x8000) {
    pieces.push(String.fromCharCode(...bytes.subarray(at, at + 0x8000)));
  }
  return btoa(pieces.join(""));
}

export function fromBase64(text: string): Bytes {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < binary.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

export function contentOf(file: Pick<SourceFile, "text" | "base64">): Bytes {
  return file.base64 ? fromBase64(file.base64) : new TextEncoder().encode(file.text ?? "");
}

/** A file that keeps every byte: a byte order mark stays in the text, since Kustomize hashes it. */
export function fileOf(name: string, bytes: Uint8Array): SourceFile {
  try {
    if (!bytes.includes(0)) {
      return { name, text: new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes) };
    }
  } catch {
    // Not UTF-8.
  }
  return { name, base64: toBase64(bytes) };
}
