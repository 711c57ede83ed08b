import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { CompletionSource } from "../editor/completion";
import { Editor } from "../editor/Editor";
import { contentOf } from "../engine/bytes";
import type { Diagnostic, Position, SourceFile } from "../engine/types/api";
import { count } from "../ui/count";
import { Empty } from "../ui/Empty";
import { IconButton } from "../ui/Icon";

interface Props {
  file: SourceFile;
  problems: readonly Diagnostic[];
  cursor: Position | undefined;
  complete: CompletionSource | undefined;
  onChange: ((file: SourceFile) => void) | undefined;
  onRename: ((path: string) => void) | undefined;
  onDelete: ((path: string) => void) | undefined;
}

export function FileCard({ file, problems, cursor, complete, onChange, onRename, onDelete }: Props): JSX.Element {
  const { name, role } = file;
  const diagnostics = useMemo(() => problems.filter((each) => each.file === name), [problems, name]);
  const setText = onChange && ((text: string): void => onChange({ name, role, text }));
  return (
    <div class="file-card">
      <div class="file-head">
        <span class="file-name">{name}</span>
        {!onChange && <span class="badge">read-only</span>}
        {onRename && <IconButton icon="pencil" label={`Rename ${name}`} onClick={() => onRename(name)} />}
        {onDelete && <IconButton icon="trash" label={`Delete ${name}`} onClick={() => onDelete(name)} />}
      </div>
      {file.base64 ? (
        <BinaryFile file={file} onConvert={setText} />
      ) : (
        <Editor
          name={name}
          text={file.text ?? ""}
          onChange={setText}
          diagnostics={diagnostics}
          cursor={cursor}
          complete={complete}
        />
      )}
    </div>
  );
}

function BinaryFile({
  file,
  onConvert,
}: {
  file: SourceFile;
  onConvert: ((text: string) => void) | undefined;
}): JSX.Element {
  const bytes = useMemo(() => contentOf(file), [file]);
  const encoding =
    bytes[0] === 0xff && bytes[1] === 0xfe
      ? "utf-16le"
      : bytes[0] === 0xfe && bytes[1] === 0xff
        ? "utf-16be"
        : undefined;
  return (
    <Empty title={encoding ? "This file is saved as UTF-16" : "This file is not UTF-8 text"}>
      <p>Its {count(bytes.length, "byte")} are used as they are.</p>
      {encoding && onConvert && (
        <button type="button" class="button" onClick={() => onConvert(new TextDecoder(encoding).decode(bytes))}>
          Convert to UTF-8 to edit
        </button>
      )}
    </Empty>
  );
}
