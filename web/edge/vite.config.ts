import { defineConfig } from "vite";

export default defineConfig({
  root: import.meta.dirname,
  build: {
    outDir: "../../.build/edge",
    emptyOutDir: true,
    minify: false,
    lib: { entry: "worker.ts", formats: ["es"], fileName: "worker" },
    rolldownOptions: { external: [/\.wasm$/] },
  },
});
