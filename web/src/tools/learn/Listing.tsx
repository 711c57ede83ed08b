import type { JSX } from "preact";

export const blank = "___";

/** Text with its keys and its blank picked out. */
export function Listing({ text }: { text: string }): JSX.Element {
  return (
    <pre class="learn-listing">
      {text
        .trimEnd()
        .split(/(___|[\w./-]{1,64}:(?= |$))/m)
        .map((part, index) => {
          if (index % 2 === 0) return part;
          return part === blank ? <mark key={index}>your answer</mark> : <span key={index}>{part}</span>;
        })}
    </pre>
  );
}
