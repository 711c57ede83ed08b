import type { JSX } from "preact";
import type { Step } from "../../../engine/types/appset";
import { Callout } from "../../../ui/Callout";
import { SourceLink } from "../../../view/SourceLink";
import { count } from "../../../workspace/count";
import { SetPicker } from "../SetPicker";
import { useFocusedSet, useScope } from "../scope";

/** The steps of a RollingSync, in order, with the Applications that fall in each. */
export function RolloutTab(): JSX.Element {
  const sets = useScope().result.sets.filter(({ steps }) => steps?.length);
  const { set } = useFocusedSet(sets);
  return (
    <>
      <div class="appset-tools">
        <SetPicker sets={sets} chosen={set?.id} />
      </div>
      <ol class="appset-steps" aria-label="RollingSync steps">
        {set?.steps?.map((step, index) => (
          <StepItem key={index} step={step} number={index + 1} />
        ))}
      </ol>
      {!!set?.unstepped && (
        <Callout severity="warning">
          No step takes {count(set.unstepped, "Application")}, which the rollout would never sync.
        </Callout>
      )}
      <p class="small muted">
        A step tests the labels of the Application, not of its cluster. The controller needs{" "}
        <code>--enable-progressive-syncs</code>.
      </p>
    </>
  );
}

function StepItem({ step, number }: { step: Step; number: number }): JSX.Element {
  const { selector, position, applications, maxUpdate, names } = step;
  const pace =
    maxUpdate >= applications ? "all at once" : maxUpdate === 0 ? "each synced by hand" : `${maxUpdate} at a time`;
  return (
    <li class="card stack">
      <div class="appset-detail-head">
        <h2>
          <span class="badge badge-accent">Step {number}</span>{" "}
          <SourceLink at={position}>{selector ? <code>{selector}</code> : "every Application"}</SourceLink>
        </h2>
        <span class="muted">
          {count(applications, "Application")}
          {applications > 0 && `, ${pace}`}
        </span>
      </div>
      {names.length > 0 && (
        <p class="row">
          {names.map((name, at) => (
            <span key={at} class="chip">
              {name}
            </span>
          ))}
          {applications > names.length && <span class="small muted">and {applications - names.length} more</span>}
        </p>
      )}
    </li>
  );
}
