import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Icon } from "./Icon";

interface Props {
  /** The text, or the way to make it when it is asked for. */
  text: string | (() => Promise<string>);
  label?: string;
  /** What is copied, for screen readers, when the label does not say. */
  subject?: string;
}

export function CopyButton({ text, label = "Copy", subject }: Props): JSX.Element {
  const [outcome, setOutcome] = useState<"Copied" | "Could not copy">();
  useEffect(() => {
    const timer = outcome && setTimeout(() => setOutcome(undefined), 1500);
    return () => clearTimeout(timer);
  }, [outcome]);
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(typeof text === "string" ? text : await text());
      setOutcome("Copied");
    } catch {
      setOutcome("Could not copy");
    }
  };
  return (
    <button type="button" class="button button-small" onClick={copy} aria-live="polite">
      <Icon name={outcome === "Copied" ? "check" : "copy"} />
      {outcome ?? label}
      {subject && <span class="visually-hidden"> {subject}</span>}
    </button>
  );
}
