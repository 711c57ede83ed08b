import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import type { Plugin } from "vite";
import { LocalEngine } from "../package/local.ts";
import { fileOf } from "../src/engine/bytes.ts";
import type { EngineResponse } from "../src/engine/operations.ts";
import type { SourceFile } from "../src/engine/types/api.ts";
import type { ExampleContent, ExampleEntry } from "../src/workspace/examples.ts";

const list = "virtual:examples";
const one = "virtual:example/";

/** Serves the list of examples, and each one's files as a chunk of its own with the answers that it asks for. */
export function examples(folder: string, modules: string): Plugin {
  const indexOf = (tool: string): ExampleEntry[] => JSON.parse(readFileSync(join(folder, tool, "index.json"), "utf8"));
  return {
    name: "genscope-examples",
    resolveId: (id) => (id === list || id.startsWith(one) ? `\0${id}` : undefined),
    async load(id) {
      if (id === `\0${list}`) {
        const tools = readdirSync(folder).filter((tool) => existsSync(join(folder, tool, "index.json")));
        const entryOf = (tool: string, entry: ExampleEntry): string =>
          `{ ...${JSON.stringify(entry)}, load: () => import("${one}${tool}/${entry.id}").then((chunk) => chunk.default) }`;
        return `export default { ${tools.map((tool) => `${tool}: [${indexOf(tool).map((entry) => entryOf(tool, entry))}]`)} };`;
      }
      const [tool = "", name] = id.startsWith(`\0${one}`) ? id.slice(one.length + 1).split("/") : [];
      const entry = name ? indexOf(tool).find((each) => each.id === name) : undefined;
      return entry && `export default ${JSON.stringify(await contentOf(join(folder, tool), entry, modules))};`;
    },
  };
}

async function contentOf(folder: string, entry: ExampleEntry, modules: string): Promise<ExampleContent> {
  const files = filesIn(join(folder, entry.id), entry.order);
  const before = entry.before ? filesIn(join(folder, entry.before), entry.order) : undefined;
  const engine = new LocalEngine({
    compile: (name) => WebAssembly.compile(readFileSync(join(modules, `${name}.wasm`))),
  });
  const answers = (entry.precompute ?? []).map(async ({ op, options }) => {
    const json = new TextDecoder().decode(await engine.run(op, options, { files, before }));
    return { op, options, response: JSON.parse(json) as EngineResponse };
  });
  return { files, before, answers: await Promise.all(answers) };
}

/** As in a dropped folder, a file below the top is read only if it is a manifest that the tool needs. */
function filesIn(folder: string, order: readonly string[] = []): SourceFile[] {
  const found = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)).replaceAll(sep, "/"));
  return [...new Set([...order.filter((name) => found.includes(name)), ...found.sort()])].map((name) => ({
    ...fileOf(name, readFileSync(join(folder, name))),
    ...((name.includes("/") || !/\.(ya?ml|json)$/.test(name)) && { role: "found" }),
  }));
}
