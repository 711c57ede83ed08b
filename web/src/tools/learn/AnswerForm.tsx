import type { JSX, TargetedKeyboardEvent } from "preact";
import { useState } from "preact/hooks";
import type { Exercise } from "../../engine/types/lab";
import { blank, Listing } from "./Listing";
import { Inline } from "./Prose";

interface Props {
  step: Exercise;
  onAnswer(answer: string[]): void;
}

/** The command that a step stands for, where its question does not already say it all. */
function Command({ step: { tool, input } }: { step: Exercise }): JSX.Element | null {
  if (tool === "labelSelector") return input === blank ? null : <Listing text={input} />;
  const text = { lab: input, kustomize: `kustomize build ${input}`, select: `kubectl get pods -l '${input}'` }[tool];
  return typeof text === "string" ? <Listing text={text.replace(/^(?=.)/gm, "$ ")} /> : null;
}

export function PredictionForm({ step, onAnswer }: Props): JSX.Element {
  const [chosen, setChosen] = useState<string[]>([]);
  const toggle = (choice: string): void =>
    setChosen((last) => {
      if (!step.several) return [choice];
      return last.includes(choice) ? last.filter((each) => each !== choice) : [...last, choice];
    });
  return (
    <form
      class="stack"
      onSubmit={(event) => {
        event.preventDefault();
        onAnswer(chosen);
      }}
    >
      <Command step={step} />
      <fieldset class="learn-choices">
        <legend class="learn-question">
          <span class="badge badge-accent">Predict</span> <Inline text={step.question} />
        </legend>
        {step.choices.map((choice) => (
          <label key={choice} class="check mono">
            <input
              type={step.several ? "checkbox" : "radio"}
              name="choice"
              checked={chosen.includes(choice)}
              onChange={() => toggle(choice)}
            />
            {choice}
          </label>
        ))}
      </fieldset>
      <div class="row">
        <button type="submit" class="button button-primary" disabled={chosen.length === 0}>
          Run it
        </button>
        {step.several && <span class="muted small">Choose all that apply.</span>}
      </div>
    </form>
  );
}

/** Enter starts the next line under this one, as YAML needs. With Ctrl or Cmd it checks the answer. */
function keepIndent(event: TargetedKeyboardEvent<HTMLTextAreaElement>): void {
  const { value, selectionStart, form } = event.currentTarget;
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  if (event.ctrlKey || event.metaKey) {
    form?.requestSubmit();
    return;
  }
  const [margin = ""] = /^[ -]*/.exec(value.slice(0, selectionStart).split("\n").at(-1) ?? "") ?? [];
  // Unlike setRangeText, this leaves the browser's undo working.
  document.execCommand("insertText", false, `\n${" ".repeat(margin.length)}`);
}

export function TaskForm({ step, onAnswer }: Props): JSX.Element {
  const start = step.files.find(({ name }) => name === step.fix)?.text ?? "";
  const [text, setText] = useState(start);
  const [helped, setHelped] = useState(false);
  const standsAlone = new RegExp(`^ *${blank}$`, "m");
  const takesLines =
    !!step.fix ||
    (step.tool !== "select" &&
      [step.input, ...step.files.map((file) => file.text ?? "")].some((each) => standsAlone.test(each)));
  const field = {
    class: "input mono",
    value: text,
    spellcheck: false,
    autocapitalize: "off",
    autocomplete: "off",
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) => setText(currentTarget.value),
  } as const;
  const showAnswer = (): void => setText((step.right[0] ?? []).join("\n"));
  return (
    <form
      class="stack"
      onSubmit={(event) => {
        event.preventDefault();
        onAnswer([text]);
      }}
    >
      <p class="learn-question">
        <span class="badge badge-accent">Task</span> <Inline text={step.question} />
      </p>
      <Command step={step} />
      {/* biome-ignore lint/a11y/noLabelWithoutControl: either branch is its control */}
      <label class="field">
        {step.fix ? `Your answer: edit ${step.fix}` : "Your answer"}
        {takesLines ? (
          <textarea
            {...field}
            rows={Math.max(4, Math.min(30, text.split("\n").length))}
            wrap="off"
            onKeyDown={keepIndent}
          />
        ) : (
          <input {...field} />
        )}
      </label>
      <div class="row">
        <button type="submit" class="button button-primary">
          Check
        </button>
        <button
          type="button"
          class="button button-quiet"
          onClick={step.hint && !helped ? () => setHelped(true) : showAnswer}
        >
          {step.hint && !helped ? "Hint" : "Show an answer"}
        </button>
        {step.fix && (
          <button
            type="button"
            class="button button-quiet"
            aria-disabled={text === start}
            onClick={() => setText(start)}
          >
            Start again
          </button>
        )}
      </div>
      <p class="muted learn-hint" aria-live="polite">
        {helped && step.hint && <Inline text={step.hint} />}
      </p>
    </form>
  );
}
