import { type Context, createContext, type JSX } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";
import { Icon } from "./Icon";

interface Props {
  /** The text, or the way to make it when it is asked for. */
  text: string | (() => Promise<string>);
  label?: string;
  /** What is copied, for screen readers, when the label does not say. */
  subject?: string;
}

/** True where the results are from an earlier text than the editors hold. */
export const OutdatedContext: Context<boolean> = createContext(false);

export function CopyButton({ text, label = "Copy", subject }: Props): JSX.Element {
  const isOutdated = useContext(OutdatedContext);
  const [outcome, setOutcome] = useState<string>();
  useEffect(() => {
    const timer = outcome && setTimeout(() => setOutcome(undefined), outcome === "Copied" ? 1500 : 5000);
    return () => clearTimeout(timer);
  }, [outcome]);
  const copy = async (): Promise<void> => {
    try {
      await write(text);
      setOutcome(isOutdated ? "Copied the result of an earlier text" : "Copied");
    } catch {
      setOutcome("Could not copy");
    }
  };
  return (
    <button type="button" class="button button-small" onClick={copy} aria-live="polite">
      <Icon name={outcome ? (outcome === "Copied" ? "check" : "warning") : "copy"} />
      {outcome ?? label}
      {subject && <span class="visually-hidden"> {subject}</span>}
    </button>
  );
}

/** Safari wants the item made inside the gesture, with its text still to come. Firefox has no such item before 127. */
async function write(text: Props["text"]): Promise<void> {
  if (typeof text === "string") return navigator.clipboard.writeText(text);
  if (typeof ClipboardItem === "undefined") return navigator.clipboard.writeText(await text());
  const blob = text().then((made) => new Blob([made], { type: "text/plain" }));
  return navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
}
