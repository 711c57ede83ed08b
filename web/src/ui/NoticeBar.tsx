import type { JSX } from "preact";
import type { Severity } from "../engine/types/api";
import { Icon, IconButton } from "./Icon";

export interface Notice {
  text: string;
  severity?: Severity;
  action?: { label: string; run(): void };
}

/** Says what just happened, with the way back. It stays until it is closed, so that nobody has to hurry. */
export function NoticeBar({ notice, onClose }: { notice: Notice | undefined; onClose(): void }): JSX.Element {
  const { severity = "note", action } = notice ?? {};
  return (
    <div aria-live="polite">
      {notice && (
        <div class={`notice callout-${severity}`}>
          <Icon name={severity} />
          <span class="notice-text">{notice.text}</span>
          {action && (
            <button
              type="button"
              class="button button-small"
              onClick={() => {
                onClose();
                action.run();
              }}
            >
              {action.label}
            </button>
          )}
          <IconButton icon="cross" label="Dismiss" onClick={onClose} />
        </div>
      )}
    </div>
  );
}
