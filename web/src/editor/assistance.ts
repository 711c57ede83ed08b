import { autocompletion, type CompletionResult } from "@codemirror/autocomplete";
import type { EditorState, Extension } from "@codemirror/state";
import { activateHover, closeHoverTooltips, hoverTooltip, keymap } from "@codemirror/view";
import { unitsBefore } from "./offsets";

export interface Cursor {
  file: string;
  line: number;
  column: number;
}

export interface Completions {
  /** The column where the text to replace starts. */
  from: number;
  items: { label: string; insert?: string; detail?: string }[];
}

/** What a part of a line means. */
export interface Hover {
  column: number;
  endColumn: number;
  title: string;
  text?: string | undefined;
  rows?: { name: string; value: string }[] | undefined;
  /** How many rows are left out. */
  more?: number | undefined;
}

/** What the open tool knows of the text. */
export interface Assistant {
  complete(at: Cursor): Promise<Completions | null> | undefined;
  hover(at: Cursor): Promise<Hover | null> | undefined;
}

export function assistance(file: string, assistant: () => Assistant | undefined): Extension {
  const cursorAt = ({ doc }: EditorState, offset: number): Cursor => {
    const line = doc.lineAt(offset);
    return { file, line: line.number, column: [...line.text.slice(0, offset - line.from)].length + 1 };
  };
  const offsetOf = ({ doc }: EditorState, near: number, column: number): number =>
    doc.lineAt(near).from + unitsBefore(doc.lineAt(near).text, column);
  return [
    autocompletion({
      icons: false,
      override: [
        async (context): Promise<CompletionResult | null> => {
          const { state, pos, explicit } = context;
          if (!explicit && !context.matchBefore(/[\w.{"]$/)) return null;
          const found = await assistant()?.complete(cursorAt(state, pos));
          if (!found) return null;
          return {
            from: Math.min(pos, offsetOf(state, pos, found.from)),
            options: found.items.map(({ label, insert, detail }) => ({ label, detail, apply: insert || label })),
          };
        },
      ],
    }),
    hoverTooltip(
      async (view, pos) => {
        const { state } = view;
        const hover = await assistant()?.hover(cursorAt(state, pos));
        if (!hover || view.state.doc !== state.doc) return null;
        const [from, end] = [offsetOf(state, pos, hover.column), offsetOf(state, pos, hover.endColumn)];
        return { pos: Math.min(from, pos), end: Math.max(end, pos), create: () => ({ dom: draw(hover) }) };
      },
      { hideOnChange: true },
    ),
    keymap.of([
      {
        key: "Mod-i",
        run(view) {
          activateHover(view, view.state.selection.main.head, 1, { until: ({ selection }) => !!selection });
          return true;
        },
      },
      {
        key: "Escape",
        run(view) {
          view.dispatch({ effects: closeHoverTooltips });
          return false;
        },
      },
    ]),
  ];
}

function draw({ title, text, rows = [], more }: Hover): HTMLElement {
  const element = (tag: string, ...content: (Node | string)[]): HTMLElement => {
    const made = document.createElement(tag);
    made.append(...content);
    return made;
  };
  const box = element("div", element("strong", title));
  if (text) box.append(element("p", text));
  if (rows.length > 0)
    box.append(element("dl", ...rows.flatMap(({ name, value }) => [element("dt", name), element("dd", value)])));
  if (more) box.append(element("p", `and ${more.toLocaleString("en")} more`));
  return Object.assign(box, { className: "hover", role: "status" });
}
