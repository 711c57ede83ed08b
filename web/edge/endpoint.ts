import type { LocalEngine } from "../package/local.ts";
import { failure } from "../src/engine/operations.ts";
import { bodyBytes, keptBytes } from "./limits.ts";
import { decodeRequest, readBody } from "./request.ts";

const usage = 'POST {"files": [{"name": "a.yaml", "text": "…"}], "options": {}} to /api/v1/OP.';

/** Answers POST /api/v1/{op}, with the statuses of cmd/genscope/internal/server. */
export async function answer(request: Request, engine: LocalEngine): Promise<Response> {
  const op = /^\/api\/v1\/(.*)/.exec(new URL(request.url).pathname)?.[1];
  if (op === undefined) return refuse(404, "there is no such route");
  if (request.method !== "POST") return refuse(405, "the method must be POST");
  if (!["same-origin", "none"].includes(request.headers.get("Sec-Fetch-Site") ?? "none")) {
    const hint = "In a browser, use the npm package, which needs no server.";
    return refuse(403, "a page from another origin may not use this server", hint);
  }
  const body = await readBody(request);
  if (body === undefined) {
    return refuse(413, `the body has more than ${bodyBytes} bytes`, "Send only the files that the operation needs.");
  }
  let decoded: ReturnType<typeof decodeRequest>;
  try {
    decoded = decodeRequest(op, body);
  } catch (error) {
    return refuse(400, `the request cannot be read: ${(error as Error).message}`);
  }
  const json = await engine.run(op, decoded.options, decoded);
  if (engine.memoryBytes() > keptBytes) engine.dropAll();

  // Only a failure's first bytes are read, so that the module's own response goes out untouched.
  const start = new TextDecoder().decode(json.subarray(0, 200));
  const [, code, message] =
    /^{"result":null,"diagnostics":\[{"severity":"error","code":"(.+?)","message":"(.*)/.exec(start) ?? [];
  if (message?.startsWith("there is no operation")) {
    return refuse(404, `there is no operation ${JSON.stringify(op)}`, "docs/api.md lists them."); // a module knows only its own
  }
  return reply(code === "bad-request" ? 400 : code === "internal-error" || code === "engine-stopped" ? 500 : 200, json);
}

function refuse(status: number, message: string, hint = usage): Response {
  return reply(
    status,
    `${JSON.stringify(failure(status === 413 ? "limit-exceeded" : "bad-request", message, hint))}\n`,
  );
}

function reply(status: number, body: BodyInit): Response {
  const headers = { "Content-Type": "application/json", "Cache-Control": "no-store" };
  return new Response(body, { status, headers: status === 405 ? { ...headers, Allow: "POST" } : headers });
}
