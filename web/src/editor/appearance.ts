import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { Decoration, EditorView, MatchDecorator, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { yaml } from "./language";

const highlight = HighlightStyle.define([
  { tag: tags.propertyName, color: "var(--syntax-key)" },
  { tag: [tags.string, tags.attributeValue], color: "var(--syntax-string)" },
  { tag: [tags.comment, tags.meta], color: "var(--text-muted)" },
  { tag: [tags.labelName, tags.typeName, tags.keyword], color: "var(--syntax-tag)" },
  { tag: [tags.separator, tags.punctuation, tags.bracket], color: "var(--text-muted)" },
]);

const tagMatcher = new MatchDecorator({
  regexp: /\{\{.*?\}\}/g,
  decoration: Decoration.mark({ class: "cm-template-tag" }),
});

const templateTags = ViewPlugin.define(
  (view) => ({
    marks: tagMatcher.createDeco(view),
    update(update: ViewUpdate) {
      this.marks = tagMatcher.updateDeco(update, this.marks);
    },
  }),
  { decorations: (plugin) => plugin.marks },
);

const theme = EditorView.theme({
  "&": {
    color: "var(--text)",
    backgroundColor: "transparent",
    fontSize: "var(--code-size)",
    flex: "1",
    minHeight: "0",
  },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.55", overflow: "auto" },
  ".cm-content": { padding: "8px 0", caretColor: "var(--text)" },
  ".cm-line": { padding: "0 12px 0 8px" },
  ".cm-gutters": { backgroundColor: "var(--surface)", color: "var(--text-muted)", border: "none", paddingLeft: "6px" },
  ".cm-activeLine, .cm-activeLineGutter": { backgroundColor: "transparent" },
  "&.cm-focused .cm-activeLine, &.cm-focused .cm-activeLineGutter": { backgroundColor: "var(--hover)" },
  ".cm-placeholder": { color: "var(--text-muted)" },
  ".cm-template-tag, .cm-template-tag *": { color: "var(--syntax-tag)" },
  ".cm-tooltip": {
    backgroundColor: "var(--surface)",
    color: "var(--text)",
    border: "1px solid var(--border)",
    borderRadius: "var(--radius)",
    boxShadow: "var(--shadow)",
    overflow: "hidden",
  },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": { fontFamily: "var(--mono)" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "3px 8px" },
  ".cm-tooltip-autocomplete ul li[aria-selected]": { backgroundColor: "var(--accent-soft)", color: "var(--text)" },
  ".cm-completionDetail": { color: "var(--text-muted)", fontStyle: "normal", marginLeft: "1.5em" },
  ".cm-lintRange-hint": { backgroundImage: "none", borderBottom: "2px dotted var(--warning)", paddingBottom: "0" },
  ".cm-diagnosticAction, .cm-button": {
    background: "var(--surface)",
    color: "var(--text)",
    border: "1px solid var(--border-strong)",
    borderRadius: "var(--radius)",
    font: "500 var(--small-size) var(--sans)",
    padding: "4px 8px",
  },
  ".cm-diagnosticAction": { display: "block", margin: "6px 0 0" },
  ".cm-panels": {
    backgroundColor: "var(--background)",
    color: "var(--text)",
    borderColor: "var(--border)",
    zIndex: "2",
  },
  ".cm-panel.cm-search, .cm-panel.cm-search label": { font: "var(--small-size) var(--sans)" },
  ".cm-textfield": {
    backgroundColor: "var(--surface)",
    border: "1px solid var(--border-strong)",
    borderRadius: "var(--radius)",
    font: "var(--code-size) var(--mono)",
    padding: "4px 8px",
  },
  ".cm-searchMatch": { backgroundColor: "var(--warning-soft)", outline: "1px solid var(--warning)" },
  ".cm-searchMatch-selected": { outlineWidth: "2px" },
  ".hover": { font: "13px / 1.45 var(--sans)", maxWidth: "36em", padding: "8px 12px", overflowWrap: "anywhere" },
  ".hover dl": { display: "grid", gridTemplateColumns: "auto 1fr", gap: "1px 16px", marginTop: "6px" },
  ".hover dt, .hover dl + p": { color: "var(--text-muted)" },
  ".hover dd": { fontFamily: "var(--mono)", fontSize: "var(--code-size)" },
  ".cm-diagnostic": { fontFamily: "var(--sans)", maxWidth: "36em", padding: "6px 10px" },
});

export function appearance(isYaml: boolean): Extension {
  return [theme, isYaml ? [yaml, syntaxHighlighting(highlight), templateTags] : []];
}
