type Speaker = "Argo CD" | "Kustomize" | "The API server" | "The YAML parser";

const spokenBy: Record<Speaker, Record<string, string>> = {
  "The YAML parser": { "yaml-syntax": "This is not valid YAML" },
  "Argo CD": {
    "controller-crash": "This would crash Argo CD's controller",
    "duplicate-application": "Two Applications have the same name",
    "duplicate-merge-key": "Two rows of a merge have the same keys",
    "invalid-generator-selector": "A generator's selector is not valid",
    "invalid-git-file": "A git generator cannot read one of its files",
    "matrix-key-conflict": "The children of a matrix disagree on a parameter",
    "missing-key": "A template reads a parameter that is not there",
    "template-failed": "A template fails",
    "template-patch-failed": "The templatePatch cannot be applied",
    "template-syntax": "A template cannot be read",
  },
  Kustomize: {
    "file-outside-root": "A file lies outside the kustomization's folder",
    "invalid-generator-source": "A generator's source is ill-formed",
    "invalid-kustomization": "The kustomization is not valid",
    "kustomization-cycle": "Kustomizations list each other in a circle",
    "kustomize-failed": "Kustomize refuses this",
    "kustomize-patch-failed": "A patch cannot be applied",
    "missing-behavior": "An earlier layer already makes this object",
    "missing-file": "A file or folder is missing",
    "no-kustomization": "The folder has no kustomization",
    "nothing-to-merge": "There is nothing to merge into or replace",
    "repeated-generator-key": "A generator gives one key twice",
    "repeated-resource": "One object is there twice",
  },
  "The API server": {
    "empty-selector": "The workload has no selector",
    "immutable-field": "This changes a field that cannot change",
    "invalid-label": "A label is not valid",
    "invalid-object-name": "The name is not valid",
    "invalid-selector": "The selector is not valid",
    "selector-template-mismatch": "The selector does not match the workload's own Pods",
  },
};

/** genscope's sentence for each code whose message is the real tool's words, and which tool that is. */
export const headings: ReadonlyMap<string, { heading: string; speaker: string }> = new Map(
  Object.entries(spokenBy).flatMap(([speaker, codes]) =>
    Object.entries(codes).map(([code, heading]) => [code, { heading, speaker }] as const),
  ),
);
