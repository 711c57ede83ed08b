import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { Editor } from "../../../editor/Editor";
import type { Position } from "../../../engine/types/api";
import { useQuery } from "../../../shell/query";
import { Pane } from "../Pane";
import { outputName } from "./outputs";

interface Props {
  folder: string;
  /** The output that the ApplicationSets were read from, which `cursor` is a place in. */
  unmasked: string;
  cursor: Position | undefined;
}

/** What Kustomize made of a folder, with the values of Secrets masked. */
export function OutputTab({ folder, unmasked, cursor }: Props): JSX.Element {
  const query = useQuery("kustomize", { dir: folder });
  const masked = query.result?.yaml;
  const isShown = masked !== undefined;
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new build must not take the focus from the editor
  const place = useMemo(
    () => cursor && { ...cursor, line: maskedLine(cursor.line ?? 1, unmasked, masked ?? "") },
    [cursor, isShown],
  );
  return (
    <Pane query={query}>
      <h2>
        <code>{outputName(folder)}</code>
      </h2>
      {isShown && (
        <div class="code">
          <Editor name={outputName(folder)} text={masked} cursor={place} isYaml />
        </div>
      )}
    </Pane>
  );
}

/** Masking shortens a Secret with values of several lines, and so moves the documents after it. */
function maskedLine(line: number, unmasked: string, masked: string): number {
  const startsIn = (text: string): number[] => [
    0,
    ...text.split("\n").flatMap((each, at) => (each === "---" ? at + 1 : [])),
  ];
  const starts = startsIn(unmasked);
  const document = starts.findLastIndex((start) => start < line);
  return line - (starts[document] ?? 0) + (startsIn(masked)[document] ?? 0);
}
