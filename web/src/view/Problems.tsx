import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Diagnostic } from "../engine/types/api";
import { Callout } from "../ui/Callout";
import { Code } from "../ui/Code";
import { Empty } from "../ui/Empty";
import { count } from "../workspace/count";
import { adviceOf } from "./advice";
import { useStore } from "./context";
import { fixOf } from "./fix";
import { headings } from "./headings";
import { SourceLink } from "./SourceLink";
import { siteAddress } from "./site";

const pageSize = 50;
const namedUpTo = 4;

export function Problems({ problems }: { problems: readonly Diagnostic[] }): JSX.Element {
  const [shown, setShown] = useState(pageSize);
  if (problems.length === 0)
    return <Empty title="No problems">Errors, warnings and assumptions show here as you type.</Empty>;
  return (
    <>
      <ul class="problems">
        {problems.slice(0, shown).map((problem, index) => (
          <li key={index}>
            <Problem problem={problem} />
          </li>
        ))}
      </ul>
      {problems.length > shown && (
        <button type="button" class="button" onClick={() => setShown(shown + pageSize)}>
          Show more of the {problems.length - shown} left
        </button>
      )}
    </>
  );
}

export function Problem({ problem }: { problem: Diagnostic }): JSX.Element {
  const fix = fixOf(useStore(), problem);
  const spoken = headings.get(problem.code);
  return (
    <Callout severity={problem.severity}>
      <p class="problem-message">{spoken?.heading ?? problem.message}</p>
      {problem.hint && <p class="problem-hint">{adviceOf(problem.hint)}</p>}
      {!!problem.affects?.length && (
        <p class="problem-hint muted">
          In {problem.affects.slice(0, namedUpTo).join(", ")}
          {problem.affects.length > namedUpTo && ` and ${count(problem.affects.length - namedUpTo, "other")}`}
        </p>
      )}
      {problem.related?.map((related, index) => (
        <p key={index} class="problem-hint">
          {related.message} <SourceLink at={related} />
        </p>
      ))}
      {spoken && (
        <p class="problem-words">
          {spoken.speaker} says: <samp>{problem.message}</samp>
        </p>
      )}
      {problem.snippet && <Code label="Text to copy" text={problem.snippet} />}
      <p class="problem-foot">
        {fix && (
          <button type="button" class="button button-small" data-once onClick={fix.run}>
            {fix.label}
          </button>
        )}
        <SourceLink at={problem} />
        <a
          class="muted"
          href={siteAddress(`manual/diagnostics.html#${problem.code}`)}
          target="_blank"
          rel="noopener"
          title="What this means, in the manual"
        >
          <code>{problem.code}</code>
        </a>
      </p>
    </Callout>
  );
}
