// Completes .build/package, which holds the bundle and the compiler's declarations. Run it from the repository's root.
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

const out = ".build/package";

// Only the declarations that the entry reaches are kept, with imports that resolve under Node's rules too.
const declarations = new Map([[join(out, "types/package/node.d.ts"), ""]]);
for (const file of declarations.keys()) {
  const text = readFileSync(file, "utf8").replace(/from "(\.[^"]*?)(?:\.ts)?"/g, (_, target) => {
    const imported = join(dirname(file), `${target}.d.ts`);
    if (!declarations.has(imported)) declarations.set(imported, "");
    return `from "${target}.js"`;
  });
  declarations.set(file, text);
}
declarations.set(join(out, "types/element.d.ts"), "// Importing this defines <genscope-playground>.\nexport {};\n");
rmSync(join(out, "types"), { recursive: true });
for (const [file, text] of declarations) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
}

const version = /genscope: "(.+?)"/.exec(readFileSync("web/src/engine/types/api.ts", "utf8"))?.[1];
const { name, ...rest } = JSON.parse(readFileSync("web/package/manifest.json", "utf8"));
writeFileSync(join(out, "package.json"), `${JSON.stringify({ name, version, ...rest }, null, 2)}\n`);
copyFileSync("web/package/README.md", join(out, "README.md"));
