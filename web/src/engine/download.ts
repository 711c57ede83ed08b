import appset from "../../../.build/wasm/appset.wasm.gz?url";
import kustomize from "../../../.build/wasm/kustomize.wasm.gz?url";
import selector from "../../../.build/wasm/selector.wasm.gz?url";
import type { Bytes } from "./bytes";
import type { ModuleName } from "./operations";

const urls: Record<ModuleName, string> = { appset, kustomize, selector };

/**
 * Fetches and compiles a module. It is shipped compressed and unpacked here, so neither the host's compression nor its
 * content type matters.
 */
export async function download(name: ModuleName, onProgress: (fraction: number) => void): Promise<WebAssembly.Module> {
  const response = await fetch(urls[name]);
  if (!response.ok || !response.body) throw new Error(`HTTP status ${response.status}`);
  const total = Number(response.headers.get("Content-Length")) || Number.POSITIVE_INFINITY;
  const reader = response.body.getReader();
  const chunks: Bytes[] = [];
  let received = 0;
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    chunks.push(read.value);
    received += read.value.length;
    onProgress(Math.min(received / total, 1));
  }
  const stream = new Blob(chunks).stream();
  // Some hosts send a .gz file with Content-Encoding, and then the browser has unpacked it already.
  const isPacked = chunks[0]?.[0] === 0x1f;
  const unpacked = isPacked ? stream.pipeThrough(new DecompressionStream("gzip")) : stream;
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}
