import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Plugin } from "vite";
import { layout } from "../manual/layout.ts";
import { renderPage } from "../manual/markdown.ts";

/** Makes manual/ of the site from README.md and docs/. Its script is the entry called manual. */
export function manual(repository: string): Plugin {
  const read = (name: string): string => readFileSync(join(repository, name), "utf8");
  return {
    name: "genscope-manual",
    enforce: "post",
    generateBundle(_, bundle) {
      const emit = (name: string, source: string | Uint8Array): string =>
        this.emitFile({ type: "asset", fileName: `manual/${name}`, source });
      const entry = Object.values(bundle).find((file) => file.type === "chunk" && file.name === "manual");
      if (entry?.type !== "chunk") throw new Error("the manual's script was not built");
      const assets = { script: entry.fileName, styles: [...(entry.viteMetadata?.importedCss ?? [])] };

      const files = readdirSync(join(repository, "docs")).map((name) => `docs/${name}`);
      const readme = read("README.md");
      // The pages are in the order in which the README's tables name them.
      const rank = (name: string): number => readme.lastIndexOf(`](${name})`) >>> 0;
      const sources = files.filter((name) => name.endsWith(".md")).sort((a, b) => rank(a) - rank(b));
      const pages = ["README.md", ...sources].map((name) => renderPage(name, read(name)));

      for (const page of pages) emit(page.address, layout(page, pages, assets));
      for (const name of files.filter((each) => !each.endsWith(".md")))
        emit(name.slice("docs/".length), readFileSync(join(repository, name)));
      emit("search.json", JSON.stringify(pages.flatMap((page) => page.sections)));
    },
  };
}
