import type { ComponentChildren, JSX } from "preact";

/** Says why there is nothing to show, and what would change that. */
export function Empty({ title, children }: { title: string; children?: ComponentChildren }): JSX.Element {
  return (
    <div class="empty">
      <p class="empty-title">{title}</p>
      {children}
    </div>
  );
}
