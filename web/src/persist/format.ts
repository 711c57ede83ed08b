import * as v from "valibot";
import type { SecretUse } from "../engine/types/redact";
import { toolIds } from "../workspace/tools";
import type { Workspace } from "../workspace/workspace";

/** A workspace as a link, a zip or the browser's storage holds it. docs/sharing.md describes the format. */
export interface Saved {
  workspace: Workspace;
  /** Credentials were left out. */
  redacted?: boolean | undefined;
  /** The bundled example that it began as: TOOL/ID. */
  example?: string | undefined;
  /** The files that stay a Secret's source, whatever names them now. */
  secretFiles?: Readonly<Record<string, SecretUse>> | undefined;
}

/** To change the format, add a version with fixtures in tests/fixtures, and a step in `upgrade`. */
export const formatVersion = 2;

export const newerRelease = "It was made by a newer release of genscope. Reload the page to get that release.";
const noWorkspace = "It does not hold a workspace.";
const damagedFile = "One of its files is damaged.";

const maybe = <Schema extends v.GenericSchema>(schema: Schema) => v.fallback(v.optional(schema), undefined);

/** A JSON object, which an array is not. */
export const jsonObject = v.pipe(
  v.custom<unknown>((value) => !Array.isArray(value)),
  v.record(v.string(), v.unknown()),
);

const isBase64 = (text: string): boolean => text.length % 4 === 0 && /^[A-Za-z0-9+/]*={0,2}$/.test(text);

const file = v.pipe(
  v.object(
    {
      name: v.string("One of its files has no name."),
      text: maybe(v.string()),
      base64: v.optional(v.pipe(v.string(damagedFile), v.check(isBase64, damagedFile))),
      role: maybe(v.picklist(["found", "asset"])),
    },
    "One of its files has no name.",
  ),
  v.transform(({ name, text = "", base64, role }) => ({
    name,
    ...(base64 ? { base64 } : { text }),
    ...(role && { role }),
  })),
);
const files = v.array(file, "Its list of files is damaged.");
const tool = v.picklist(toolIds, "It names no tool that this release has.");
const view = v.object({ options: v.fallback(jsonObject, {}), tab: maybe(v.string()) });
const secretUse = v.picklist(["patch", "cluster-env", "env", "content"] satisfies SecretUse[]);

const current = v.object(
  {
    tool,
    files,
    before: v.optional(files),
    views: v.fallback(v.record(tool, view), {}),
    redacted: maybe(v.boolean()),
    example: maybe(v.string()),
    secretFiles: maybe(v.record(v.string(), secretUse)),
  },
  noWorkspace,
);

/** Format 1 had one tool, and kept a student's finished lessons among its options. */
function upgrade(stored: Record<string, unknown>): Record<string, unknown> {
  if (stored.version !== 1) return stored;
  const { options, tab, example, ...rest } = stored;
  const { finished: _, ...kept } = v.parse(v.fallback(jsonObject, {}), options);
  return {
    ...rest,
    views: { [String(rest.tool)]: { options: kept, tab } },
    example: example && `${rest.tool}/${example}`,
  };
}

export function fromStored(stored: unknown): Saved {
  if (!v.is(v.looseObject({ version: v.number() }), stored)) throw new Error(noWorkspace);
  if (stored.version > formatVersion) throw new Error(newerRelease);
  const { redacted, example, secretFiles, ...workspace } = v.parse(current, upgrade(stored));
  return { workspace, redacted, example, secretFiles };
}

export function toStored({ workspace, redacted, example, secretFiles }: Saved): Record<string, unknown> {
  const { tool, files, before, views } = workspace;
  const marked = secretFiles && Object.keys(secretFiles).length > 0 ? secretFiles : undefined;
  return { version: formatVersion, tool, files, before, views, redacted, example, secretFiles: marked };
}
