import type { JSX } from "preact";
import { useOption } from "../../view/context";

interface Suggestion {
  command: string;
  why: string;
}

function isSuggestion(value: unknown): value is Suggestion {
  const { command, why } = (value ?? {}) as Partial<Record<string, unknown>>;
  return typeof command === "string" && typeof why === "string";
}

interface Props {
  commands: readonly string[];
  onRun(command: string, isLast: boolean): void;
}

/** Offers the next of an example's suggested commands. */
export function Guide({ commands, onRun }: Props): JSX.Element | null {
  const guide = useOption<unknown[]>("guide", [])[0].filter(isSuggestion);
  const done = commands.reduce((count, command) => (guide[count]?.command === command ? count + 1 : count), 0);
  const next = guide[done];
  if (!next) return null;
  return (
    <div class="lab-guide">
      <p>
        <strong>
          Try next ({done + 1} of {guide.length}).
        </strong>{" "}
        {next.why}
      </p>
      <button type="button" class="button" onClick={() => onRun(next.command, done + 1 === guide.length)}>
        <span class="badge badge-accent">Run</span> <code>{next.command}</code>
      </button>
    </div>
  );
}
