import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Assistant } from "../editor/assistance";
import type { SourceFile } from "../engine/types/api";
import { FileCard } from "../files/FileCard";
import { Playground } from "../playground/Playground";
import { Icon, IconButton } from "../ui/Icon";
import { NoticeBar } from "../ui/NoticeBar";
import { WorkspaceStore } from "../workspace/store";
import { tools } from "../workspace/tools";
import { fileNamed, sameWork } from "../workspace/workspace";
import { openInPlayground } from "./handover";
import type { Published } from "./published";

interface Props {
  published: Published;
  /** Of the code block that it stands for, in pixels. The editor and the result are each about that tall. */
  blockHeight: number | undefined;
  onClose?(): void;
}

export function Embed({ published, blockHeight = 280, onClose }: Props): JSX.Element {
  const { workspace, readOnly, hidden, showsTab } = published;
  const store = useMemo(() => new WorkspaceStore(workspace, { published: workspace, readOnly }), [workspace, readOnly]);
  const files = store[store.side.value].value ?? [];
  const open = fileNamed(files, store.openFile.value) ?? files.find(({ name }) => !hidden.includes(name));
  const offered = files.filter((file) => file === open || !hidden.includes(file.name));
  const { title, wide } = tools[store.tool.value];
  const reset = (): void => {
    const isLoss = !sameWork(store.workspace.peek(), workspace);
    store.change("resetting", () => workspace);
    if (isLoss) store.offerUndo("Reset to the example.");
  };
  const panel = (assistant: Assistant): JSX.Element => (
    <div class="file-panel">
      {open && (
        <FileCard key={`${store.side.value}/${open.name}`} file={open} judge={undefined} assistant={assistant}>
          {null}
        </FileCard>
      )}
    </div>
  );
  return (
    <div class="embed-box" style={{ "--block": `${Math.round(blockHeight)}px` }}>
      <div class="embed-bar">
        {wide || !open ? (
          <span class="embed-title">
            <strong>genscope</strong> {title}
          </span>
        ) : (
          <FileStrip store={store} files={offered} open={open} samples={published.samples} />
        )}
        <button type="button" class="button button-quiet button-small" onClick={reset}>
          <Icon name="undo" />
          <span class="embed-label">Reset</span>
        </button>
        <button type="button" class="button button-quiet button-small" onClick={() => openInPlayground(store)}>
          <Icon name="external" />
          <span class="embed-label">Open in the playground</span>
        </button>
        {onClose && <IconButton icon="cross" label="Close the example" onClick={onClose} />}
      </div>
      <NoticeBar notice={store.notice.value} onClose={() => store.notify(undefined)} />
      <Playground store={store} embedded panel={panel} showsTab={showsTab} />
    </div>
  );
}

interface StripProps {
  store: WorkspaceStore;
  files: readonly SourceFile[];
  open: SourceFile;
  samples: readonly string[];
}

function FileStrip({ store, files, open, samples }: StripProps): JSX.Element {
  const problems = store.findings.problems.value;
  return (
    <ul class="embed-files" aria-label="Files">
      {files.map(({ name }) => {
        const worst = problems.find(({ file, severity }) => file === name && severity !== "note");
        return (
          <li key={name}>
            <button type="button" title={name} aria-current={name === open.name} onClick={() => store.show(name)}>
              {store.isReadOnly(name) && <Icon name="lock" />}
              {name}
              {name === open.name && store.side.value === "before" && <span class="badge">before</span>}
              {samples.includes(name) && !name.startsWith("sample") && <span class="badge">sample</span>}
              {worst && <span class={`badge badge-${worst.severity}`}>{worst.severity}</span>}
            </button>
          </li>
        );
      })}
    </ul>
  );
}
