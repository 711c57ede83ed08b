import { type ReadonlySignal, signal } from "@preact/signals";
import type { Session } from "../engine/session";
import type { SourceFile } from "../engine/types/api";
import type { History } from "./history";
import { fileNamed, optionsOf, succeeding, type Workspace, withOptions } from "./workspace";

/** Ends a line of the lab's script whose files have been edited since. */
const note = / # files: (\.lab\/\d+)$/;

export function withoutNote(line: string): string {
  return line.replace(note, "");
}

/** Whether a file is a copy that an earlier step of the lab reads. */
export function isEarlierCopy({ name, role }: SourceFile): boolean {
  return role === "asset" && name.startsWith(".lab/");
}

export function scriptOf(workspace: Workspace): string {
  const { script } = optionsOf(workspace, "lab");
  return typeof script === "string" ? script : "";
}

/** Sets the lab's script, and drops the copies that none of its steps reads. */
export function withScript(workspace: Workspace, lines: readonly string[]): Workspace {
  const folders = lines.flatMap((line) => note.exec(line)?.[1] ?? []);
  const isUnread = (file: SourceFile): boolean =>
    isEarlierCopy(file) && !folders.some((folder) => file.name.startsWith(`${folder}/`));
  const files = workspace.files.some(isUnread) ? workspace.files.filter((file) => !isUnread(file)) : workspace.files;
  return withOptions({ ...workspace, files }, "lab", { script: lines.join("\n") });
}

/** The part of the store that keeping steps needs. */
interface Store {
  workspace: ReadonlySignal<Workspace>;
  files: ReadonlySignal<readonly SourceFile[]>;
  history: History;
  newSession(tool: "lab"): Session;
  amend(from: Workspace, label: string, update: (last: Workspace) => Workspace): void;
}

/**
 * Keeps an edit from changing the steps that the lab has taken, whichever tool is open. The files that they read are
 * copied, and as files the copies lose their credentials in links and storage like any other.
 */
export class StepKeeper {
  /** Set while the script has not caught up with an edit, and so must not be played or added to. */
  readonly catchingUp = signal<Promise<void> | undefined>(undefined);
  /** The script, and the files on which it does what the user saw. */
  private basis: Workspace | undefined;

  constructor(private readonly store: Store) {}

  /** Follows the workspace, until the function that it returns is called. */
  watch(): () => void {
    const session = this.store.newSession("lab");
    const stop = this.store.workspace.subscribe((now) => {
      // A change of both at once, such as an undo, has made them fit.
      if (!this.basis || !scriptOf(now) || scriptOf(now) !== scriptOf(this.basis)) this.basis = now;
      else if (now.files !== this.basis.files && !this.catchingUp.peek()) {
        this.catchingUp.value = this.catchUp(session).finally(() => {
          this.catchingUp.value = undefined;
        });
      }
    });
    return () => {
      stop();
      session.close();
      this.catchingUp.value = undefined;
    };
  }

  private async catchUp(session: Session): Promise<void> {
    const { store } = this;
    while (this.basis && this.basis.files !== store.files.peek()) {
      const [basis, now] = [this.basis, store.workspace.peek()];
      const script = scriptOf(basis);
      const { result } = await session.run("lab.keep", { script }, { files: now.files, before: basis.files }, {});
      if (this.basis !== basis || store.files.peek() !== now.files) continue;
      this.basis = now;
      if (!result || result.script === script) continue;
      const copies = result.copies.flatMap((name) => {
        const file = fileNamed(basis.files, name);
        return file ? succeeding(file, { ...file, name: `${result.folder}/${name}`, role: "asset" }) : [];
      });
      // As part of the edit, so that undoing it takes these back too.
      store.amend(store.history.last.peek()?.from ?? now, "editing", (last) =>
        withOptions({ ...last, files: [...last.files, ...copies] }, "lab", { script: result.script }),
      );
    }
  }
}
