import { yamlLanguage } from "@codemirror/lang-yaml";
import { NodeType, type ParseWrapper, Tree } from "@lezer/common";

/** Building the tree of very deep nesting overflows the stack, which would undo the edit. Such text goes without colours. */
const plainIfTooDeep: ParseWrapper = (parse, input) => ({
  advance() {
    try {
      return parse.advance();
    } catch (error) {
      if (!(error instanceof Error && ["RangeError", "InternalError"].includes(error.name))) throw error; // Firefox has the second
      return new Tree(NodeType.none, [], [], parse.stoppedAt ?? input.length);
    }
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
