import type { JSX } from "preact";
import { catalog } from "../shell/catalog";
import { blankWorkspace, type Example, examplesOf, openExample } from "../shell/examples";
import { count } from "../ui/count";
import { Dialog } from "../ui/Dialog";
import { IconButton } from "../ui/Icon";
import { reasonOf } from "../ui/reason";
import type { Desk, Entry } from "./desk";

export function ExamplesDialog({ desk, onClose }: { desk: Desk; onClose(): void }): JSX.Element {
  const { tool, earlier } = desk;
  const choice = (title: string, description: string, open: () => Promise<void> | void): JSX.Element => (
    <button
      type="button"
      class="choice"
      onClick={async () => {
        try {
          await open();
        } catch (error) {
          desk.notify({ severity: "error", text: `That could not be opened: ${reasonOf(error)}` });
        }
        onClose();
      }}
    >
      <span class="choice-title">{title}</span>
      <span class="muted small">{description}</span>
    </button>
  );
  const startFrom = async (example?: Example): Promise<void> => {
    const workspace = example ? await openExample(example) : blankWorkspace(tool);
    desk.add(tool, workspace, example ? `Opened “${example.title}”.` : "Started empty.", {
      example: example?.id,
      published: workspace,
    });
  };
  return (
    <Dialog title={`${catalog[tool].title} examples`} onClose={onClose}>
      <div class="stack">
        <ul class="choices">
          {examplesOf(tool).map((example) => (
            <li key={example.id}>{choice(example.title, example.description, () => startFrom(example))}</li>
          ))}
          <li>{choice("Empty workspace", "Start with nothing, and paste your own.", () => startFrom())}</li>
        </ul>
        {earlier.length > 0 && <h3>Your earlier work</h3>}
        {earlier.length > 0 && (
          <ul class="choices">
            {earlier.map((entry) => (
              <li key={entry.id}>
                {choice(titleOf(entry), new Date(entry.savedAt).toLocaleString(), () => desk.reopen(entry))}
                <IconButton icon="trash" label={`Forget ${titleOf(entry)}`} onClick={() => desk.remove(entry)} />
              </li>
            ))}
          </ul>
        )}
      </div>
    </Dialog>
  );
}

function titleOf({ workspace: { files } }: Entry): string {
  const names = files
    .slice(0, 2)
    .map((file) => file.name)
    .join(", ");
  return files.length > 2 ? `${names} and ${count(files.length - 2, "other file")}` : names || "No files";
}
