import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { Session } from "../../../engine/session";
import type { Diagnostic, SourceFile } from "../../../engine/types/api";
import type { Query } from "../../../shell/query";

/** The name under which a folder's output joins the files. */
export const outputName = (folder: string): string => `kustomize build ${folder}`;

/**
 * Builds folders in the Kustomize worker. The result is the files with each output added, as of the last time that
 * all of them built. Secrets are not masked, since Argo CD reads clusters from them.
 */
export function useOutputs(
  files: readonly SourceFile[] | undefined,
  folders: readonly string[],
): Query<readonly SourceFile[]> {
  const session = useMemo(() => new Session(), []);
  useEffect(() => () => session.close(), [session]);
  const key = JSON.stringify(folders);
  const [built, setBuilt] = useState<Built>({ diagnostics: [], stale: false });

  // biome-ignore lint/correctness/useExhaustiveDependencies: key stands for folders, by value
  useLayoutEffect(() => {
    if (!files) return;
    const superseded = new AbortController();
    const { signal } = superseded;
    const builds = folders.map((dir) => session.run("kustomize", { dir, showSecrets: true }, { files }, { signal }));
    void Promise.all(builds).then((responses) => {
      if (signal.aborted) return;
      const outputs = folders.map((folder, at) => ({ name: outputName(folder), text: responses[at]?.result?.yaml }));
      const diagnostics = responses.flatMap((response) => response.diagnostics);
      const failed = outputs.some(({ text }) => text === undefined);
      setBuilt((last) => {
        const kept = last.key === key ? last.result : undefined;
        return { files, key, diagnostics, stale: failed && !!kept, result: failed ? kept : [...files, ...outputs] };
      });
    });
    return () => superseded.abort();
  }, [session, files, key]);

  const result = files && built.key === key ? built.result : undefined;
  const pending = !!files && (built.files !== files || built.key !== key);
  return { result, diagnostics: built.diagnostics, stale: built.stale, pending };
}

interface Built {
  files?: readonly SourceFile[];
  key?: string;
  result?: readonly SourceFile[] | undefined;
  diagnostics: readonly Diagnostic[];
  stale: boolean;
}
