import { yamlLanguage } from "@codemirror/lang-yaml";
import { NodeType, type ParseWrapper, Tree } from "@lezer/common";

/** In nodes, of which a level of YAML has two or three. */
const deepest = 400;
/** In characters. A shorter node cannot add much depth, and passing over those keeps a keystroke quick. */
const shortest = 100;

function isTooDeep(tree: Tree): boolean {
  let depth = 0;
  let reached = false;
  tree.iterate({
    enter({ from, to }) {
      if (reached || to - from < shortest) return false;
      reached = ++depth > deepest;
      return true;
    },
    leave: () => void depth--,
  });
  return reached;
}

/** Very deep nesting goes without colours. It overflows the stack as it is parsed, which undoes the edit, or coloured. */
const plainIfTooDeep: ParseWrapper = (parse, input) => ({
  advance() {
    try {
      const tree = parse.advance();
      if (!tree || !isTooDeep(tree)) return tree;
    } catch (error) {
      if (!(error instanceof Error && ["RangeError", "InternalError"].includes(error.name))) throw error; // Firefox has the second
    }
    return new Tree(NodeType.none, [], [], parse.stoppedAt ?? input.length);
  },
  stopAt: (position) => parse.stopAt(position),
  get parsedPos() {
    return parse.parsedPos;
  },
  get stoppedAt() {
    return parse.stoppedAt;
  },
});

export const yaml = yamlLanguage.configure({ wrap: plainIfTooDeep });
