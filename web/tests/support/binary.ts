import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

export const binary = join(import.meta.dirname, "../../../.build/genscope");

/** Starts `genscope serve` on a free loopback port. */
export async function startServer() {
  const server = spawn(binary, ["serve", "--addr", "127.0.0.1:0"], { stdio: ["ignore", "pipe", "inherit"] });
  const [said] = await once(server.stdout, "data");
  const origin = /http:\/\/[\d.:]+/.exec(String(said))?.[0] ?? "";
  const post = async (op: string, files: Record<string, string>, options = {}) => {
    const body = JSON.stringify({ files: Object.entries(files).map(([name, text]) => ({ name, text })), options });
    return (
      await fetch(`${origin}/api/v1/${op}`, { method: "POST", headers: { "Content-Type": "application/json" }, body })
    ).json();
  };
  return { origin, post, pid: server.pid, close: () => server.kill() };
}

/** Writes files (name → content) below a folder, and returns the folder. */
export function writeFiles(folder: string, files: Record<string, string | Uint8Array>) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}
