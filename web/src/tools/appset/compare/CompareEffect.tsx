import type { JSX } from "preact";
import { useTool } from "../../../view/context";
import { count } from "../../../workspace/count";
import { ChangeList } from "./ChangeList";
import { useComparison } from "./comparison";
import { Tally } from "./Tally";

const shown = 2;

/** The first few changes, to show beside the place where they were caused. It is empty unless Compare is on. */
export function CompareEffect(): JSX.Element | null {
  const { before, setTab } = useTool();
  const { result, pending } = useComparison();
  if (!before) return null;
  return (
    <section class="stack" aria-label="Effect of your changes" aria-busy={pending}>
      {result && (
        <>
          <div class="row">
            <h2>Effect of your changes</h2>
            <Tally comparison={result} />
          </div>
          <ChangeList comparison={result} changes={result.changes.slice(0, shown)} />
          {result.total > shown && (
            <p>
              <button type="button" class="button button-small" onClick={() => setTab("compare")}>
                See all {count(result.total, "change")}
              </button>
            </p>
          )}
        </>
      )}
    </section>
  );
}
