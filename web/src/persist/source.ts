import * as v from "valibot";
import { fileOf } from "../engine/bytes";
import type { SourceFile } from "../engine/types/api";
import { blankWorkspace, examplesOf, openExample } from "../workspace/examples";
import type { ToolId } from "../workspace/tools";
import { type Workspace, withFiles, withOptions, withView } from "../workspace/workspace";
import { jsonObject } from "./format";
import { readZip } from "./intake";
import { checkSize } from "./limits";

/** Reads one setting. The element's attributes and the page's query have the same ones. */
export type Settings = (name: string) => string | null;

/** Settings that are short for one of a tool's options. `dir` itself is taken, as an attribute of HTML. */
const optionSettings = { selector: "selector", overlay: "dir", lesson: "lesson" };

export function namesWorkspace(settings: Settings): boolean {
  return ["src", "example", "options", ...Object.keys(optionSettings)].some((name) => settings(name) !== null);
}

/** The workspace that settings describe, with `inline` files added. With no files at all, it is the first example. */
export async function workspaceFrom(
  tool: ToolId,
  settings: Settings,
  inline: readonly SourceFile[] = [],
): Promise<Workspace> {
  const files = withFiles(await fetchFiles(settings("src")?.split(/\s+/).filter(Boolean) ?? []), inline);
  const id = settings("example");
  const example = examplesOf(tool).find((each) => (id ? each.id === id : files.length === 0));
  if (id && !example) throw new Error(`There is no example "${id}".`);
  const base: Workspace = example ? await openExample(tool, example) : blankWorkspace(tool);
  const short = Object.entries(optionSettings).flatMap(([name, option]) =>
    settings(name) === null ? [] : [[option, settings(name)]],
  );
  const filled = { ...base, files: files.length > 0 ? withFiles(base.files, files) : base.files };
  const set = withOptions(filled, tool, { ...parseOptions(settings("options")), ...Object.fromEntries(short) });
  return withView(set, tool, { tab: settings("tab") ?? base.views[tool]?.tab });
}

function parseOptions(json: string | null): Record<string, unknown> {
  const options = v.safeParse(v.pipe(v.string(), v.parseJson(), jsonObject), json ?? "{}");
  if (options.success) return options.output;
  throw new Error('The options are not a JSON object, such as {"selector": "env=prod"}.');
}

/** Each file is named by its path below the folder that they all share. */
export async function fetchFiles(addresses: readonly string[]): Promise<SourceFile[]> {
  const urls = addresses.map((address) => new URL(address, document.baseURI));
  let folder = urls[0]?.pathname.replace(/[^/]*$/, "") ?? "";
  while (urls.some((url) => !url.pathname.startsWith(folder)) && folder !== "")
    folder = folder.replace(/[^/]*\/?$/, "");
  const fetched = urls.map(async (url) => {
    if (url.origin !== location.origin)
      throw new Error(`${url} is on another origin, and only this site's files are loaded.`);
    const response = await fetch(url, { mode: "same-origin" }).catch(() => undefined);
    if (!response?.ok)
      throw new Error(`${url.pathname} could not be loaded${response ? ` (HTTP ${response.status})` : ""}.`);
    checkSize(1, Number(response.headers.get("Content-Length")));
    const bytes = new Uint8Array(await response.arrayBuffer());
    const name = decodeURIComponent(url.pathname.slice(folder.length));
    return /\.zip$/i.test(name) ? (await readZip(name, bytes)).files : [fileOf(name, bytes)];
  });
  return (await Promise.all(fetched)).flat();
}
