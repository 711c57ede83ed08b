import { fromUint8Array, toUint8Array } from "js-base64";
import type { Bytes } from "../engine/bytes";
import { fromStored, type Saved, toStored } from "./format";
import { tabKey } from "./seal";

// A page that is being left can wait for neither IndexedDB nor WebCrypto. So an edit that is not written yet goes into
// sessionStorage, encrypted with an AES-CTR key stream that was made beforehand.

const itemOf = (id: string): string => `genscope-unsaved ${id}`;
const mostBytes = 1 << 20;
const counterBytes = 16;
let prepared: { counter: Bytes; stream: Bytes } | undefined;

async function cipher(counter: Bytes, bytes: Bytes): Promise<Bytes> {
  return new Uint8Array(
    await crypto.subtle.encrypt({ name: "AES-CTR", counter, length: 64 }, await tabKey("AES-CTR"), bytes),
  );
}

export async function prepareRescue(): Promise<void> {
  const counter = crypto.getRandomValues(new Uint8Array(counterBytes));
  const stream = await cipher(counter, new Uint8Array(mostBytes)).catch(() => undefined);
  prepared = stream && { counter, stream };
}

/** Keeps a workspace for the next load of this tab, and says whether it could. */
export function rescue(id: string, revision: number, saved: Saved): boolean {
  const plain = new TextEncoder().encode(JSON.stringify({ ...toStored(saved), revision }));
  if (!prepared || plain.length > mostBytes) return false;
  const { counter, stream } = prepared;
  prepared = undefined; // a key stream serves once
  void prepareRescue();
  try {
    sessionStorage.setItem(
      itemOf(id),
      fromUint8Array(Uint8Array.from([...counter, ...plain.map((byte, at) => byte ^ (stream[at] ?? 0))])),
    );
    return true;
  } catch {
    return false;
  }
}

export function dropRescued(id: string): void {
  try {
    sessionStorage.removeItem(itemOf(id));
  } catch {
    // Storage is off, so nothing was kept.
  }
}

/** It counts only if the record has had no more than the one write that may have been under way. */
export async function rescued(id: string, revision = 0): Promise<Saved | undefined> {
  try {
    const held = toUint8Array(sessionStorage.getItem(itemOf(id)) ?? "") as Bytes;
    const stored = JSON.parse(
      new TextDecoder().decode(await cipher(held.slice(0, counterBytes), held.slice(counterBytes))),
    );
    return revision <= stored.revision + 1 ? fromStored(stored) : undefined;
  } catch {
    return undefined; // there is none
  }
}
