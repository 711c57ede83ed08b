import type { Block, View } from "../engine/types/example";

/** Line numbers and copy buttons, as MkDocs, Hugo and Docusaurus put them inside a block. */
const furniture = "button, nav, .linenos, .linenodiv, .lnt, .ln, [style*='user-select:none']";
const caption = ".filename, figcaption, [class*='codeBlockTitle']";
/** What site generators put around a pre, and counts as a part of its block. */
const wrapper =
  ".highlight, .highlighttable, .codehilite, .theme-code-block, .code-toolbar, figure, div[class*='language-']";

/** The pre elements that hold code, and not a column of line numbers. */
export function codeBlocksIn(root: ParentNode): HTMLElement[] {
  return [...root.querySelectorAll("pre")].filter(
    (pre) => !pre.closest(".linenos") && !(pre.closest("td") && textOf(pre).trim() === ""),
  );
}

export function textOf(node: Node): string {
  if (!(node instanceof Element)) return node instanceof Text ? node.data : "";
  if (node.matches(furniture)) return "";
  const text = node.matches("br") ? "\n" : [...node.childNodes].map(textOf).join("");
  // Prism's lines may end in a line feed, a br, both or neither.
  return node.matches(".token-line") ? `${text.replace(/\n+$/, "")}\n` : text;
}

/** The whole block, with its title and its buttons. */
export function frameOf(pre: HTMLElement): HTMLElement {
  const outer = pre.parentElement?.closest<HTMLElement>(wrapper);
  return outer && codeBlocksIn(outer).length === 1 ? frameOf(outer) : pre;
}

/** Looks outwards from the code, as far as `outermost`. */
export function titleOf(pre: HTMLElement, outermost = frameOf(pre)): string | undefined {
  for (const at of outwards(pre, outermost)) {
    const title = at.getAttribute("data-file") ?? at.getAttribute("title") ?? at.querySelector(caption)?.textContent;
    if (title?.trim()) return title.trim();
  }
  return undefined;
}

function outwards(pre: HTMLElement, outermost: Element): Element[] {
  const found: Element[] = [];
  for (let at: Element | null = pre.querySelector("code") ?? pre; at && outermost.contains(at); at = at.parentElement)
    found.push(at);
  return found;
}

export function blockOf(pre: HTMLElement): Block {
  const frame = frameOf(pre);
  const language = outwards(pre, frame)
    .map((at) => at.getAttribute("data-lang") ?? /\blang(?:uage)?-(\S+)/.exec(at.className)?.[1])
    .find(Boolean);
  let above = frame.previousSibling;
  while (above instanceof Text && above.data.trim() === "") above = above.previousSibling;
  const marks = above instanceof Comment ? /^\s*genscope:(.*)/.exec(above.data)?.[1] : undefined;
  return { text: textOf(pre), title: titleOf(pre, frame), language, marks };
}

/** Every block of the page, as the engine groups them, and where one of them is. */
export function pageAround(pre: HTMLElement): { blocks: Block[]; block: number } {
  const code = new Set(codeBlocksIn(document.body).filter((each) => !each.closest("genscope-playground")));
  const blocks: Block[] = [];
  let section = 0;
  for (const element of document.body.querySelectorAll<HTMLElement>("h1, h2, h3, h4, h5, h6, pre")) {
    if (code.has(element)) blocks.push({ ...blockOf(element), section });
    else if (element.localName !== "pre") section++;
  }
  return { blocks, block: [...code].indexOf(pre) };
}

const kustomization =
  /^(kind: (Kustomization|Component)\s*$|(configMap|secret)Generator:|name(Prefix|Suffix):|patches\w*:|replacements:|(resources|bases|components|images):\s*(\[|(#.*\n\s*)*- ))/m;
const generators = /^ *generators:\s*(\[ *\{|(#.*\n\s*)*(- +)?\w+:)/m;
const loneGenerator =
  /^(\s*#.*\n)*\s*(- +)?(clusters|list|git|matrix|merge|scmProvider|pullRequest|plugin|clusterDecisionResource):(?!\s*-)/;
const loneTemplate = /(^(\s*#.*\n)*\s*|kind: ApplicationSet\n[\s\S]*\n *)template:[\s\S]*\{\{/;

function marksOf({ text, marks = "" }: Block): string {
  return `${marks} ${/^\s*(?:#|\/\/) *genscope:(.*)/.exec(text)?.[1] ?? ""}`;
}

export function skipsTheRest(block: Block): boolean {
  const words = marksOf(block).split(/[\s,]+/);
  return words.includes("skip") && words.includes("below");
}

/**
 * Which tool a block is probably for, if it is worth a button. The engine, which is not loaded yet, has the last word.
 * One that the author marked always has a button.
 */
export function toolFor(
  block: Block,
  { isChosen, hasClass }: { isChosen: boolean; hasClass: boolean },
): View | undefined {
  const [{ text, language = "yaml" }, words] = [block, marksOf(block)];
  const isMarked = hasClass || /(^|\s)live(\s|$)/.test(words);
  if (/(^|\s)(skip|expect|hidden|fleet|repository|template)(\s|$)/.test(words)) return undefined;
  if (/\bselector=/.test(words)) return "selector";
  if (!isMarked && !(isChosen && /^(ya?ml|text)$/i.test(language))) return undefined;
  if (kustomization.test(text) && !/^spec:/m.test(text)) return "kustomize";
  if ([generators, loneGenerator, loneTemplate].some((shape) => shape.test(text))) return "appset";
  return isMarked ? "selector" : undefined;
}
