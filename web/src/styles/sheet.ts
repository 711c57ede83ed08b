const sources = import.meta.glob<string>("../**/*.css", { query: "?inline", import: "default", eager: true });

/** General rules come first, so that a tool's own can override them. */
function rank(path: string): number {
  return ["./", "../ui/", "../playground/", "../files/"].findIndex((folder) => path.startsWith(folder)) >>> 0;
}

/** Every stylesheet under src, as one that a document or a shadow root adopts. That needs no inline style allowed. */
export const sheet: CSSStyleSheet = new CSSStyleSheet();
sheet.replaceSync(
  Object.entries(sources)
    .sort(([a], [b]) => rank(a) - rank(b))
    .map(([, css]) => css)
    .join("\n"),
);
