import type { JSX } from "preact";
import type { Object as Changed, Fate, Rollout } from "../../../engine/types/repo";
import { Paged } from "../../../ui/Paged";
import { SourceLink } from "../../../view/SourceLink";
import { Fields } from "./Fields";

type Look = readonly [words: string, tone: string];

const fates: Record<Fate, Look> = {
  pruned: ["is pruned", "error"],
  deleted: ["is deleted", "error"],
  recreated: ["is deleted and created again", "error"],
  refused: ["is refused", "error"],
  "at-risk": ["may be deleted", "warning"],
  waits: ["waits", "warning"],
  stays: ["stays", "plain"],
};

const rollouts: Record<Rollout, Look> = {
  "rolls-out": ["rolls out", "accent"],
  "no-restart": ["will not restart", "warning"],
  "next-run": ["changes at its next run", "accent"],
  refused: ["is refused", "error"],
};

function lookOf({ action, fate, rollout, holdsData }: Changed): Look {
  if (fate) {
    const [words, tone] = fates[fate];
    return [holdsData && tone === "error" && fate !== "refused" ? `${words}, with its data` : words, tone];
  }
  if (rollout) return rollouts[rollout];
  return action === "create"
    ? ["is created", "success"]
    : action === "delete"
      ? ["is no longer rendered", "warning"]
      : ["changes", "warning"];
}

/** The rest of an Application's chain: each object that differs, what the sync does about it, and why. */
export function ObjectChanges({ objects, cause }: { objects: readonly Changed[]; cause: string }): JSX.Element {
  return (
    <div class="change-objects">
      <Paged
        label="Objects"
        items={objects}
        render={(object) => <ObjectChange object={object.cause === cause ? { ...object, cause: undefined } : object} />}
      />
    </div>
  );
}

function ObjectChange({ object }: { object: Changed }): JSX.Element {
  const {
    kind,
    name,
    beforeName,
    afterName,
    reasons = [],
    fateReason,
    cause,
    position,
    fields = [],
    isNoise,
    action,
  } = object;
  const [words, tone] = lookOf(object);
  const isReplaced = !!beforeName && !!afterName && beforeName !== afterName;
  const why = [fateReason, ...reasons, isNoise && "only its version labels change"].filter(Boolean).join("; ");
  return (
    <>
      <p>
        {kind} <code>{afterName ?? beforeName ?? name}</code>{" "}
        {isReplaced ? (
          <span class="muted">
            replaces <code>{beforeName}</code>
          </span>
        ) : (
          <span class={`badge badge-${tone}`}>{words}</span>
        )}
      </p>
      {why && !isReplaced && <p class="muted small">{why}</p>}
      {cause && (
        <p class="muted small">
          Cause: <SourceLink at={position}>{cause}</SourceLink>
        </p>
      )}
      {action === "update" && !isNoise && <Fields fields={fields} />}
    </>
  );
}
