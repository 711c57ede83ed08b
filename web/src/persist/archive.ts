import * as v from "valibot";
import type { SourceFile } from "../engine/types/api";
import { repositoryOptions } from "../workspace/repository";
import { fileNamed, optionsOf, type Side, sides, type Workspace, withFiles } from "../workspace/workspace";
import { fromStored, type Saved, toStored } from "./format";

/** The workspace, with only the names and roles of its files. No command reads a file of this name. */
const description = ".genscope/workspace";

const folderOf = (side: Side, isComparison: boolean): string =>
  isComparison ? { files: "after/", before: "before/" }[side] : "";

/** The settings, as files that the command line reads with no flag. A file of the user's own with that name goes first. */
function forCommandLine(workspace: Workspace): SourceFile[] {
  const { script } = optionsOf(workspace, "lab");
  const { charts, ...stated } = repositoryOptions(optionsOf(workspace, "appset"));
  const hasChart = workspace.files.some(({ name }) => /^[^/]*(\.tgz|-v?\d[^/]*\/Chart\.yaml)$/.test(name));
  const settings = Object.entries({ ...stated, charts: hasChart ? charts : undefined })
    .filter(([, value]) => value !== undefined && (typeof value !== "object" || Object.keys(value).length > 0))
    .map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`);
  return [
    ...(typeof script === "string" ? [{ name: "steps.sh", text: `${script.trimEnd()}\n` }] : []),
    ...(settings.length > 0 ? [{ name: ".genscope.yaml", text: settings.join("") }] : []),
  ];
}

/** A workspace as the files of a zip, which the command line reads as a folder. */
export function toArchive(saved: Saved): SourceFile[] {
  const { workspace } = saved;
  const files = sides.flatMap((side) =>
    withFiles(forCommandLine(workspace), workspace[side] ?? []).map((file) => ({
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
  const [present = [], before] = sides.map((side) => {
    const folder = folderOf(side, !!workspace.before);
    const below = files.filter(({ name }) => name.startsWith(folder) && name !== description);
    const held = new Map(below.map((file) => [file.name.slice(folder.length), file]));
    const listed = workspace[side]?.flatMap(({ name, role }) => {
      const { text, base64 } = held.get(name) ?? {};
      return held.delete(name) ? { name, ...(base64 ? { base64 } : { text }), ...(role && { role }) } : [];
    });
    for (const { name } of forCommandLine(workspace)) held.delete(name);
    return listed && [...listed, ...[...held].map(([name, file]) => ({ ...file, name }))];
  });
  return { ...saved, workspace: { ...workspace, files: present, before } };
}
