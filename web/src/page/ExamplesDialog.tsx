import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Entry } from "../persist/database";
import { forgetSaved, isWork, listSaved } from "../persist/library";
import { Dialog } from "../ui/Dialog";
import { IconButton } from "../ui/Icon";
import { count } from "../workspace/count";
import { examplesOf } from "../workspace/examples";
import { reasonOf } from "../workspace/reason";
import { tools } from "../workspace/tools";
import type { Open, Workspaces } from "./workspaces";

interface Props {
  workspaces: Workspaces;
  open: Open;
  onClose(): void;
}

export function ExamplesDialog({ workspaces, open: { store, saver }, onClose }: Props): JSX.Element {
  const tool = store.tool.peek();
  const [saved, setSaved] = useState<Entry[]>([]);
  const [doomed, setDoomed] = useState<Entry>();
  useEffect(() => void listSaved().then(setSaved), []);
  const earlier = saved.filter((entry) => isWork(entry) && entry.id !== saver.id.peek());
  const fail = (error: unknown): void =>
    store.notify({ severity: "error", text: `That did not work: ${reasonOf(error)}` });
  const choice = (title: string, description: string, choose: () => Promise<void>): JSX.Element => (
    <button type="button" class="choice" onClick={() => choose().catch(fail).then(onClose)}>
      <span class="choice-title">{title}</span>
      <span class="muted small">{description}</span>
    </button>
  );
  const reopen = async ({ id }: Entry): Promise<void> => {
    if (!(await workspaces.reopen(id))) throw new Error("it went with the tab that held it.");
  };
  const forget = async (entry: Entry): Promise<void> => {
    workspaces.forget(entry.id);
    await forgetSaved(entry).catch(fail);
    setSaved(await listSaved());
  };
  return (
    <Dialog title="Examples and earlier work" onClose={onClose}>
      <div class="stack">
        <ul class="choices" aria-label="Examples">
          {examplesOf(tool).map((example) => (
            <li key={example.id}>
              {choice(example.title, example.description, () =>
                workspaces.openExample(tool, example, `Opened “${example.title}”.`),
              )}
            </li>
          ))}
          <li>
            {choice("Empty workspace", "Start with nothing, and paste your own.", () =>
              workspaces.openExample(tool, undefined, "Started empty."),
            )}
          </li>
        </ul>
        {earlier.length > 0 && <h3>Your earlier work</h3>}
        {earlier.length > 0 && (
          <ul class="choices" aria-label="Your earlier work">
            {earlier.map((entry) => (
              <li key={entry.id}>
                {choice(
                  titleOf(entry),
                  `${tools[entry.tool].title} · ${new Date(entry.savedAt).toLocaleString()}`,
                  () => reopen(entry),
                )}
                {entry === doomed ? (
                  <button type="button" class="button button-small" ref={focus} onClick={() => forget(entry)}>
                    Forget it for good
                  </button>
                ) : (
                  <IconButton icon="trash" label={`Forget ${titleOf(entry)}`} onClick={() => setDoomed(entry)} />
                )}
              </li>
            ))}
          </ul>
        )}
      </div>
    </Dialog>
  );
}

function focus(element: HTMLElement | null): void {
  element?.focus();
}

function titleOf({ files }: Entry): string {
  const names = files.slice(0, 2).join(", ");
  return files.length > 2 ? `${names} and ${count(files.length - 2, "other file")}` : names || "No files";
}
