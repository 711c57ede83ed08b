import { join } from "node:path";
import { defineConfig } from "vite";
import { examples } from "./bundling/examples.ts";
import { offline } from "./bundling/offline.ts";

const here = import.meta.dirname;

export default defineConfig({
  base: "./",
  plugins: [examples(join(here, "examples"), join(here, "../.build/wasm")), offline(join(here, "public"))],
  worker: { format: "es" },
  build: {
    outDir: "../.build/site",
    emptyOutDir: true,
    // The first releases with light-dark(), which the colours need.
    target: ["chrome123", "firefox120", "safari17.5"],
    modulePreload: { polyfill: false },
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 600,
    rolldownOptions: {
      checks: { bundlerTimings: false },
      input: {
        page: "index.html",
        frame: "frame.html",
        embed: "src/embed/loader.ts",
        "service-worker": "src/page/service-worker.ts",
      },
      output: {
        // Others refer to these two by name.
        entryFileNames: ({ name }) =>
          name === "embed" || name === "service-worker" ? "[name].js" : "assets/[name]-[hash].js",
      },
    },
  },
});
