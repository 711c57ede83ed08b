import type { JSX } from "preact";

const most = 12;

export function Labels({ labels }: { labels: Record<string, string> }): JSX.Element {
  const pairs = Object.entries(labels);
  return (
    <span class="selector-labels">
      {pairs.slice(0, most).map(([key, value]) => (
        <span key={key} class="chip">
          {key}={value}
        </span>
      ))}
      {pairs.length > most && <span class="muted small">and {pairs.length - most} more</span>}
      {pairs.length === 0 && <span class="muted small">no labels</span>}
    </span>
  );
}
