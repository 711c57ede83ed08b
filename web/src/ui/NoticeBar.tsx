import type { JSX } from "preact";
import type { Notice } from "../workspace/store";
import { Icon, IconButton } from "./Icon";

/** Says what just happened, with the way back. It stays until it is closed, so that nobody has to hurry. */
export function NoticeBar({ notice, onClose }: { notice: Notice | undefined; onClose?(): void }): JSX.Element {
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
                onClose?.();
                action.run();
              }}
            >
              {action.label}
            </button>
          )}
          {onClose && <IconButton icon="cross" label="Dismiss" onClick={onClose} />}
        </div>
      )}
    </div>
  );
}
