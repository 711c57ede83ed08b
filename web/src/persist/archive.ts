import * as v from "valibot";
import type { SourceFile } from "../engine/types/api";
import { fileNamed, optionsOf, type Side, sides, withFiles } from "../workspace/workspace";
import { fromStored, type Saved, toStored } from "./format";

/** The workspace, with only the names and roles of its files. No command reads a file of this name. */
const description = ".genscope/workspace";

const folderOf = (side: Side, isComparison: boolean): string =>
  isComparison ? { files: "after/", before: "before/" }[side] : "";

/** A workspace as the files of a zip, which the command line reads as a folder. */
export function toArchive(saved: Saved): SourceFile[] {
  const { workspace } = saved;
  const { script } = optionsOf(workspace, "lab");
  const steps = typeof script === "string" ? [{ name: "steps.sh", text: `${script.trimEnd()}\n` }] : [];
  const files = sides.flatMap((side) =>
    withFiles(side === "files" ? steps : [], workspace[side] ?? []).map((file) => ({
      ...file,
      name: folderOf(side, !!workspace.before) + file.name,
    })),
  );
  const [names, before] = sides.map((side) => workspace[side]?.map(({ name, role }) => ({ name, role })));
  const text = JSON.stringify({ ...toStored(saved), files: names, before }, null, 2);
  return withFiles(files, [{ name: description, text }]);
}

/** The workspace that a zip or folder was saved from, if it was. Files that have been added since are in it too. */
export function fromArchive(files: readonly SourceFile[]): Saved | undefined {
  const text = fileNamed(files, description)?.text;
  const tops = new Set(files.map(({ name }) => name.split("/")[0]));
  const isBareComparison = tops.size === 2 && tops.has("before") && tops.has("after");
  if (text === undefined && !isBareComparison) return undefined;
  const saved: Saved = text
    ? fromStored(v.parse(v.pipe(v.string(), v.parseJson(undefined, `Its ${description} is damaged.`)), text))
    : { workspace: { files: [], before: [], tool: "appset", views: { appset: { options: {}, tab: "compare" } } } };
  const { workspace } = saved;
  const hasSteps = typeof optionsOf(workspace, "lab").script === "string";
  const [present = [], before] = sides.map((side) => {
    const folder = folderOf(side, !!workspace.before);
    const below = files.filter(({ name }) => name.startsWith(folder) && name !== description);
    const held = new Map(below.map((file) => [file.name.slice(folder.length), file]));
    const listed = workspace[side]?.flatMap(({ name, role }) => {
      const { text, base64 } = held.get(name) ?? {};
      return held.delete(name) ? { name, ...(base64 ? { base64 } : { text }), ...(role && { role }) } : [];
    });
    if (hasSteps) held.delete("steps.sh");
    return listed && [...listed, ...[...held].map(([name, file]) => ({ ...file, name }))];
  });
  return { ...saved, workspace: { ...workspace, files: present, before } };
}
