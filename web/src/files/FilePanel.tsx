import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Assistant } from "../editor/assistance";
import type { SourceFile } from "../engine/types/api";
import type { Judge } from "../persist/judge";
import { Empty } from "../ui/Empty";
import { Icon, IconButton } from "../ui/Icon";
import { useFrame, useStore } from "../view/context";
import { isWithin } from "../workspace/paths";
import { isEarlierCopy } from "../workspace/steps";
import { fileNamed } from "../workspace/workspace";
import { FileCard } from "./FileCard";
import { FileTree } from "./FileTree";
import { isOn } from "./marks";
import { OpenButton } from "./OpenButton";
import { PathDialog } from "./PathDialog";

const stackedUpTo = 3;

export function FilePanel({ judge, assistant }: { judge: Judge | undefined; assistant: Assistant }): JSX.Element {
  const { store, embedded, onPick } = useFrame();
  const [naming, setNaming] = useState<{ renamed?: string }>();
  const [wantsOne, setWantsOne] = useState(false);
  const [side, all, comparing] = [store.side.value, store.findings.problems.value, store.comparing.value];
  const held = store[side].value;
  const files = useMemo(() => held?.filter((file) => !isEarlierCopy(file)) ?? [], [held]);
  const problems = useMemo(() => all.filter((each) => isOn(side, each)), [all, side]);
  const open = fileNamed(files, store.openFile.value) ?? firstToShow(files);
  const canStack = files.length <= stackedUpTo && (embedded || !files.some(({ name }) => name.includes("/")));

  const name = (path: string): void => {
    if (naming?.renamed) {
      store.rename(naming.renamed, path);
      return;
    }
    store.put(`adding ${path}`, [{ name: path, text: "" }], side);
    store.reveal({ file: path, before: side === "before" });
  };
  const onRename = embedded ? undefined : (renamed: string): void => setNaming({ renamed });
  const onDelete = embedded ? undefined : (path: string): void => store.remove(path);
  const card = (file: SourceFile): JSX.Element => (
    <FileCard key={`${side}/${file.name}`} file={file} judge={judge} assistant={assistant}>
      {canStack && files.length > 1 && !embedded && (
        <IconButton
          icon={wantsOne ? "shrink" : "expand"}
          label={wantsOne ? "Show all files together" : `Show ${file.name} at full height`}
          onClick={() => [store.show(file.name), setWantsOne(!wantsOne)]}
        />
      )}
      {onRename && <IconButton icon="pencil" label={`Rename ${file.name}`} onClick={() => onRename(file.name)} />}
      {onDelete && <IconButton icon="trash" label={`Delete ${file.name}`} onClick={() => onDelete(file.name)} />}
    </FileCard>
  );
  return (
    <div class="file-panel">
      {(!embedded || comparing) && (
        <div class="file-tools">
          {comparing && <SideSwitch />}
          {comparing && !embedded && (
            <IconButton
              icon="compare"
              label="Compare from here: make the present files the earlier ones"
              onClick={() => store.compareFromNow()}
            />
          )}
          {onPick && (
            <>
              <button type="button" class="button button-quiet button-small" onClick={() => setNaming({})}>
                <Icon name="plus" />
                New file
              </button>
              <OpenButton label="Files or zip" icon="file" onPick={onPick} />
              <OpenButton label="Folder" icon="folder" folder onPick={onPick} />
              {store.untouched.value && <span class="badge badge-accent">An example: paste yours over it</span>}
            </>
          )}
        </div>
      )}
      {!open ? (
        <Empty title="No files yet">
          Paste anywhere on this page, or drop files, a folder or a zip. Nothing leaves this tab.
        </Empty>
      ) : canStack && (!wantsOne || files.length === 1) ? (
        <div class="file-stack">{files.map(card)}</div>
      ) : (
        <div class={canStack ? "file-browser file-browser-few" : "file-browser"}>
          <FileTree
            files={files}
            open={open.name}
            problems={problems}
            onOpen={(path) => store.show(path)}
            onRename={onRename}
            onDelete={onDelete}
          />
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

function SideSwitch(): JSX.Element {
  const store = useStore();
  return (
    <span class="segmented">
      {(["before", "files"] as const).map((side) => (
        <button
          key={side}
          type="button"
          aria-pressed={side === store.side.value}
          onClick={() => store.show(store.openFile.peek(), side)}
        >
          {side === "before" ? "Before" : "After"}
        </button>
      ))}
    </span>
  );
}

function firstToShow(files: readonly SourceFile[]): SourceFile | undefined {
  return files.find((file) => file.role !== "found" || /^[^.].*\.ya?ml$/.test(file.name)) ?? files[0];
}
