export interface TreeRow {
  path: string;
  label: string;
  depth: number;
  isFolder: boolean;
}

/** The rows of a file tree, folders first, less what is inside a closed folder. */
export function treeRows(names: readonly string[], isOpen: (folder: string) => boolean): TreeRow[] {
  const children = new Map<string, Map<string, boolean>>();
  for (const name of names) {
    let parent = "";
    const parts = name.split("/");
    parts.forEach((part, at) => {
      children.set(parent, (children.get(parent) ?? new Map<string, boolean>()).set(part, at < parts.length - 1));
      parent += `${part}/`;
    });
  }
  const below = (parent: string, depth: number): TreeRow[] =>
    [...(children.get(parent) ?? [])]
      .sort(([a, aIsFolder], [b, bIsFolder]) => Number(bIsFolder) - Number(aIsFolder) || (a < b ? -1 : 1))
      .flatMap(([label, isFolder]) => {
        const row = { path: parent + label, label, depth, isFolder };
        return isFolder && isOpen(row.path) ? [row, ...below(`${row.path}/`, depth + 1)] : [row];
      });
  return below("", 0);
}
