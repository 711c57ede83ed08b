import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

export const binary = join(import.meta.dirname, "../../../.build/genscope");

/** Starts `genscope serve` on a free loopback port. */
export async function startServer() {
  const server = spawn(binary, ["serve", "--addr", "127.0.0.1:0"], { stdio: ["ignore", "pipe", "inherit"] });
  const [said] = await once(server.stdout, "data");
  return { origin: /http:\/\/[\d.:]+/.exec(String(said))?.[0] ?? "", pid: server.pid, close: () => server.kill() };
}

/** Writes files (name → content) below a folder, and returns the folder. */
export function writeFiles(folder: string, files: Record<string, string | Uint8Array>) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}
