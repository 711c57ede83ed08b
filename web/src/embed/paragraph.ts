/**
 * Python-Markdown takes each of the element's tags for a paragraph, so the parser closes it at once: its code blocks
 * follow it, up to the empty paragraph that its closing tag leaves. This moves them back in.
 */
export function reclaimBlocks(element: Element): void {
  const paragraph = element.parentElement;
  if (paragraph?.localName !== "p" || element.childElementCount > 0) return;
  const blocks: Element[] = [];
  let next = paragraph.nextElementSibling;
  for (; next?.matches("pre, :has(pre):not(:has(genscope-playground))"); next = next.nextElementSibling) {
    blocks.push(next);
  }
  if (next?.localName !== "p" || next.hasChildNodes()) return;
  next.remove();
  element.append(...blocks);
}
