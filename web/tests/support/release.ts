import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { writeFiles } from "./binary.ts";
import { appset, fleet } from "./inputs.ts";

export const checkout = join(import.meta.dirname, "../../..");

/** What `make host-dist` built: a release with only this machine's binary. */
export const release = join(checkout, ".build/dist");

export const released = (pattern: RegExp) =>
  join(release, readdirSync(release).find((name) => pattern.test(name)) ?? "missing");

/** A folder outside the checkout, with the files of the main job. */
export const newHome = () =>
  writeFiles(mkdtempSync(join(tmpdir(), "genscope-")), { "clusters.yaml": fleet(2), "appset.yaml": appset() });

export const applicationNames = ["shop-0-shop", "shop-1-shop"];

export const execute = (cwd: string, command: string, args: string[], env = {}) =>
  execFileSync(command, args, { cwd, encoding: "utf8", env: { ...process.env, ...env } });
