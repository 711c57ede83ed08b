import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { indentUnit } from "@codemirror/language";
import { setDiagnostics, type Diagnostic as Underline } from "@codemirror/lint";
import { Annotation, EditorState, type Extension, type Text } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
} from "@codemirror/view";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Diagnostic, Position } from "../engine/types/api";
import { appearance } from "./appearance";
import { type CompletionSource, completion } from "./completion";
import { difference, unitsBefore } from "./offsets";

interface Props {
  /** The file's name, which is also the editor's label. */
  name: string;
  text: string;
  /** Without it the text is read-only. */
  onChange?: ((text: string) => void) | undefined;
  diagnostics?: readonly Diagnostic[];
  /** A new object moves the cursor there. */
  cursor?: Position | undefined;
  complete?: CompletionSource | undefined;
  /** For output: no line numbers and no active line. */
  plain?: boolean;
  isYaml?: boolean;
}

const fromOutside = Annotation.define<boolean>();

export function Editor(props: Props): JSX.Element {
  const { name, text, diagnostics, cursor } = props;
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView | undefined>(undefined);
  const latest = useRef(props);
  const shown = useRef(text);
  latest.current = props;
  const readOnly = !props.onChange;

  useLayoutEffect(() => {
    if (!parent.current) return;
    const { text: initial, plain, isYaml = /\.(ya?ml|json)$|^Kustomization$/i.test(name) } = latest.current;
    const reportChanges = EditorView.updateListener.of(({ docChanged, transactions, state }) => {
      if (!docChanged || transactions.some((each) => each.annotation(fromOutside))) return;
      // Kustomize hashes a file's bytes, so an edit keeps its line ends and its byte order mark.
      const mark = shown.current.startsWith("\ufeff") ? "\ufeff" : "";
      shown.current = mark + state.doc.sliceString(0, undefined, shown.current.includes("\r\n") ? "\r\n" : "\n");
      latest.current.onChange?.(shown.current);
    });
    const extensions: Extension[] = [
      appearance(isYaml),
      EditorState.readOnly.of(readOnly),
      EditorView.contentAttributes.of({ "aria-label": name, tabindex: "0", ...(readOnly && { inputmode: "none" }) }),
      plain ? [] : [lineNumbers(), highlightActiveLine(), highlightSpecialChars()],
      readOnly
        ? []
        : [editing(), reportChanges, completion((line, column) => latest.current.complete?.(name, line, column))],
    ];
    shown.current = initial;
    const editor = new EditorView({ parent: parent.current, doc: forEditor(initial), extensions });
    view.current = editor;
    return () => editor.destroy();
  }, [name, readOnly]);

  useLayoutEffect(() => {
    if (text === shown.current || !view.current) return;
    shown.current = text;
    const changes = difference(view.current.state.doc.toString(), forEditor(text));
    const effects = readOnly ? [] : EditorView.scrollIntoView(changes.from, { y: "nearest", yMargin: 24 });
    view.current.dispatch({
      changes,
      annotations: fromOutside.of(true),
      effects: isOnScreen(view.current) ? effects : [],
    });
  }, [text, readOnly]);

  // biome-ignore lint/correctness/useExhaustiveDependencies: a new name makes a new editor, which needs them again
  useLayoutEffect(() => {
    const state = view.current?.state;
    if (state && diagnostics) view.current?.dispatch(setDiagnostics(state, underlines(state.doc, diagnostics)));
  }, [diagnostics, name]);

  useLayoutEffect(() => {
    if (!cursor || !view.current) return;
    const { from, to } = rangeOf(view.current.state.doc, cursor);
    const selection = { anchor: cursor.line ? to : from, head: from };
    view.current.dispatch({ selection, effects: EditorView.scrollIntoView(from, { y: "nearest", yMargin: 80 }) });
    view.current.focus();
  }, [cursor]);

  return <div class="editor" ref={parent} />;
}

// Tab is left to move the focus, so the editor is no trap for the keyboard.
function editing(): Extension {
  return [
    history(),
    keymap.of([...defaultKeymap, ...historyKeymap]),
    indentUnit.of("  "),
    placeholder("Paste or type here"),
  ];
}

function forEditor(text: string): string {
  return text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
}

/** Showing a change must not scroll the whole page away from the control that made it. */
function isOnScreen(view: EditorView): boolean {
  const { top, bottom } = view.dom.getBoundingClientRect();
  return top >= 0 && bottom <= window.innerHeight;
}

function rangeOf(doc: Text, { line: number = 1, column, endColumn }: Position): { from: number; to: number } {
  const line = doc.line(Math.max(1, Math.min(number, doc.lines)));
  const from = line.from + (column ? unitsBefore(line.text, column) : Math.max(0, line.text.search(/\S/)));
  return { from, to: Math.max(from, endColumn ? line.from + unitsBefore(line.text, endColumn) : line.to) };
}

function underlines(doc: Text, diagnostics: readonly Diagnostic[]): Underline[] {
  return diagnostics
    .filter((each) => each.line)
    .map((each) => ({
      ...rangeOf(doc, each),
      severity: each.severity === "note" ? "info" : each.severity,
      message: each.hint ? `${each.message}\n${each.hint}` : each.message,
    }));
}
