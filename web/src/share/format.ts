import type { SourceFile } from "../engine/types/api";
import { isToolId, type ToolId } from "../shell/catalog";
import type { Workspace } from "../shell/workspace";

/** A workspace as a link or the browser's storage holds it. docs/sharing.md describes the format. */
export interface Saved {
  tool: ToolId;
  workspace: Workspace;
  /** Credentials were left out. */
  redacted: boolean;
  /** The bundled example that it began as. */
  example?: string | undefined;
}

/** To change the format, add a version with a fixture in tests/fixtures, and keep reading the older ones. */
export const formatVersion = 1;

export const newerRelease = "It was made by a newer release of genscope. Reload the page to get that release.";

export function toStored({ tool, workspace, redacted, example }: Saved): Record<string, unknown> {
  const { files, before, options, tab } = workspace;
  return { version: formatVersion, tool, files, before, options, tab, redacted, example };
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

const textOrNothing = (value: unknown): string | undefined => (typeof value === "string" ? value : undefined);

export function fromStored(stored: unknown): Saved {
  if (!isRecord(stored) || typeof stored.version !== "number") throw new Error("It does not hold a workspace.");
  if (stored.version > formatVersion) throw new Error(newerRelease);
  if (!isToolId(stored.tool)) throw new Error("It names no tool that this release has.");
  const workspace: Workspace = {
    files: filesFrom(stored.files),
    before: stored.before === undefined ? undefined : filesFrom(stored.before),
    options: isRecord(stored.options) ? stored.options : {},
    tab: textOrNothing(stored.tab),
  };
  return { tool: stored.tool, workspace, redacted: stored.redacted === true, example: textOrNothing(stored.example) };
}

function filesFrom(stored: unknown): SourceFile[] {
  if (!Array.isArray(stored)) throw new Error("Its list of files is damaged.");
  return stored.map((file: unknown): SourceFile => {
    if (!isRecord(file) || typeof file.name !== "string") throw new Error("One of its files has no name.");
    const base64 = textOrNothing(file.base64);
    if (base64 && (base64.length % 4 !== 0 || !/^[A-Za-z0-9+/]*={0,2}$/.test(base64))) {
      throw new Error("One of its files is damaged.");
    }
    const content = base64 ? { base64 } : { text: textOrNothing(file.text) ?? "" };
    return {
      name: file.name,
      ...content,
      ...((file.role === "found" || file.role === "asset") && { role: file.role }),
    };
  });
}
