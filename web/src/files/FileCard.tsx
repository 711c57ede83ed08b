import type { ComponentChildren, JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Assistant } from "../editor/assistance";
import { type Editing, Editor } from "../editor/Editor";
import { contentOf } from "../engine/bytes";
import type { SourceFile } from "../engine/types/api";
import type { Judge } from "../persist/judge";
import { Empty } from "../ui/Empty";
import { useStore } from "../view/context";
import { count } from "../workspace/count";
import { lineageOf } from "../workspace/workspace";
import { credentialMark, isOn, problemMark } from "./marks";

interface Props {
  file: SourceFile;
  judge: Judge | undefined;
  assistant: Assistant | undefined;
  /** The buttons beside its name. */
  children: ComponentChildren;
}

export function FileCard({ file, judge, assistant, children }: Props): JSX.Element {
  const store = useStore();
  const { name, role } = file;
  const [side, problems, target] = [store.side.value, store.findings.problems.value, store.target.value];
  const omissions = judge?.latest.value?.omissions;
  const marks = useMemo(() => {
    const isHere = (at: { file?: string; before?: boolean }): boolean => at.file === name && isOn(side, at);
    return [
      ...problems.filter(isHere).map((problem) => problemMark(store, problem)),
      ...(judge && omissions ? omissions.filter(isHere).map((omission) => credentialMark(judge, omission)) : []),
    ];
  }, [store, judge, problems, omissions, name, side]);
  const editing: Editing = {
    onChange: (text, alone) => store.type(side, { name, ...(role && { role }), text }, alone),
    undo: () => store.undo(),
    redo: () => store.redo(),
  };
  const isReadOnly = store.isReadOnly(name);
  return (
    <div class="file-card" data-file={name}>
      <div class="file-head">
        <span class="file-name">{name}</span>
        {isReadOnly && <span class="badge">read-only</span>}
        {children}
      </div>
      {file.base64 ? (
        <BinaryFile file={file} />
      ) : (
        <Editor
          name={name}
          text={file.text ?? ""}
          identity={lineageOf(file)}
          editing={isReadOnly ? undefined : editing}
          marks={marks}
          target={target?.file === name ? target : undefined}
          assistant={side === "files" ? assistant : undefined}
          onCursor={(line, document) => store.select({ file: name, before: side === "before", line, document })}
        />
      )}
    </div>
  );
}

function BinaryFile({ file }: { file: SourceFile }): JSX.Element {
  const store = useStore();
  const [decoded, setDecoded] = useState<SourceFile>();
  const size = useMemo(() => contentOf(file).length, [file]);
  useEffect(() => {
    void store.runOn({ files: [file] }, "paste.decode", {}).then(({ result }) => setDecoded(result?.files[0]));
  }, [store, file]);
  const convert = (text: SourceFile): void => store.put(`converting ${file.name}`, [text], store.side.peek());
  return (
    <Empty title={decoded ? "This file is saved as UTF-16" : "This file is not UTF-8 text"}>
      <p>Its {count(size, "byte")} are used as they are.</p>
      {decoded && !store.isReadOnly(file.name) && (
        <button type="button" class="button" onClick={() => convert(decoded)}>
          Convert to UTF-8 to edit
        </button>
      )}
    </Empty>
  );
}
