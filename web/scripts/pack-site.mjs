// Gzips a built site, and writes the go build overlay that lays it over the empty folder that the binary embeds.
// Run it from the repository's root.
import { mkdir, readdir, readFile, rm, stat, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import { gzip } from "node:zlib";

const site = ".build/site";
const out = ".build/packed";
const embedded = "cmd/genscope/internal/site/packed";
/** @type {Record<string, string>} */
const replacements = {};

/** @param {string} name */
async function pack(name) {
  if (!(await stat(join(site, name))).isFile()) return;
  const packed = resolve(out, "files", `${name}.gz`);
  await mkdir(dirname(packed), { recursive: true });
  await writeFile(packed, await promisify(gzip)(await readFile(join(site, name))));
  replacements[resolve(embedded, `${name}.gz`)] = packed;
}

await rm(out, { recursive: true, force: true });
await Promise.all((await readdir(site, { recursive: true })).map(pack));
await writeFile(join(out, "overlay.json"), JSON.stringify({ Replace: replacements }));
