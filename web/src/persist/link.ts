import { fromUint8Array, toUint8Array } from "js-base64";
import type { Bytes } from "../engine/bytes";
import { formatVersion, fromStored, newerRelease, type Saved, toStored } from "./format";

/** Half of what Chromium accepts in an address. */
const maxFragment = 1_000_000;
const maxUnpacked = 16 << 20;
const tooLarge = "It is too large for a link. A workspace of that size travels as a zip.";

export function isLink(fragment: string): boolean {
  return /^#?v\d+\./.test(fragment);
}

/** "v2." and the zlib-compressed JSON in base64url. A browser never sends a fragment to a server. */
export async function encodeFragment(saved: Saved): Promise<string> {
  const json = new Blob([JSON.stringify(toStored(saved))]);
  if (json.size > maxUnpacked) throw new Error(tooLarge);
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const fragment = `v${formatVersion}.${fromUint8Array(new Uint8Array(packed), true)}`;
  if (fragment.length > maxFragment) throw new Error(tooLarge);
  return fragment;
}

export async function decodeFragment(fragment: string): Promise<Saved> {
  // Mail and chat programs wrap long links, and take the punctuation after one for part of it.
  const [, version, text = ""] = /^#?v(\d+)\.([\w-]*)/.exec(fragment.replace(/%0A|%0D|%20|\s/gi, "")) ?? [];
  if (Number(version) > formatVersion) throw new Error(newerRelease);
  if (text.length > maxFragment) throw new Error(tooLarge);
  let stored: unknown;
  try {
    const json = await unpack(toUint8Array(text) as Bytes);
    stored = json && JSON.parse(await json.text());
  } catch {
    throw new Error("It is damaged, probably cut short when it was copied. Ask for it again.");
  }
  if (stored === undefined) throw new Error(tooLarge);
  return fromStored(stored);
}

/** Gives undefined past the limit. It is fed in small pieces, since one piece can grow a thousandfold. */
async function unpack(packed: Bytes): Promise<Blob | undefined> {
  let fed = 0;
  const pieces = new ReadableStream<BufferSource>({
    pull(controller) {
      if (fed >= packed.length) return controller.close();
      controller.enqueue(packed.subarray(fed, fed + 4096));
      fed += 4096;
    },
  });
  const reader = pieces.pipeThrough(new DecompressionStream("deflate")).getReader();
  const chunks: Bytes[] = [];
  let size = 0;
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    size += read.value.length;
    if (size > maxUnpacked) return void reader.cancel().catch(() => undefined);
    chunks.push(read.value);
  }
  return new Blob(chunks);
}
