import { createHash } from "node:crypto";
import { readdirSync } from "node:fs";
import type { Plugin } from "vite";

/** Tells the service worker every file of this release. Its text changes with them, which makes browsers update. */
export function offline(publicFolder: string): Plugin {
  return {
    name: "genscope-offline",
    enforce: "post",
    generateBundle(_, bundle) {
      const { "service-worker.js": worker, ...site } = bundle;
      if (worker?.type !== "chunk") throw new Error("the service worker was not built");
      const hash = createHash("sha256");
      const built = Object.keys(site).sort();
      for (const file of built.map((name) => site[name]))
        hash.update((file?.type === "chunk" ? file.code : file?.source) ?? "");
      const release = { id: hash.digest("hex").slice(0, 16), files: [...built, ...readdirSync(publicFolder)] };
      worker.code = `const RELEASE = ${JSON.stringify(release)};\n${worker.code}`;
    },
  };
}
