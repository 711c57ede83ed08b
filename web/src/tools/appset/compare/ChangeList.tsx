import type { JSX } from "preact";
import type { Change, FieldChange } from "../../../engine/types/appset";
import { Icon, type IconName } from "../../../ui/Icon";
import { SourceLink } from "../../../view/SourceLink";
import { count } from "../../../workspace/count";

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

const fieldsShown = 30;

export function ChangeList({ changes }: { changes: readonly Change[] }): JSX.Element | null {
  if (changes.length === 0) return null;
  return (
    <ul class="changes" aria-label="Changes">
      {changes.map((change, at) => (
        <ChangeCard key={at} change={change} />
      ))}
    </ul>
  );
}

function ChangeCard({ change }: { change: Change }): JSX.Element {
  const look = looks[change.action];
  const tone = change.happens ? look.tone : "plain";
  const fields = change.fields ?? [];
  return (
    <li class={`card change change-${tone}`}>
      <div class="change-head">
        <span class={`badge badge-${tone}`}>
          <Icon name={change.happens ? look.icon : "minus"} /> {change.happens ? look.done : look.held}
        </span>
        <strong class="mono">
          {change.name}
          {change.newName && ` → ${change.newName}`}
        </strong>
        <span class="muted small">
          {change.set && `from ${change.set}, `}on {change.cluster}
        </span>
      </div>
      <dl class="change-facts">
        <dt>Cause</dt>
        <dd>
          <SourceLink at={change.position}>{change.cause}</SourceLink>
        </dd>
        {change.reason && (
          <>
            <dt>{change.happens ? "Note" : "Held"}</dt>
            <dd>{change.reason}</dd>
          </>
        )}
        {change.resources && (
          <>
            <dt>Resources</dt>
            <dd>
              <strong class={change.resources === "deleted" ? "tone-error" : undefined}>{change.resources}</strong>,
              since {change.resourcesReason}
            </dd>
          </>
        )}
      </dl>
      {fields.length > 0 && (
        <ul class="change-fields" aria-label="Fields">
          {fields.slice(0, fieldsShown).map((field) => (
            <Field key={field.path + field.ignored} field={field} />
          ))}
          {fields.length > fieldsShown && <li class="muted">and {count(fields.length - fieldsShown, "more field")}</li>}
        </ul>
      )}
    </li>
  );
}

function Field({ field }: { field: FieldChange }): JSX.Element {
  return (
    <li>
      <code>{field.path}</code>
      {field.ignored && <span class="badge">not applied: {field.ignored}</span>}
      {field.before !== undefined && <del>{valueText(field.before)}</del>}
      {field.after !== undefined && <ins>{valueText(field.after)}</ins>}
    </li>
  );
}

function valueText(value: unknown): string {
  return typeof value === "string" && value !== "" ? value.trimEnd() : JSON.stringify(value);
}
