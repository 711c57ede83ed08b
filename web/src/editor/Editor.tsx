import { acceptCompletion } from "@codemirror/autocomplete";
import { defaultKeymap, indentLess, indentMore } from "@codemirror/commands";
import { indentUnit } from "@codemirror/language";
import { lintKeymap, setDiagnostics, type Diagnostic as Underline } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { Annotation, EditorState, type Extension, type StateEffect, type Text } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
  type ViewUpdate,
} from "@codemirror/view";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Position, Severity } from "../engine/types/api";
import { useOnChange } from "../ui/changes";
import { appearance } from "./appearance";
import { type Assistant, assistance } from "./assistance";
import { afterChanges, forEditor } from "./endings";
import { difference, unitsBefore } from "./offsets";

/** An underline, with what its tooltip says and offers. */
export interface Mark extends Position {
  endLine?: number;
  severity: Severity | "credential";
  message: string;
  action?: { label: string; run(): void } | undefined;
}

export interface Editing {
  /** `alone` is set for a paste, a cut or the like, which is no part of the typing around it. */
  onChange(text: string, alone: boolean): void;
  undo(): void;
  redo(): void;
}

interface Props {
  /** The file's name, which is also the editor's label. */
  name: string;
  text: string;
  /** Without it the text is read-only. */
  editing?: Editing | undefined;
  marks?: readonly Mark[];
  /** A new object moves the cursor there. */
  target?: Position | undefined;
  /** Told the cursor's line, and the first and last lines of its YAML document. */
  onCursor?(line: number, document: [number, number]): void;
  assistant?: Assistant | undefined;
  /** An editor that opens with the same object has the cursor and the scroll position of the last. */
  identity?: object;
  /** For output: no line numbers and no active line. */
  plain?: boolean;
  isYaml?: boolean;
}

const fromOutside = Annotation.define<boolean>();
const left = new WeakMap<object, { state: EditorState; scrollTo: StateEffect<unknown> }>();

export function Editor(props: Props): JSX.Element {
  const { name, text, marks, target } = props;
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView | undefined>(undefined);
  const latest = useRef(props);
  const shown = useRef(text);
  latest.current = props;
  const readOnly = !props.editing;

  useLayoutEffect(() => {
    if (!parent.current) return;
    const { text: initial, plain, identity, isYaml = /\.(ya?ml|json)$|Kustomization$/i.test(name) } = latest.current;
    const report = ({ docChanged, selectionSet, transactions, changes, startState, state }: ViewUpdate): void => {
      if (transactions.some((each) => each.annotation(fromOutside))) return;
      if (docChanged) {
        shown.current = afterChanges(shown.current, startState.doc, changes);
        const alone = transactions.some((each) => standAlone.some((event) => each.isUserEvent(event)));
        latest.current.editing?.onChange(shown.current, alone);
      }
      const { number } = state.doc.lineAt(state.selection.main.head);
      if (selectionSet) latest.current.onCursor?.(number, documentAround(state.doc, number));
    };
    const extensions: Extension[] = [
      appearance(isYaml),
      EditorState.readOnly.of(readOnly),
      EditorView.contentAttributes.of({ "aria-label": name, tabindex: "0", ...(readOnly && { inputmode: "none" }) }),
      EditorView.updateListener.of(report),
      search({ top: true }),
      plain ? [] : [lineNumbers(), highlightActiveLine(), highlightSpecialChars()],
      plain ? [] : assistance(name, () => latest.current.assistant),
      keymap.of([...searchKeymap, ...lintKeymap]),
      readOnly ? [] : editable(() => latest.current.editing),
    ];
    shown.current = initial;
    const doc = forEditor(initial);
    const last = identity && left.get(identity);
    const kept = last?.state.doc.length === doc.length && { selection: last.state.selection, scrollTo: last.scrollTo };
    const editor = new EditorView({ parent: parent.current, doc, extensions, ...kept });
    view.current = editor;
    return () => {
      if (identity) left.set(identity, { state: editor.state, scrollTo: editor.scrollSnapshot() });
      editor.destroy();
    };
  }, [name, readOnly]);

  useLayoutEffect(() => {
    if (text === shown.current || !view.current) return;
    shown.current = text;
    const changes = difference(view.current.state.doc.toString(), forEditor(text));
    const isShown = !readOnly && isOnScreen(view.current);
    view.current.dispatch({
      changes,
      selection: view.current.hasFocus && !readOnly ? { anchor: changes.from + changes.insert.length } : undefined,
      annotations: fromOutside.of(true),
      effects: isShown ? EditorView.scrollIntoView(changes.from, { y: "nearest", yMargin: 24 }) : [],
    });
  }, [text, readOnly]);

  useOnChange([marks, name], () => {
    const state = view.current?.state;
    if (state && marks) view.current?.dispatch(setDiagnostics(state, underlines(state.doc, marks)));
  });

  useLayoutEffect(() => {
    if (!target || !view.current) return;
    const { from, to } = rangeOf(view.current.state.doc, target);
    const selection = { anchor: target.line ? to : from, head: from };
    view.current.dispatch({ selection, effects: EditorView.scrollIntoView(from, { y: "nearest", yMargin: 80 }) });
    view.current.focus();
  }, [target]);

  return <div class="editor" ref={parent} />;
}

const standAlone = ["input.paste", "input.drop", "input.replace", "delete.cut", "move"];

/** The history is the workspace's. Tab indents, but moves the focus on after Escape, or if it is only passing through. */
function editable(editing: () => Editing | undefined): Extension {
  let isInUse = false;
  const travel = (way: "undo" | "redo") => (): boolean => {
    editing()?.[way]();
    return true;
  };
  return [
    keymap.of([
      { key: "Mod-z", run: travel("undo"), shift: travel("redo") },
      { key: "Mod-y", run: travel("redo") },
      { key: "Tab", run: acceptCompletion },
      { key: "Tab", run: (view) => isInUse && indentMore(view), shift: (view) => isInUse && indentLess(view) },
      ...defaultKeymap,
    ]),
    EditorView.updateListener.of(({ selectionSet, docChanged, view }) => {
      isInUse = view.hasFocus && (isInUse || selectionSet || docChanged);
    }),
    EditorView.domEventHandlers({
      beforeinput: ({ inputType }) =>
        inputType.startsWith("history") && travel(inputType === "historyUndo" ? "undo" : "redo")(),
    }),
    indentUnit.of("  "),
    placeholder("Paste or type here"),
  ];
}

/** Showing a change must not scroll the whole page away from the control that made it. */
function isOnScreen(view: EditorView): boolean {
  const { top, bottom } = view.dom.getBoundingClientRect();
  return top >= 0 && bottom <= window.innerHeight;
}

function documentAround(doc: Text, line: number): [number, number] {
  const reach = 500;
  const edge = (step: number): number => {
    let at = line;
    const goesOn = (next: number): boolean =>
      next >= 1 && next <= doc.lines && !/^(---|- apiVersion)/.test(doc.line(next).text);
    while (Math.abs(at - line) < reach && goesOn(at + step)) at += step;
    return at;
  };
  return [edge(-1), edge(1)];
}

function rangeOf(doc: Text, at: Position & { endLine?: number }): { from: number; to: number } {
  const { line: number = 1, column, endLine = number, endColumn } = at;
  const lineAt = (wanted: number) => doc.line(Math.max(1, Math.min(wanted, doc.lines)));
  const [line, last] = [lineAt(number), lineAt(endLine)];
  const from = line.from + (column ? unitsBefore(line.text, column) : Math.max(0, line.text.search(/\S/)));
  return { from, to: Math.max(from, endColumn ? last.from + unitsBefore(last.text, endColumn) : last.to) };
}

function underlines(doc: Text, marks: readonly Mark[]): Underline[] {
  const severities = { error: "error", warning: "warning", note: "info", credential: "hint" } as const;
  return marks
    .filter((mark) => mark.line)
    .map(({ severity, message, action, ...at }) => ({
      ...rangeOf(doc, at),
      severity: severities[severity],
      message,
      actions: action && [{ name: action.label, apply: action.run }],
    }));
}
