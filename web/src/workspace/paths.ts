import type { SourceFile } from "../engine/types/api";

/** A relative path with forward slashes, which cannot leave its root. */
export function cleanPath(path: string): string {
  return path
    .split(/[/\\]/)
    .filter((part) => part !== "" && part !== "." && part !== "..")
    .join("/");
}

export function isWithin(name: string, path: string): boolean {
  return name === path || name.startsWith(`${path}/`);
}

/** Why a path cannot be given to a new or renamed file or folder, if it cannot. */
export function pathProblem(path: string, others: readonly SourceFile[]): string | undefined {
  if (path === "") return "Give a name, such as base/kustomization.yaml.";
  const clash = others.find((file) => isWithin(file.name, path) || isWithin(path, file.name));
  return clash && `${clash.name} already exists.`;
}

/** The name, or name-2.yaml and so on if a file or a folder has it. */
export function freeName(name: string, others: readonly SourceFile[]): string {
  let free = name;
  for (let number = 2; others.some((file) => isWithin(file.name, free)); number++)
    free = name.replace(/(\.\w+)?$/, `-${number}$1`);
  return free;
}
