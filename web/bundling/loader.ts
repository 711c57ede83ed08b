import { build, type Plugin } from "vite";

/**
 * Builds embed.js apart from the rest, as one small file that is valid both as a classic script and as a module. So any
 * site generator can name it, and nothing else is fetched until it imports the entry called mount.
 */
export function loader(source: string): Plugin {
  return {
    name: "genscope-loader",
    async generateBundle(_, bundle) {
      const mount = Object.values(bundle).find(
        (file) => file.type === "chunk" && file.isEntry && file.name === "mount",
      );
      const built = await build({
        configFile: false,
        logLevel: "warn",
        publicDir: false,
        define: { MOUNT: JSON.stringify(`./${mount?.fileName}`) },
        build: {
          write: false,
          lib: { entry: source, formats: ["iife"], name: "genscope" },
          rolldownOptions: { checks: { bundlerTimings: false } },
        },
      });
      const script = Array.isArray(built) ? built[0]?.output[0] : undefined;
      if (!mount || !script) throw new Error("the embed's loader was not built");
      this.emitFile({ type: "asset", fileName: "embed.js", source: script.code });
    },
  };
}
