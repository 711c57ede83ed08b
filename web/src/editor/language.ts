import { yamlLanguage } from "@codemirror/lang-yaml";
import { NodeType, type ParseWrapper, Tree } from "@lezer/common";

/** In nodes, of which a level of YAML has about three. */
const deepest = 500;

/** What is short lies in buffers, so this visits few nodes. */
function isDeeperThan(levels: number, tree: Tree): boolean {
  return levels === 0 || tree.children.some((child) => child instanceof Tree && isDeeperThan(levels - 1, child));
}

/** Very deep nesting goes without colours. It overflows the stack as it is parsed, which undoes the edit, or coloured. */
const plainIfTooDeep: ParseWrapper = (parse, input) => ({
  advance() {
    try {
      const tree = parse.advance();
      if (!tree || !isDeeperThan(deepest, tree)) return tree;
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
