import type { JSX } from "preact";

const most = 12;

interface Props {
  labels: Record<string, string>;
  /** Puts something around each label, such as a way to edit it. */
  wrap?(key: string, chip: JSX.Element): JSX.Element;
}

export function Labels({ labels, wrap = (_, chip) => chip }: Props): JSX.Element {
  const pairs = Object.entries(labels);
  return (
    <span class="selector-labels">
      {pairs.slice(0, most).map(([key, value]) =>
        wrap(
          key,
          <span key={key} class="chip">
            {key}={value}
          </span>,
        ),
      )}
      {pairs.length > most && <span class="muted small">and {pairs.length - most} more</span>}
      {pairs.length === 0 && <span class="muted small">no labels</span>}
    </span>
  );
}
