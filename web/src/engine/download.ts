import appset from "../../../.build/wasm/appset.wasm.gz?url";
import helm from "../../../.build/wasm/helm.wasm.gz?url";
import kustomize from "../../../.build/wasm/kustomize.wasm.gz?url";
import selector from "../../../.build/wasm/selector.wasm.gz?url";
import type { ModuleName } from "./operations";

const urls: Record<ModuleName, string> = { appset, helm, kustomize, selector };

/**
 * Fetches and compiles a module. It is shipped compressed, under a name that no host unpacks, so neither the host's
 * compression nor its content type matters.
 */
export async function download(name: ModuleName, onProgress: (fraction: number) => void): Promise<WebAssembly.Module> {
  const response = await fetch(urls[name]);
  if (!response.ok || !response.body) throw new Error(`HTTP status ${response.status}`);
  const total = Number(response.headers.get("Content-Length")) || Number.POSITIVE_INFINITY;
  let received = 0;
  const counter = new TransformStream<BufferSource, BufferSource>({
    transform(chunk, next) {
      received += chunk.byteLength;
      onProgress(Math.min(received / total, 1));
      next.enqueue(chunk);
    },
  });
  const unpacked = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}
