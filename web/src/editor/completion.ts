import { acceptCompletion, autocompletion, type CompletionResult } from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import { keymap } from "@codemirror/view";
import { unitsBefore } from "./offsets";

export interface Completions {
  /** The column where the text to replace starts. */
  from: number;
  items: { label: string; insert?: string; detail?: string }[];
}

export type CompletionSource = (file: string, line: number, column: number) => Promise<Completions | null>;

export function completion(ask: (line: number, column: number) => Promise<Completions | null> | undefined): Extension {
  return [
    keymap.of([{ key: "Tab", run: acceptCompletion }]),
    autocompletion({
      icons: false,
      override: [
        async ({ state, pos, explicit }): Promise<CompletionResult | null> => {
          const line = state.doc.lineAt(pos);
          const typed = line.text.slice(0, pos - line.from);
          if (!explicit && !/[\w.{"]$/.test(typed)) return null;
          const found = await ask(line.number, [...typed].length + 1);
          if (!found) return null;
          return {
            from: Math.min(pos, line.from + unitsBefore(line.text, found.from)),
            options: found.items.map(({ label, insert, detail }) => ({ label, detail, apply: insert || label })),
          };
        },
      ],
    }),
  ];
}
