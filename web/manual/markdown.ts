import { posix } from "node:path";
import { yamlLanguage } from "@codemirror/lang-yaml";
import { highlightCode, tagHighlighter, tags } from "@lezer/highlight";
import MarkdownIt from "markdown-it";
import type { Section } from "./search.ts";

export interface Page {
  address: string;
  title: string;
  html: string;
  sections: Section[];
}

const markdown = new MarkdownIt({ html: true });
export const escapeHtml = (text: string): string => markdown.utils.escapeHtml(text);

const highlighter = tagHighlighter([
  { tag: tags.definition(tags.propertyName), class: "key" },
  { tag: tags.string, class: "string" },
  { tag: tags.comment, class: "comment" },
]);

function highlight(text: string, language: string): string {
  if (language === "console") return escapeHtml(text).replace(/^\$ .*/gm, "<b>$&</b>");
  if (language !== "yaml" && language !== "json") return escapeHtml(text);
  let html = "";
  const write = (piece: string, style = ""): void => {
    html += style ? `<span class="${style}">${escapeHtml(piece)}</span>` : escapeHtml(piece);
  };
  highlightCode(text, yamlLanguage.parser.parse(text), highlighter, write, () => write("\n"));
  return html;
}

markdown.renderer.rules.fence = (tokens, index) => {
  const { info = "", content = "" } = tokens[index] ?? {};
  const [language = ""] = info.split(" ");
  const title = /title="([^"]*)"/.exec(info)?.[1];
  const caption = title ? `<figcaption>${escapeHtml(title)}</figcaption>` : "";
  const code = `<code class="language-${escapeHtml(language || "text")}">${highlight(content, language)}</code>`;
  return `<figure class="code">${caption}<pre tabindex="0">${code}</pre></figure>\n`;
};
markdown.renderer.rules.table_open = () => '<div class="table" tabindex="0"><table>';
markdown.renderer.rules.table_close = () => "</table></div>";

/** Where a file of the repository is in the manual, if it is. */
function addressOf(file: string): string | undefined {
  if (file === "README.md") return "index.html";
  return file.startsWith("docs/") ? file.slice("docs/".length).replace(/\.md$/, ".html") : undefined;
}

/** As GitHub makes it, so that one link works in both places. */
function anchorOf(heading: string): string {
  return heading
    .toLowerCase()
    .replace(/[^\w -]/g, "")
    .replaceAll(" ", "-");
}

export function renderPage(file: string, source: string): Page {
  const address = addressOf(file) ?? file;
  const tokens = markdown.parse(source, {});
  const sections: Section[] = [];
  for (const [index, token] of tokens.entries()) {
    const children = token.children ?? [];
    const text = children.map((child) => (child.type === "softbreak" ? " " : child.content)).join("");
    const [opener, section] = [tokens[index - 1], sections.at(-1)];
    if (opener?.type === "heading_open") {
      opener.attrSet("id", anchorOf(text));
      const [id, level] = [`${address}#${anchorOf(text)}`, Number(opener.tag.slice(1))];
      if (!sections.some((other) => other.id === id))
        sections.push({ id, level, page: sections[0]?.title ?? text, title: text, text: "" });
    } else if (section && text) {
      section.text += `${text} `;
    }
    for (const [at, child] of children.entries()) {
      const attribute = child.type === "image" ? "src" : "href";
      const [, target, anchor = ""] = /^([^#:]+)(#.*)?$/.exec(String(child.attrGet(attribute) ?? "")) ?? [];
      if (!target) continue;
      const within = addressOf(posix.join(posix.dirname(file), target));
      if (within) child.attrSet(attribute, within + anchor);
      // The site has no source files to link to.
      else
        for (const end of [child, children.slice(at).find(({ type }) => type === "link_close")])
          if (end) end.hidden = true;
    }
  }
  const html = markdown.renderer.render(tokens, markdown.options, {});
  return { address, title: sections[0]?.title ?? file, html, sections };
}
