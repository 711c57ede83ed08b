import type { ComponentChildren, JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { EngineResponse } from "../../engine/operations";
import type { Exercise, Judgement } from "../../engine/types/lab";
import { Callout } from "../../ui/Callout";
import { Icon } from "../../ui/Icon";
import { useInputs } from "../../view/context";
import { PredictionForm, TaskForm } from "./AnswerForm";
import { Evidence } from "./Evidence";
import { Materials } from "./Materials";
import { Inline, Prose } from "./Prose";

interface Props {
  file: string;
  index: number;
  step: Exercise;
  onSolved(): void;
  /** The way on, shown once the reason has been. */
  children: ComponentChildren;
}

export function StepPlayer({ file, index, step, onSolved, children }: Props): JSX.Element {
  const inputs = useInputs();
  const [response, setResponse] = useState<EngineResponse<Judgement>>();
  const [busy, setBusy] = useState(false);
  const asked = useRef(0);
  const answer = async (answer: string[]): Promise<void> => {
    const turn = ++asked.current;
    setBusy(true);
    const judged = await inputs.run("lesson.judge", { file, step: index, answer });
    if (turn !== asked.current) return;
    setResponse(judged);
    setBusy(false);
    if (judged.result?.correct) onSolved();
  };
  const isTask = step.choices.length === 0;
  const Form = isTask ? TaskForm : PredictionForm;
  const judgement = response?.result;
  // A wrong prediction is the moment to learn why. A wrong try at a task is not: the reason would give it away.
  const explained = judgement && (judgement.correct || !isTask);
  return (
    <div class="learn-step" aria-busy={busy}>
      <div class="learn-text stack">{step.text && <Prose text={step.text} />}</div>
      <Materials step={step} />
      <div class="learn-work stack">
        <Form step={step} onAnswer={answer} />
        <div role="status">
          {judgement && (
            <div class={`learn-verdict stack learn-verdict-${judgement.correct ? "right" : "wrong"}`}>
              <p>
                <strong>
                  <Icon name={judgement.correct ? "check" : "cross"} />{" "}
                  {judgement.correct ? "Right." : isTask ? "Not yet." : "Not quite."}
                </strong>{" "}
                <Inline text={judgement.feedback} />
              </p>
              {explained && <Prose text={step.reason} />}
            </div>
          )}
          {response && !judgement && <Callout severity="error">{response.diagnostics[0]?.message}</Callout>}
        </div>
        {explained && <div class="row">{children}</div>}
        {judgement && <Evidence judgement={judgement} />}
      </div>
    </div>
  );
}
