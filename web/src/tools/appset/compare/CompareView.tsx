import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Callout } from "../../../ui/Callout";
import { Empty } from "../../../ui/Empty";
import { useTool } from "../../../view/context";
import { count } from "../../../workspace/count";
import type { Settings } from "../settings/stored";
import { ChangeList } from "./ChangeList";
import { pageSize, useComparison } from "./comparison";
import { Tally } from "./Tally";

/** What Argo CD would create, change and delete, were the earlier files replaced by the present ones. */
export function CompareView({ settings }: { settings: Settings }): JSX.Element {
  const { before, store } = useTool();
  if (before) return <Comparison settings={settings} />;
  return (
    <Empty title="What would a change delete?">
      <p>See what your edits since the files were opened do. Or drop another version of the folder or zip.</p>
      <button type="button" class="button" onClick={() => store.compareWithOpened()}>
        Start comparing
      </button>
    </Empty>
  );
}

function Comparison({ settings }: { settings: Settings }): JSX.Element {
  const [offset, setOffset] = useState(0);
  const { result, diagnostics, stale, pending } = useComparison(settings, offset);
  if (!result && diagnostics.length === 0) return <div aria-busy="true" />;
  if (!result) return <Empty title="Nothing can be compared">Problems says what stands in the way.</Empty>;
  if (offset > 0 && offset >= result.total) setOffset(0);
  return (
    <div class={stale ? "stack stale" : "stack"} aria-busy={pending}>
      <Tally comparison={result} />
      {result.failed.length > 0 && (
        <Callout severity="error">
          Argo CD would create, change and delete nothing for <code>{result.failed.join(", ")}</code> until the error is
          fixed.
        </Callout>
      )}
      {result.unknown.length > 0 && (
        <Callout severity="warning">
          Not compared, for want of a repository or a fixture: <code>{result.unknown.join(", ")}</code>
        </Callout>
      )}
      {result.total + result.failed.length + result.unknown.length === 0 && (
        <Empty title="No Application changes">
          <p>Edit a label, a name or a selector, and the effect shows here.</p>
        </Empty>
      )}
      <ChangeList changes={result.changes} />
      {result.total > pageSize && <Pager total={result.total} offset={offset} onMove={setOffset} />}
    </div>
  );
}

interface PagerProps {
  total: number;
  offset: number;
  onMove(offset: number): void;
}

function Pager({ total, offset, onMove }: PagerProps): JSX.Element {
  const end = Math.min(total, offset + pageSize);
  return (
    <nav class="row" aria-label="Pages of changes">
      <button type="button" class="button" disabled={offset === 0} onClick={() => onMove(offset - pageSize)}>
        Previous
      </button>
      <button type="button" class="button" disabled={end === total} onClick={() => onMove(end)}>
        Next
      </button>
      <span class="muted small">
        {offset + 1}–{end} of {count(total, "change")}
      </span>
    </nav>
  );
}
