import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { OpenButton } from "../files/OpenButton";
import type { Picked } from "../persist/intake";
import { Dialog } from "../ui/Dialog";
import type { WorkspaceStore } from "../workspace/store";
import { takePaste } from "../workspace/take";

interface Props {
  store: WorkspaceStore;
  onPick(picked: Picked[]): void;
  onClose(): void;
}

const accepted = `Cluster Secrets, or argocd cluster list -o yaml
An ApplicationSet, or only its generators
A kustomization, or Kubernetes objects
A selector, a kubectl command, or the table of --show-labels
A list of a repository's paths`;

/** A place to paste, for a phone or a first visit. A paste needs no button after it. */
export function PasteDialog({ store, onPick, onClose }: Props): JSX.Element {
  const field = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => field.current?.focus(), []);
  const take = (event: Event, text = ""): void => {
    event.preventDefault();
    if (!text.trim()) return;
    onClose();
    void takePaste(store, text);
  };
  const pick = (picked: Picked[]): void => {
    onClose();
    onPick(picked);
  };
  return (
    <Dialog title="Paste yours" onClose={onClose}>
      <form class="stack" onSubmit={(event) => take(event, field.current?.value)}>
        <p class="muted">
          genscope works out what it is. You can also paste or drop anywhere on the page, as often as you like.
        </p>
        <textarea
          class="input mono"
          ref={field}
          rows={7}
          aria-label="Your text"
          placeholder={accepted}
          spellcheck={false}
          autocapitalize="off"
          onPaste={(event) => !event.currentTarget.value && take(event, event.clipboardData?.getData("text/plain"))}
        />
        <div class="row">
          <button type="submit" class="button button-primary">
            Show what it does
          </button>
          <OpenButton label="Open files or a zip" icon="file" onPick={pick} />
          <OpenButton label="Open a folder" icon="folder" folder onPick={pick} />
        </div>
      </form>
    </Dialog>
  );
}
