import { escapeHtml, type Page } from "./markdown.ts";

interface Assets {
  script: string;
  styles: string[];
}

const policy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data:";

/** The whole document of one page. Its examples are live by the same one script tag as on any other site. */
export function layout(page: Page, pages: readonly Page[], { script, styles }: Assets): string {
  const link = (address: string, text: string, more = ""): string =>
    `<a href="${address}"${more}>${escapeHtml(text)}</a>`;
  const headings = page.sections
    .filter(({ level }) => level === 2)
    .map(({ id, title }) => `<li>${link(id, title)}</li>`);
  const entries = pages.map((each, index) => {
    const title = index === 0 ? "Overview" : each.title;
    return each === page
      ? `<li>${link(each.address, title, ' aria-current="page"')}${headings.length > 0 ? `<ul>${headings.join("")}</ul>` : ""}</li>`
      : `<li>${link(each.address, title)}</li>`;
  });
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<title>${page === pages[0] ? "" : `${escapeHtml(page.title)} · `}genscope manual</title>
<link rel="icon" href="../icon.svg">
${styles.map((style) => `<link rel="stylesheet" href="../${style}">`).join("\n")}
<script type="module" src="../${script}"></script>
<script defer src="../embed.js" data-blocks="main pre"></script>
</head>
<body>
<header>
<a class="brand" href="index.html" aria-label="genscope manual"><img src="../icon.svg" alt="" width="22" height="22"><b>genscope</b> <span>manual</span></a>
<search><input type="search" aria-label="Search the manual" placeholder="Search" autocomplete="off"><div class="found" hidden></div></search>
<a href="../index.html">Playground</a>
<button type="button" class="theme" aria-label="Switch between light and dark">◐</button>
</header>
<nav aria-label="Pages"><details><summary>Pages</summary><ul>${entries.join("")}</ul></details></nav>
<main>
${page.html}</main>
</body>
</html>
`;
}
