import type { ResultOf } from "../engine/operations";
import type { Session } from "../engine/session";
import type { SourceFile } from "../engine/types/api";
import { catalog, type ToolId } from "../shell/catalog";
import { sameFiles, type Workspace, withFiles } from "../shell/workspace";

export interface Redacted extends Pick<ResultOf<"redact">, "omissions" | "suffixesDiffer"> {
  workspace: Workspace;
}

/**
 * Has the engine take the credentials out of a workspace, and throws if it cannot. A file that is still as it was in
 * `published`, a bundled example or a docs page, has nothing to hide and is kept whole.
 */
export async function redact(
  session: Session,
  tool: ToolId,
  workspace: Workspace,
  published?: Workspace,
): Promise<Redacted> {
  if (published && sameFiles(workspace, published)) return { workspace, omissions: [], suffixesDiffer: false };
  const { result, diagnostics } = await session.run("redact", {}, workspace, { module: catalog[tool].module });
  if (!result) throw new Error(diagnostics[0]?.message);
  const publicTexts = new Set([...(published?.files ?? []), ...(published?.before ?? [])].map((file) => file.text));
  const isPrivate = (side: readonly SourceFile[], name: string): boolean => {
    const text = side.find((file) => file.name === name)?.text;
    return text === undefined || !publicTexts.has(text);
  };
  const cleaned = (side: readonly SourceFile[], changed: readonly SourceFile[]): SourceFile[] =>
    withFiles(
      side,
      changed.filter((file) => isPrivate(side, file.name)),
    );
  const { files, before } = workspace;
  return {
    workspace: { ...workspace, files: cleaned(files, result.files), before: before && cleaned(before, result.before) },
    omissions: result.omissions.filter((each) => isPrivate((each.before && before) || files, each.file ?? "")),
    suffixesDiffer: result.suffixesDiffer,
  };
}
