import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { hasPlaceholders } from "../../../persist/judge";
import { Callout } from "../../../ui/Callout";
import { Empty } from "../../../ui/Empty";
import { Finder, findAll, isFinding, worthFinding } from "../../../ui/Finder";
import { useTool } from "../../../view/context";
import { SourceLink } from "../../../view/SourceLink";
import { ChangeList } from "./ChangeList";
import { useComparison } from "./comparison";
import { Fields } from "./Fields";
import { Tally } from "./Tally";

/** What Argo CD would create, change and delete, were the earlier files replaced by the present ones. */
export function CompareView(): JSX.Element {
  const { before, store } = useTool();
  if (before) return <Comparison />;
  return (
    <Empty title="What would a change delete?">
      <p>See what your edits since the files were opened do. Or drop another version of the folder or zip.</p>
      <button type="button" class="button" onClick={() => store.compareWithOpened()}>
        Start comparing
      </button>
    </Empty>
  );
}

function Comparison(): JSX.Element {
  const [find, setFind] = useState(findAll);
  const { result, stale, pending } = useComparison();
  const isPartial = hasPlaceholders(useTool());
  if (!result) {
    return (
      <div aria-busy={pending}>
        {pending ? (
          <Empty title="Comparing…" />
        ) : (
          <Empty title="Nothing can be compared">Problems says what stands in the way.</Empty>
        )}
      </div>
    );
  }
  const { changes, failed, gaps, settingsChanges, objects } = result;
  const wanted = find.search.trim().toLowerCase();
  const found = changes.filter(({ name, newName, cluster }) =>
    `${name} ${newName ?? ""} ${cluster}`.toLowerCase().includes(wanted),
  );
  return (
    <div class={stale ? "stack stale" : "stack"} aria-busy={pending}>
      <Tally comparison={result} />
      {failed.length > 0 && (
        <Callout severity="error">
          Argo CD would create, change and delete nothing for <code>{failed.join(", ")}</code> until the error is fixed.
        </Callout>
      )}
      {gaps.map(({ name, reason, isRemoved, position }, at) => (
        <Callout key={at} severity={isRemoved ? "error" : "warning"}>
          <SourceLink at={position}>{name}</SourceLink>{" "}
          {isRemoved ? "is removed, and its Applications are not known" : "is not compared"}: {reason}
        </Callout>
      ))}
      {isPartial && objects.length > 0 && (
        <Callout severity="warning">
          REDACTED stands in for values that were left out. A suffix or a rollout that depends on one may differ from
          the real one.
        </Callout>
      )}
      {settingsChanges.length > 0 && (
        <div class="card change">
          <h2>The settings file changes</h2>
          <Fields fields={settingsChanges} />
        </div>
      )}
      {changes.length + failed.length + gaps.length === 0 && (
        <Empty title="No Application changes">
          <p>Edit a label, a name or a selector, and the effect shows here.</p>
        </Empty>
      )}
      {(changes.length > worthFinding || isFinding(find)) && (
        <Finder noun="changes" find={find} onFind={setFind} found={found.length} />
      )}
      <ChangeList comparison={result} changes={found} />
    </div>
  );
}
