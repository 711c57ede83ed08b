// Writes SHA256SUMS, as `sha256sum -c` reads it, for every file below the folder given. macOS has no sha256sum.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const [folder = "dist"] = process.argv.slice(2);
const lines = readdirSync(folder, { recursive: true, encoding: "utf8" })
  .filter((name) => name !== "SHA256SUMS" && statSync(join(folder, name)).isFile())
  .sort()
  .map(
    (name) =>
      `${createHash("sha256")
        .update(readFileSync(join(folder, name)))
        .digest("hex")}  ${name}\n`,
  );
writeFileSync(join(folder, "SHA256SUMS"), lines.join(""));
