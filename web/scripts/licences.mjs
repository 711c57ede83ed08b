// Prints the licence of every Go module and npm package that ends up in a release. Run it from the repository's root.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** @param {string[]} args @param {Record<string, string>} env */
const go = (args, env = {}) => execFileSync("go", args, { encoding: "utf8", env: { ...process.env, ...env } }).trim();

/** Each work's title, and the folder that holds its licence. */
const works = new Map([[`Go ${go(["env", "GOVERSION"])}, its runtime and standard library`, go(["env", "GOROOT"])]]);

const format = "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}";
for (const GOOS of ["linux", "darwin", "windows", "js"]) {
  const [GOARCH, packages] = GOOS === "js" ? ["wasm", "./wasm/..."] : ["amd64", "./cmd/genscope"];
  for (const line of go(["list", "-deps", "-f", format, packages], { GOOS, GOARCH }).split("\n")) {
    const [title, folder] = line.split("\t");
    if (title && folder) works.set(title, folder);
  }
}

/** @type {{ packages: Record<string, { version: string, dev?: boolean, devOptional?: boolean, optional?: boolean }> }} */
const lock = JSON.parse(readFileSync("web/package-lock.json", "utf8"));
for (const [folder, { version, dev, devOptional, optional }] of Object.entries(lock.packages)) {
  if (folder && !dev && !devOptional && !optional)
    works.set(`${folder.split("node_modules/").pop()} ${version}`, join("web", folder));
}

console.log("genscope contains the works below, each under its own licence.");
for (const [title, folder] of [...works].sort()) {
  const files = readdirSync(folder).filter((name) => /^(licen[cs]e|copying|notice|patents)(?!.*\.go$)/i.test(name));
  if (files.length === 0) throw new Error(`${title} has no licence file in ${folder}`);
  console.log(`\n${"=".repeat(100)}\n${title}\n${"=".repeat(100)}`);
  for (const name of files.sort()) console.log(`\n${readFileSync(join(folder, name), "utf8").trimEnd()}`);
}
