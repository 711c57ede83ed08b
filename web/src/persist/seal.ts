import { fromUint8Array, toUint8Array } from "js-base64";
import type { Bytes } from "../engine/bytes";
import type { SourceFile } from "../engine/types/api";

/** A file that only this tab can read. */
export interface Sealed {
  iv: Bytes;
  bytes: ArrayBuffer;
}

const keyName = "genscope-key";
let gcmKey: Promise<CryptoKey> | undefined;

/** The key is in sessionStorage, so it outlasts a reload and goes with the tab. */
export async function tabKey(cipher: "AES-GCM" | "AES-CTR"): Promise<CryptoKey> {
  const name = `${keyName} ${cipher}`;
  const secret = sessionStorage.getItem(name) ?? fromUint8Array(crypto.getRandomValues(new Uint8Array(32)));
  sessionStorage.setItem(name, secret);
  return crypto.subtle.importKey("raw", toUint8Array(secret) as Bytes, cipher, false, ["encrypt", "decrypt"]);
}

function key(): Promise<CryptoKey> {
  gcmKey ??= tabKey("AES-GCM");
  return gcmKey;
}

/** A page that came over plain HTTP from another machine cannot: browsers keep WebCrypto from it. */
export function canSeal(): Promise<boolean> {
  return key().then(Boolean, () => false);
}

export async function seal(file: SourceFile): Promise<Sealed> {
  const iv = crypto.getRandomValues(new Uint8Array(12));
  const plain = new TextEncoder().encode(JSON.stringify(file));
  return { iv, bytes: await crypto.subtle.encrypt({ name: "AES-GCM", iv }, await key(), plain) };
}

/** Gives undefined for what another tab sealed. */
export async function unseal({ iv, bytes }: Sealed): Promise<SourceFile | undefined> {
  try {
    return JSON.parse(
      new TextDecoder().decode(await crypto.subtle.decrypt({ name: "AES-GCM", iv }, await key(), bytes)),
    );
  } catch {
    return undefined;
  }
}
