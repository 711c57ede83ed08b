import type { JSX, Ref, TargetedClipboardEvent, TargetedKeyboardEvent } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import type { LabSession } from "./session";

const candidatesShown = 30;

/** The command line, with history and completion. */
export function Prompt({ session, box }: { session: LabSession; box: Ref<HTMLInputElement> }): JSX.Element {
  const [candidates, setCandidates] = useState<string[]>([]);
  const help = useId();
  /** How far back in the history the line is, and what was being typed before going there. */
  const recall = useRef({ back: 0, draft: "" });
  /** The line on which Tab has nothing more to offer, and so moves the focus on as it does anywhere else. */
  const exhausted = useRef("");

  const travel = (input: HTMLInputElement, by: number): void => {
    const { back, draft } = recall.current;
    const to = Math.max(0, Math.min(session.history.length, back + by));
    recall.current = { back: to, draft: back === 0 ? input.value : draft };
    input.value = to === 0 ? recall.current.draft : (session.history.at(-to) ?? "");
  };
  const complete = async (input: HTMLInputElement): Promise<void> => {
    const { value } = input;
    const typed = value.slice(0, input.selectionStart ?? value.length);
    exhausted.current = value; // at once, so that a slow engine cannot hold the focus
    const completion = await session.complete(typed);
    if (input.value !== value) return;
    input.setRangeText(completion.line, 0, typed.length, "end");
    setCandidates(completion.candidates.length > 1 ? completion.candidates : []);
  };
  const enter = (input: HTMLInputElement, text: string): void => {
    session.enter(text);
    input.value = exhausted.current = "";
    recall.current = { back: 0, draft: "" };
    setCandidates([]);
  };
  const onKeyDown = (event: TargetedKeyboardEvent<HTMLInputElement>): void => {
    const { key, currentTarget: input } = event;
    if (event.isComposing || event.shiftKey || event.altKey || event.ctrlKey || event.metaKey) return;
    if (key === "Escape") {
      exhausted.current = input.value;
      setCandidates([]);
      return;
    }
    if (key === "Enter") enter(input, input.value);
    else if (key === "ArrowUp" || key === "ArrowDown") travel(input, key === "ArrowUp" ? 1 : -1);
    else if (key === "Tab" && input.value !== "" && input.value !== exhausted.current) void complete(input);
    else return;
    event.preventDefault();
  };
  const onPaste = (event: TargetedClipboardEvent<HTMLInputElement>): void => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (!text.trim().includes("\n")) return;
    event.preventDefault();
    enter(event.currentTarget, event.currentTarget.value + text.replace(/\\\r?\n/g, " "));
  };
  return (
    <div class="lab-prompt">
      <div class="lab-line">
        <span aria-hidden="true">$</span>
        <input
          ref={box}
          aria-label="kubectl command"
          aria-describedby={help}
          placeholder="kubectl get pods"
          autocomplete="off"
          autocapitalize="off"
          autocorrect="off"
          spellcheck={false}
          enterkeyhint="send"
          onInput={() => setCandidates([])}
          onKeyDown={onKeyDown}
          onPaste={onPaste}
        />
      </div>
      <p class="lab-candidates mono" aria-live="polite">
        {candidates.slice(0, candidatesShown).join("   ")}
        {candidates.length > candidatesShown && `   and ${candidates.length - candidatesShown} more`}
      </p>
      <p id={help} class="muted small">
        Tab completes, ↑ recalls, Esc then Tab leaves. Type <code>help</code> for the commands.
      </p>
    </div>
  );
}
