import type { Sides } from "../src/engine/operations.ts";
import type { SourceFile } from "../src/engine/types/api.ts";
import { bodyBytes } from "./limits.ts";

/** Returns undefined for a body past the limit, of which it keeps nothing. */
export async function readBody(request: Request): Promise<string | undefined> {
  if (Number(request.headers.get("Content-Length")) > bodyBytes) return undefined;
  const reader = request.body?.getReader();
  const decoder = new TextDecoder();
  let text = "";
  let size = 0;
  for (let read = await reader?.read(); read && !read.done; read = await reader?.read()) {
    size += read.value.length;
    if (size > bodyBytes) return undefined;
    text += decoder.decode(read.value, { stream: true });
  }
  return text + decoder.decode();
}

/** Accepts what the Go server accepts, and throws the reason for anything else. */
export function decodeRequest(op: string, body: string): Sides & { options: unknown } {
  const request = objectOf(parse(body), ["op", "files", "before", "options"], "it");
  if ((request.op ?? op) !== op) throw new Error(`its op is not the URL's, which is "${op}"`);
  return { files: filesOf(request.files), before: filesOf(request.before), options: request.options };
}

function parse(body: string): unknown {
  try {
    return JSON.parse(body);
  } catch {
    throw new Error("it is not JSON"); // the parser's own message quotes the text, which may be a credential
  }
}

function objectOf(value: unknown, fields: string[], subject: string): Record<string, unknown> {
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    throw new Error(`${subject} is not a JSON object`);
  }
  const unknown = Object.keys(value).find((field) => !fields.includes(field));
  if (unknown !== undefined) throw new Error(`unknown field ${JSON.stringify(unknown.slice(0, 40))}`);
  return value as Record<string, unknown>;
}

function filesOf(list: unknown): SourceFile[] {
  if (list === undefined || list === null) return [];
  if (!Array.isArray(list)) throw new Error("files and before must be arrays");
  return list.map((item, index) => {
    const subject = `file ${index + 1}`;
    const file = objectOf(item, ["name", "text", "base64", "role"], subject);
    if (Object.values(file).some((value) => typeof value !== "string" && value !== null)) {
      throw new Error(`${subject} has a field that is not a string`);
    }
    if (!file.name) throw new Error(`${subject} has no name`);
    if (file.role && file.role !== "found" && file.role !== "asset") {
      throw new Error(`${subject} has a role other than found or asset`);
    }
    if (file.base64 && !/^[A-Za-z0-9+/\r\n]*={0,2}\s*$/.test(String(file.base64))) {
      throw new Error(`${subject} has illegal base64 data`);
    }
    return item as SourceFile;
  });
}
