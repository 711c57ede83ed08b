// Writes the go build overlay that lays a built site over the empty folder that the binary embeds.
// Run it from the repository's root.
import { mkdirSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";

const site = ".build/site";
const files = readdirSync(site, { recursive: true, encoding: "utf8" })
  .filter((name) => statSync(resolve(site, name)).isFile())
  .map((name) => [resolve("cmd/genscope/internal/site/packed", name), resolve(site, name)]);

mkdirSync(".build/packed", { recursive: true });
writeFileSync(".build/packed/overlay.json", JSON.stringify({ Replace: Object.fromEntries(files) }));
