import type { JSX } from "preact";
import { useId, useRef } from "preact/hooks";
import { offsetAt } from "../../editor/offsets";
import type { Diagnostic } from "../../engine/types/api";
import { Callout } from "../../ui/Callout";
import { Generators } from "./Forms";
import { useSuggestions } from "./suggestions";

/** What the engine calls each selector that is in no file. */
const sources = ["<selector>", "<other-selector>", "<field-selector>"] as const;

export function isTyped({ file }: Diagnostic): boolean {
  return sources.some((source) => source === file);
}

interface Props {
  label: string;
  placeholder: string;
  source: (typeof sources)[number];
  text: string;
  onChange(text: string): void;
  diagnostics: readonly Diagnostic[];
}

/** A field that grows with its text, with its first fault underlined and explained. */
export function SelectorField({ label, placeholder, source, text, onChange, diagnostics }: Props): JSX.Element {
  const id = useId();
  const input = useRef<HTMLTextAreaElement>(null);
  const fault = diagnostics.find((each) => each.file === source);
  const suggestions = useSuggestions(input, text, onChange);
  const offered = source === "<field-selector>" ? undefined : suggestions;
  const mend = (mended: string): void => {
    onChange(mended);
    input.current?.focus();
  };
  return (
    <>
      <div class="field selector-field">
        <div class="selector-caption">
          <label for={id}>{label}</label>
          {offered?.list}
        </div>
        <div class="selector-box">
          <Underlined text={text} fault={fault} />
          <textarea
            {...offered?.props}
            id={id}
            ref={input}
            class="input"
            rows={1}
            value={text}
            placeholder={placeholder}
            spellcheck={false}
            autocapitalize="off"
            autocomplete="off"
            aria-invalid={fault?.severity === "error"}
            aria-describedby={`${id}-fault`}
            onInput={({ currentTarget }) => {
              onChange(currentTarget.value);
              offered?.follow();
            }}
          />
        </div>
      </div>
      <div id={`${id}-fault`} class="selector-fault" aria-live="polite">
        {fault && (
          <Callout severity={fault.severity}>
            <p class="problem-message">{fault.message}</p>
            <p class="problem-hint">{fault.hint}</p>
            {fault.snippet && !fault.fix && <Generators text={fault.snippet} />}
            <p class="problem-foot">
              {fault.fix && (
                <button type="button" class="button button-small" onClick={() => mend(fault.snippet ?? text)}>
                  {fault.fix.title}
                </button>
              )}
              <code class="muted">{fault.code}</code>
            </p>
          </Callout>
        )}
      </div>
    </>
  );
}

/** An invisible copy of the text. It gives the field its height, and carries the underline. */
function Underlined({ text, fault }: { text: string; fault: Diagnostic | undefined }): JSX.Element {
  const { line, column = 1, endColumn = column } = fault ?? {};
  const from = line ? offsetAt(text, line, column) : text.length;
  const to = line ? offsetAt(text, line, endColumn) : from;
  return (
    <div class="selector-copy" aria-hidden="true">
      {text.slice(0, from)}
      {line ? <span class={`selector-mark selector-mark-${fault?.severity}`}>{text.slice(from, to) || " "}</span> : ""}
      {`${text.slice(to)} `}
    </div>
  );
}
