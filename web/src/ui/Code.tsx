import type { JSX } from "preact";
import { Editor } from "../editor/Editor";
import { CopyButton } from "./CopyButton";

interface Props {
  label: string;
  text: string;
  isYaml?: boolean;
  /** Makes the whole text for the Copy button, when only a part is shown. */
  copy?: () => Promise<string>;
}

/** Output to read and copy. Only its visible lines are drawn, so it may be long. */
export function Code({ label, text, isYaml = true, copy }: Props): JSX.Element {
  return (
    <div class="code">
      <div class="code-copy">
        <CopyButton text={copy ?? text} subject={label} />
      </div>
      <Editor name={label} text={text.replace(/\n$/, "")} plain isYaml={isYaml} />
    </div>
  );
}
