import { Fragment, type JSX } from "preact";
import type { Change, Comparison } from "../../../engine/types/repo";
import { Icon, type IconName } from "../../../ui/Icon";
import { Paged } from "../../../ui/Paged";
import { SourceLink } from "../../../view/SourceLink";
import { count } from "../../../workspace/count";
import { Fields } from "./Fields";
import { ObjectChanges } from "./ObjectChanges";

interface Look {
  icon: IconName;
  tone: string;
  done: string;
  held: string;
}

const looks: Record<Change["action"], Look> = {
  create: { icon: "plus", tone: "success", done: "Created", held: "Not created" },
  update: { icon: "pencil", tone: "warning", done: "Changed", held: "Not changed" },
  delete: { icon: "trash", tone: "error", done: "Deleted", held: "Not deleted" },
  rename: { icon: "trash", tone: "error", done: "Renamed: deleted and created", held: "Renamed: the old one stays" },
  recreate: { icon: "trash", tone: "error", done: "Deleted and created again", held: "Not moved" },
};

/** Up to this many changes, each has a card. Past it, those that read the same share one. */
const apartUpTo = 4;
const namedUpTo = 8;

export function ChangeList({
  comparison,
  changes,
}: {
  comparison: Comparison;
  changes: readonly Change[];
}): JSX.Element | null {
  if (changes.length === 0) return null;
  const groups = new Map<Change | undefined, Change[]>();
  for (const change of changes) {
    const first = change.like === undefined || changes.length <= apartUpTo ? change : comparison.changes[change.like];
    if (!groups.get(first)?.push(change)) groups.set(first, [change]);
  }
  return (
    <Paged
      label="Changes"
      items={[...groups.values()]}
      render={([change, ...alike]) => change && <ChangeCard comparison={comparison} change={change} alike={alike} />}
    />
  );
}

function ChangeCard({
  comparison,
  change,
  alike,
}: {
  comparison: Comparison;
  change: Change;
  alike: readonly Change[];
}): JSX.Element {
  const { happens, atRisk, broken, refused, notCompared } = change;
  const look = looks[change.action];
  const objects = change.objects?.flatMap((index) => comparison.objects[index] ?? []) ?? [];
  const isOnlyUnknown = !!notCompared && change.action === "update" && !change.fields?.length;
  const [words, tone] =
    broken || refused
      ? [broken ? "No longer renders" : "Its sync fails", "error"]
      : isOnlyUnknown
        ? ["Not compared", "warning"]
        : atRisk
          ? ["May be deleted", "error"]
          : happens
            ? [look.done, look.tone]
            : [look.held, "plain"];
  const others = alike.slice(0, namedUpTo).map(({ name }) => name);
  const facts = [
    ["Error", broken ?? refused],
    [happens || atRisk ? "Note" : "Held", change.reason],
    ["Objects", notCompared && `not compared: ${notCompared}`],
    ["Sync", change.notes?.join("; ")],
    ["Safely", change.advice],
    ["Approved", change.approved],
    [
      "Likewise",
      others.join(", ") + (alike.length > namedUpTo ? ` and ${count(alike.length - namedUpTo, "other")}` : ""),
    ],
  ];
  return (
    <div class={`card change change-${tone}`}>
      <div class="change-head">
        <span class={`badge badge-${tone}`}>
          <Icon name={happens ? look.icon : "minus"} /> {words}
        </span>
        <strong class="mono">
          {change.name}
          {change.newName && ` → ${change.newName}`}
        </strong>
        {alike.length > 0 && <strong>and {count(alike.length, "other")}</strong>}
        <span class="muted small">
          {change.isByHand ? "applied by hand" : `${change.set ? `from ${change.set}, ` : ""}on ${change.cluster}`}
        </span>
      </div>
      <dl class="change-facts">
        <dt>Cause</dt>
        <dd>
          <SourceLink at={change.position}>{change.cause}</SourceLink>
        </dd>
        {change.resources && (
          <>
            <dt>Resources</dt>
            <dd>
              <strong class={change.resources === "deleted" ? "tone-error" : undefined}>{change.resources}</strong>,
              since {change.resourcesReason}
            </dd>
          </>
        )}
        {facts.map(
          ([name, text]) =>
            text && (
              <Fragment key={name}>
                <dt>{name}</dt>
                <dd>{text}</dd>
              </Fragment>
            ),
        )}
      </dl>
      <Fields fields={change.fields ?? []} />
      {objects.length > 0 && <ObjectChanges objects={objects} cause={change.cause} />}
    </div>
  );
}
