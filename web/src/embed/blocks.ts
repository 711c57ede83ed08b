import type { SourceFile } from "../engine/types/api";

/** Line numbers and copy buttons, as MkDocs, Hugo and Docusaurus put them inside a block. */
const furniture = "button, nav, .linenos, .linenodiv, .lnt, .ln, [style*='user-select:none']";
const caption = ".filename, figcaption, [class*='codeBlockTitle']";

/** The code blocks inside an element, as files. `names` overrides what the blocks call themselves, in order. */
export function filesIn(element: Element, names: readonly string[], unnamed: (index: number) => string): SourceFile[] {
  const blocks = [...element.querySelectorAll("pre")]
    .filter((pre) => !pre.closest(".linenos"))
    .map((pre) => ({ pre, text: textOf(pre) }))
    .filter(({ text }) => text.trim() !== "");
  const all = blocks.map(({ pre }) => pre);
  return blocks.map(({ pre, text }, index) => ({
    name: names[index] ?? nameOf(pre, element, all) ?? unnamed(index),
    text: text.endsWith("\n") ? text : `${text}\n`,
  }));
}

function textOf(node: Node): string {
  if (!(node instanceof Element)) return node instanceof Text ? node.data : "";
  if (node.matches(furniture)) return "";
  return node.matches("br") ? "\n" : [...node.childNodes].map(textOf).join("");
}

/** Looks outwards from the block, through the wrappers that hold no other. */
function nameOf(pre: Element, root: Element, blocks: readonly Element[]): string | undefined {
  const holdsOthers = (wrapper: Element): boolean => blocks.some((other) => other !== pre && wrapper.contains(other));
  for (
    let at: Element | null = pre.querySelector("code") ?? pre;
    at && at !== root && !holdsOthers(at);
    at = at.parentElement
  ) {
    const name = at.getAttribute("data-file") ?? at.getAttribute("title") ?? at.querySelector(caption)?.textContent;
    if (name?.trim()) return name.trim();
  }
  return undefined;
}
