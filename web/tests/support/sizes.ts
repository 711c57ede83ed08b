import { readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { siteFolder } from "./server.mjs";

/** A script and all that it imports before it runs, gzipped. */
function scriptBytes(entry: string) {
  const files = new Set([join(siteFolder, entry)]);
  let bytes = 0;
  for (const file of files) {
    const text = readFileSync(file, "utf8");
    bytes += gzipSync(text, { level: 9 }).length;
    for (const [, imported] of text.matchAll(/(?:from|import)\s*"(\.[^"]+\.js)"/g))
      files.add(join(dirname(file), imported));
  }
  return bytes;
}

export function downloadSizes() {
  const assets = readdirSync(join(siteFolder, "assets"));
  const asset = (prefix: string) => `assets/${assets.find((name) => name.startsWith(prefix))}`;
  const module = (name: string) => statSync(join(siteFolder, asset(`${name}.wasm`))).size;
  return [
    { name: "The embed's loader", bytes: scriptBytes("embed.js"), budget: 10_000 },
    { name: "The page's first script", bytes: scriptBytes(asset("page-")), budget: 220_000 },
    { name: "Selector and lab module", bytes: module("selector"), budget: 3_000_000 },
    { name: "ApplicationSet module", bytes: module("appset"), budget: 5_400_000 },
    { name: "Kustomize module", bytes: module("kustomize"), budget: 6_600_000 },
    { name: "Helm module", bytes: module("helm"), budget: 6_500_000 },
  ];
}
