import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { FieldChange } from "../../../engine/types/repo";
import { DiffView } from "../../../ui/DiffView";
import { count } from "../../../workspace/count";

const atFirst = 12;

export function Fields({ fields }: { fields: readonly FieldChange[] }): JSX.Element | null {
  const [showsAll, setShowsAll] = useState(false);
  if (fields.length === 0) return null;
  const shown = showsAll ? fields : fields.slice(0, atFirst);
  return (
    <ul class="change-fields" aria-label="Fields">
      {shown.map((field) => (
        <li key={field.path + field.ignored}>
          <code>{field.path}</code>
          {field.ignored && <span class="badge">not applied: {field.ignored}</span>}
          <DiffView {...field} />
        </li>
      ))}
      {shown.length < fields.length && (
        <li>
          <button type="button" class="button button-small" onClick={() => setShowsAll(true)}>
            Show {count(fields.length - shown.length, "more field")}
          </button>
        </li>
      )}
    </ul>
  );
}
