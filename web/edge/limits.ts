import type { Limits } from "../src/engine/types/api.ts";

// An isolate has 128 MB for all three modules and for JavaScript. docs/edge.md lists these.
export const bodyBytes = 2 << 20;

export const limits: Limits = {
  inputBytes: 1 << 20,
  files: 1000,
  documents: 10_000,
  yamlNodes: 50_000,
  outputBytes: 2 << 20,
  parameterSets: 1000,
  templateWork: 8_000_000,
  resources: 100,
  pods: 200,
};

/** The Go runtime collects early here, and trades time for memory. */
export const env = { GOGC: "50", GOMEMLIMIT: "48MiB" };

/** Past this the modules are dropped after a request, so that the next one has room. */
export const keptBytes = 64 << 20;
