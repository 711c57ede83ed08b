import { join } from "node:path";
import { mergeConfig } from "vite";
import site from "../vite.config.ts";

const named = ["browser", "node", "element", "service-worker"];

// The package is the site with three more entries, so that the API and the element share one worker for each module.
export default mergeConfig(site, {
  root: join(import.meta.dirname, ".."),
  build: {
    outDir: "../.build/package/site",
    modulePreload: false, // the user's bundler renames the chunks
    rolldownOptions: {
      input: { browser: "package/browser.ts", node: "package/node.ts", element: "package/element.ts" },
      external: [/^node:/],
      output: {
        entryFileNames: ({ name }: { name: string }) =>
          named.includes(name) ? "[name].js" : "assets/[name]-[hash].js",
      },
    },
  },
});
