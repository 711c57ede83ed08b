/** The engine's advice names flags of the command line. These are the page's ways to do the same. */
const rewordings: readonly [RegExp, string][] = [
  [/Name a checkout with --repo .*/, "Drop its folder or zip on the page, or paste a list of its paths."],
  [/Run genscope fetch, or give a folder of charts.*/, "Drop the chart's archive on the page."],
  [/Run genscope fetch, or give a checkout.*/, "Drop the repository's folder or zip on the page."],
  [/Run genscope fetch\./, "The page fetches nothing; the command line can, with genscope fetch."],
  [/To say otherwise, use --repo.*/, "To say otherwise, name the repositories under Settings."],
  [/name it with --root, or under roots/, "name it under roots"],
  [/build first: genscope appset -k (.*)/, "build $1 first, under Settings."],
  [/\(--argocd-namespace\)/, "under Settings"],
  [/Say which with --enable-policy-override\./, "Say which under Settings."],
  [/ \(--(skip-external|rendered .*)\)/g, ""],
];

export function adviceOf(hint: string | undefined): string | undefined {
  return hint && rewordings.reduce((text, [flagged, plain]) => text.replace(flagged, plain), hint);
}
