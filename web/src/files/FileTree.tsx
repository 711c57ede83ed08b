import type { JSX } from "preact";
import { useCallback, useMemo, useRef, useState } from "preact/hooks";
import type { Diagnostic, SourceFile } from "../engine/types/api";
import { useOnChange } from "../ui/changes";
import { Icon, IconButton } from "../ui/Icon";
import { isWithin } from "../workspace/paths";
import { type TreeRow, treeRows } from "./tree";

interface Props {
  files: readonly SourceFile[];
  open: string | undefined;
  problems: readonly Diagnostic[];
  onOpen(name: string): void;
  /** For folders; a file has its buttons above its editor. */
  onRename: ((path: string) => void) | undefined;
  onDelete: ((path: string) => void) | undefined;
}

const allOpenUpTo = 40;
const pageSize = 400;

export function FileTree({ files, open, problems, onOpen, onRename, onDelete }: Props): JSX.Element {
  const [toggled, setToggled] = useState<Record<string, boolean>>({});
  const [limit, setLimit] = useState(pageSize);
  const list = useRef<HTMLUListElement>(null);
  const names = useStableNames(files);
  const isOpen = useCallback(
    (folder: string): boolean => toggled[`/${folder}`] ?? (names.length <= allOpenUpTo || isWithin(open ?? "", folder)),
    [names, toggled, open],
  );
  const rows = useMemo(() => treeRows(names, isOpen), [names, isOpen]);

  useOnChange([open], () => {
    const row = list.current?.querySelector<HTMLElement>("[aria-current=true]");
    const box = list.current;
    if (!row || !box) return;
    const top = row.getBoundingClientRect().top - box.getBoundingClientRect().top;
    if (top < 0 || top > box.clientHeight - row.offsetHeight) box.scrollTop += top - box.clientHeight / 2;
  });

  const troubleIn = ({ path, isFolder }: TreeRow): Diagnostic | undefined =>
    isFolder && isOpen(path)
      ? undefined
      : problems.find((each) => each.severity !== "note" && isWithin(each.file ?? "", path));
  return (
    <ul class="file-tree" aria-label="Files" ref={list}>
      {rows.slice(0, limit).map((row) => {
        const severity = troubleIn(row)?.severity;
        return (
          <li key={row.path}>
            <button
              type="button"
              class="file-row"
              style={{ paddingLeft: `${8 + 12 * row.depth}px` }}
              title={row.path}
              aria-label={severity ? `${row.path}, ${severity}` : row.path}
              aria-current={row.path === open}
              aria-expanded={row.isFolder ? isOpen(row.path) : undefined}
              onClick={() =>
                row.isFolder ? setToggled({ ...toggled, [`/${row.path}`]: !isOpen(row.path) }) : onOpen(row.path)
              }
            >
              <Icon name={row.isFolder ? "chevron" : "file"} />
              <span class="file-label">{row.label}</span>
              {severity && (
                <span class={`tone-${severity}`}>
                  <Icon name={severity} />
                </span>
              )}
            </button>
            {row.isFolder && onRename && onDelete && (
              <span class="folder-actions">
                <IconButton icon="pencil" label={`Rename ${row.path}`} onClick={() => onRename(row.path)} />
                <IconButton icon="trash" label={`Delete ${row.path}`} onClick={() => onDelete(row.path)} />
              </span>
            )}
          </li>
        );
      })}
      {rows.length > limit && (
        <li>
          <button type="button" class="file-row" onClick={() => setLimit(limit + pageSize)}>
            Show more
          </button>
        </li>
      )}
    </ul>
  );
}

/** The same array for as long as only the files' contents change, so that typing does not rebuild the tree. */
function useStableNames(files: readonly SourceFile[]): readonly string[] {
  const names = useRef<readonly string[]>([]);
  if (names.current.length !== files.length || files.some((file, at) => file.name !== names.current[at])) {
    names.current = files.map((file) => file.name);
  }
  return names.current;
}
