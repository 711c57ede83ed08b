import type { JSX } from "preact";
import type { SourceFile } from "../../engine/types/api";
import { Callout } from "../../ui/Callout";
import { Icon } from "../../ui/Icon";
import { Verdict } from "../../ui/Verdict";
import { useTool } from "../../view/context";
import { useQuery } from "../../view/query";
import { count } from "../../workspace/count";
import { Inline } from "./Prose";

const faultsShown = 20;

/** A teacher's files: whether each can be played, and whether the engine agrees with its answers. */
export function OwnLessons({ files, onlyFaults }: { files: readonly SourceFile[]; onlyFaults: boolean }): JSX.Element {
  const { store, embedded } = useTool();
  const { result, diagnostics, pending } = useQuery("lesson.check", {});
  const verdictOn = (file: string): JSX.Element => {
    const key = result?.lessons.find((each) => each.file === file);
    if (pending) return <span class="muted">Checking its answers…</span>;
    if (!key) return <Verdict matched={false}>It cannot be played.</Verdict>;
    const [played, agreed] = [key.right.played + key.wrong.played, key.right.agreed + key.wrong.agreed];
    return (
      <Verdict matched={agreed === played}>
        The engine agrees with {agreed} of its {count(played, "answer")}.
      </Verdict>
    );
  };
  return (
    <div class="learn-own stack" aria-busy={pending}>
      {!onlyFaults && !embedded && (
        <ul aria-label="Your lesson files">
          {files.map(({ name }) => (
            <li key={name} class="row">
              <strong class="mono">{name}</strong>
              {verdictOn(name)}
              <button type="button" class="button button-small" onClick={() => store.remove(name)}>
                <Icon name="trash" />
                Remove <span class="visually-hidden">{name}</span>
              </button>
            </li>
          ))}
        </ul>
      )}
      {diagnostics.slice(0, faultsShown).map(({ severity, file, line, message, hint = "" }, index) => (
        <Callout key={index} severity={severity}>
          <p class="problem-message">{[file, line, ` ${message}`].filter(Boolean).join(":")}</p>
          <p class="problem-hint">
            <Inline text={hint} />
          </p>
        </Callout>
      ))}
    </div>
  );
}
