// genscope as a Cloudflare Worker. Cloudflare compiles the imported modules: a Worker may not compile any itself.
import { LocalEngine } from "../package/local.ts";
import appset from "./appset.wasm";
import { answer } from "./endpoint.ts";
import kustomize from "./kustomize.wasm";
import { env, limits } from "./limits.ts";
import selector from "./selector.wasm";

interface Bindings {
  ASSETS: { fetch(request: Request): Promise<Response> };
}

// Helm would pass Cloudflare's limits. Another module answers in its place that it is not there.
const modules = { appset, helm: selector, kustomize, selector };
const engine = new LocalEngine({ compile: async (name) => modules[name], limits, env });

// The same as those of `genscope serve`; a test compares them.
const securityHeaders = {
  "Content-Security-Policy":
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self' blob:; " +
    "style-src 'self' 'unsafe-inline'; img-src 'self' data:; object-src 'none'; base-uri 'self'; form-action 'none'",
  "X-Content-Type-Options": "nosniff",
  "Referrer-Policy": "no-referrer",
};

async function file(request: Request, { ASSETS }: Bindings): Promise<Response> {
  const url = new URL(request.url);
  url.pathname = url.pathname.replace(/\/$/, "/index.html");
  const found = await ASSETS.fetch(new Request(url, request));
  const response = new Response(found.body, found);
  const isHashed = found.status < 400 && url.pathname.startsWith("/assets/");
  response.headers.set("Cache-Control", isHashed ? "public, max-age=31536000, immutable" : "no-cache");
  response.headers.set("Access-Control-Allow-Origin", "*");
  return response;
}

export default {
  async fetch(request: Request, bindings: Bindings): Promise<Response> {
    const isApi = new URL(request.url).pathname.startsWith("/api/");
    const response = await (isApi ? answer(request, engine) : file(request, bindings));
    for (const [name, value] of Object.entries(securityHeaders)) response.headers.set(name, value);
    return response;
  },
};
