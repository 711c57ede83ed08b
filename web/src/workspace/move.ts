import { isWithin } from "./paths";
import { optionsOf, type Side, succeeding, type Workspace, withOptions } from "./workspace";

/** Moves a file or a folder. The settings that name it follow. */
export function withMove(workspace: Workspace, side: Side, from: string, to: string): Workspace {
  const move = (path: string): string => (isWithin(path, from) ? to + path.slice(from.length) : path);
  const files = workspace[side]?.map((file) =>
    isWithin(file.name, from) ? succeeding(file, { ...file, name: move(file.name) }) : file,
  );
  const moved = { ...workspace, [side]: files };
  return side === "files" ? withMovedSettings(moved, move) : moved;
}

function withMovedSettings(workspace: Workspace, move: (path: string) => string): Workspace {
  const paths = (value: unknown): unknown => {
    if (typeof value === "string") return move(value);
    if (Array.isArray(value)) return value.map(paths);
    if (typeof value !== "object" || value === null) return value;
    return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, key === "url" ? each : paths(each)]));
  };
  const script = (value: unknown): unknown =>
    typeof value === "string"
      ? value.replace(/(?<=\s(?:-[fk]|--filename|--kustomize)[= ](?:\.\/)?)(?!\.\/)\S+/g, move)
      : value;
  const settings = [
    ["appset", "kustomize", paths],
    ["appset", "repositories", paths],
    ["kustomize", "dir", paths],
    ["kustomize", "rendered", paths],
    ["lab", "script", script],
  ] as const;
  return settings.reduce((last, [tool, name, follow]) => {
    const value = optionsOf(last, tool)[name];
    return value === undefined ? last : withOptions(last, tool, { [name]: follow(value) });
  }, workspace);
}
