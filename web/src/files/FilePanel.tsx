import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { CompletionSource } from "../editor/completion";
import type { Position, SourceFile } from "../engine/types/api";
import { useBench } from "../shell/bench";
import type { Change } from "../shell/Playground";
import { type Workspace, withFiles } from "../shell/workspace";
import { Empty } from "../ui/Empty";
import { Icon } from "../ui/Icon";
import { type Notice, NoticeBar } from "../ui/NoticeBar";
import { reasonOf } from "../ui/reason";
import { useDrop } from "./drop";
import { FileCard } from "./FileCard";
import { FileTree } from "./FileTree";
import type { Intake } from "./intake";
import { OpenButton } from "./OpenButton";
import { PathDialog } from "./PathDialog";
import { isWithin } from "./paths";

interface Props {
  layout: "stack" | "tree";
  cursor: Position | undefined;
  readOnly: readonly string[] | boolean;
  complete: CompletionSource | undefined;
  onChange: Change;
  onReplace: ((workspace: Workspace) => void) | undefined;
}

const stackedUpTo = 3;

export function FilePanel({ layout, cursor: asked, readOnly, complete, onChange, onReplace }: Props): JSX.Element {
  const { workspace, problems: all, embedded } = useBench();
  const [wantsBefore, setWantsBefore] = useState(false);
  const [chosen, setChosen] = useState<string>();
  const [cursor, setCursor] = useState<Position>();
  const [naming, setNaming] = useState<{ renamed?: string }>();
  const [notice, setNotice] = useState<Notice>();
  const side = wantsBefore && workspace.before ? "before" : "files";
  const files = workspace[side] ?? [];
  const problems = useMemo(() => all.filter((each) => (each.before ?? false) === (side === "before")), [all, side]);
  const open = files.find((file) => file.name === chosen) ?? firstToShow(files);

  const show = (name: string | undefined, at?: Position): void => {
    setChosen(name);
    setCursor(at);
  };
  // biome-ignore lint/correctness/useExhaustiveDependencies: only a new request moves the cursor
  useLayoutEffect(() => {
    if (!asked) return;
    if (!(asked.before ? workspace.before : workspace.files)?.some((file) => file.name === asked.file)) {
      setNotice({ text: `${asked.file} is not one of the files here.` });
      return;
    }
    setWantsBefore(asked.before ?? false);
    show(asked.file, asked);
  }, [asked]);

  const update = (change: (files: readonly SourceFile[]) => readonly SourceFile[]): void =>
    onChange((last) => ({ ...last, [side]: change(last[side] ?? []) }));
  const put = (added: readonly SourceFile[]): void => update((last) => withFiles(last, added));
  const offerUndo = (text: string, lost: readonly SourceFile[]): void =>
    setNotice(lost.length > 0 ? { text, action: { label: "Undo", run: () => put(lost) } } : undefined);
  const remove = (path: string): void => {
    offerUndo(
      `Deleted ${path}.`,
      files.filter((file) => isWithin(file.name, path)),
    );
    update((last) => last.filter((file) => !isWithin(file.name, path)));
  };
  const name = (path: string): void => {
    const from = naming?.renamed;
    const moved = (old: string): string => (from && isWithin(old, from) ? path + old.slice(from.length) : old);
    if (from) update((last) => last.map((file) => ({ ...file, name: moved(file.name) })));
    else put([{ name: path, text: "" }]);
    show(from ? moved(open?.name ?? "") : path, from ? undefined : { file: path });
  };
  const take = async (pending: Promise<Intake>): Promise<void> => {
    try {
      const { files: taken, whole } = await pending;
      if (whole && onReplace && !workspace.before) return onReplace({ files: taken, options: {} });
      const replaced = new Set((whole ? files : taken).map((file) => file.name));
      offerUndo(
        "Files were replaced.",
        files.filter((file) => replaced.has(file.name)),
      );
      update((last) => withFiles(whole ? [] : last, taken));
      show(whole ? undefined : taken[0]?.name);
    } catch (error) {
      setNotice({ severity: "error", text: reasonOf(error) });
    }
  };
  const hovering = useDrop(embedded ? undefined : take);

  const manage = {
    onRename: embedded ? undefined : (renamed: string): void => setNaming({ renamed }),
    onDelete: embedded ? undefined : remove,
  };
  const card = (file: SourceFile): JSX.Element => (
    <FileCard
      key={`${side}/${file.name}`}
      file={file}
      problems={problems}
      cursor={cursor?.file === file.name ? cursor : undefined}
      complete={side === "files" ? complete : undefined}
      onChange={
        (typeof readOnly === "boolean" ? readOnly : readOnly.includes(file.name))
          ? undefined
          : (edited) => put([edited])
      }
      {...manage}
    />
  );
  const stacked = files.length <= stackedUpTo && (layout === "stack" || embedded);
  return (
    <div class={hovering ? "file-panel file-panel-dropping" : "file-panel"}>
      {(!embedded || workspace.before) && (
        <div class="file-tools">
          {workspace.before && (
            <span class="segmented">
              {[true, false].map((before) => (
                <button
                  key={before}
                  type="button"
                  aria-pressed={before === wantsBefore}
                  onClick={() => [setWantsBefore(before), setCursor(undefined)]}
                >
                  {before ? "Before" : "After"}
                </button>
              ))}
            </span>
          )}
          {!embedded && (
            <>
              <button type="button" class="button button-quiet button-small" onClick={() => setNaming({})}>
                <Icon name="plus" />
                New file
              </button>
              <OpenButton label="Files or zip" icon="file" onIntake={take} />
              <OpenButton label="Folder" icon="folder" folder onIntake={take} />
            </>
          )}
        </div>
      )}
      <NoticeBar notice={notice} onClose={() => setNotice(undefined)} />
      {!open ? (
        <Empty title="No files">Add one, or drop files, a folder or a zip here. Nothing leaves this tab.</Empty>
      ) : stacked ? (
        <div class="file-stack">{files.map(card)}</div>
      ) : (
        <div class="file-browser">
          <FileTree files={files} open={open.name} problems={problems} onOpen={show} {...manage} />
          {card(open)}
        </div>
      )}
      {naming && (
        <PathDialog
          title={naming.renamed ? `Rename ${naming.renamed}` : "New file"}
          action={naming.renamed ? "Rename" : "Add"}
          initial={naming.renamed ?? open?.name.replace(/[^/]*$/, "") ?? ""}
          others={files.filter((file) => !naming.renamed || !isWithin(file.name, naming.renamed))}
          onDone={name}
          onClose={() => setNaming(undefined)}
        />
      )}
    </div>
  );
}

function firstToShow(files: readonly SourceFile[]): SourceFile | undefined {
  return files.find((file) => file.role !== "found" || /^[^.].*\.ya?ml$/.test(file.name)) ?? files[0];
}
