import { join } from "node:path";
import { defineConfig } from "vite";
import { examples } from "./bundling/examples.ts";
import { loader } from "./bundling/loader.ts";
import { manual } from "./bundling/manual.ts";
import { offline } from "./bundling/offline.ts";

const here = import.meta.dirname;

export default defineConfig({
  base: "./",
  plugins: [
    examples(join(here, "examples"), join(here, "../.build/wasm")),
    loader(join(here, "src/embed/loader.ts")),
    manual(join(here, "..")),
    offline(join(here, "public")),
  ],
  worker: { format: "es" },
  build: {
    outDir: "../.build/site",
    emptyOutDir: true,
    // The first releases with light-dark() and :has(), which the styles need.
    target: ["chrome123", "firefox121", "safari17.5"],
    modulePreload: { polyfill: false },
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 600,
    rolldownOptions: {
      checks: { bundlerTimings: false },
      input: {
        page: "index.html",
        frame: "frame.html",
        mount: "src/embed/mount.tsx",
        manual: "manual/main.ts",
        "service-worker": "src/page/service-worker.ts",
      },
      preserveEntrySignatures: "exports-only",
      output: {
        // Some hosts send a file that ends in .gz with Content-Encoding, and others do not.
        assetFileNames: ({ names }) => `assets/[name]-[hash]${names[0]?.endsWith(".gz") ? ".bin" : "[extname]"}`,
        // Others refer to this one by name.
        entryFileNames: ({ name }) => (name === "service-worker" ? "[name].js" : "assets/[name]-[hash].js"),
      },
    },
  },
});
