import type { Diagnostic, SourceFile } from "../../../engine/types/api";
import type { Comparison, DiffOptions } from "../../../engine/types/repo";
import { useInputs, useTool } from "../../../view/context";
import { type Query, useQuery } from "../../../view/query";
import { repositoryOptions } from "../../../workspace/repository";
import type { Options } from "../../../workspace/workspace";
import { isFolder } from "../settings/stored";

export function comparisonOptions(
  files: readonly SourceFile[],
  before: readonly SourceFile[],
  options: Options,
): DiffOptions {
  const noDir = !isFolder(files) && !isFolder(before);
  return { ...repositoryOptions(options), tool: "appset", noDir, before: { noDir } };
}

/** Compares the two sides. It waits while there is no earlier one. */
export function useComparison(): Query<Comparison> {
  const { files, before } = useInputs();
  const { options } = useTool();
  return useQuery("diff", before && comparisonOptions(files, before, options));
}

/** Anything else that a comparison says is said of the present files too. */
export function isAboutComparing({ before, severity, code }: Diagnostic): boolean {
  return before || severity === "error" || code === "earlier-side-empty";
}
