/** The engine's advice names flags of the command line. These are the page's ways to do the same. */
const rewordings: readonly [RegExp, string][] = [
  [/Name a checkout with --repo .*/, "Drop its folder or zip on the page, or paste a list of its paths."],
  [/Run genscope fetch, or give a folder of charts.*/, "Drop the chart's archive on the page."],
  [/Run genscope fetch, or give a checkout.*/, "Drop the repository's folder or zip on the page."],
  [/Run genscope fetch\./, "The page fetches nothing; the command line can, with genscope fetch."],
  [/To say otherwise, use --repo.*/, "To say otherwise, name the repositories under Settings."],
  [/Say which with --(repo URL=DIR|enable-policy-override)\./, "Say which under Settings."],
  [/name it with --root, or under roots/, "name it under roots"],
  [/Name what is applied by hand with --root\..*/, "Name what is applied by hand under roots in .genscope.yaml."],
  [/([Bb]uild) first: genscope appset -k (.*)/, "$1 $2 first, under Settings."],
  [/\(--argocd-namespace\)/, "under Settings"],
  [
    /Supply its output with --rendered (.*)=FILE\./,
    "Add its output as a file, and rendered: {$1: FILE} to .genscope.yaml.",
  ],
  [/Give the clusters with --fleet.*/, "Paste the clusters."],
  [/Give it with a flag, or in a settings file.*/, "Drop it on the page, and name it by its place there."],
  [/ \((--skip-external|--fleet|--rendered .*)\)/g, ""],
  [/(helm template (RELEASE )?CHART) \| genscope appset -/, "$1, and paste its output"],
  [/use genscope diff\./, "use Compare."],
];

export function adviceOf(hint: string | undefined): string | undefined {
  return hint && rewordings.reduce((text, [flagged, plain]) => text.replace(flagged, plain), hint);
}
