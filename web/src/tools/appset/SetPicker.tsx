import type { JSX } from "preact";
import type { Set as ApplicationSet } from "../../engine/types/appset";
import { useScope } from "./scope";

interface Props {
  sets: readonly ApplicationSet[];
  chosen: string | undefined;
  /** Whether "All" is a choice. */
  orAll?: boolean;
}

/** Chooses an ApplicationSet, when the input has several. */
export function SetPicker({ sets, chosen, orAll }: Props): JSX.Element | null {
  const { result, focus, setFocus } = useScope();
  if (result.sets.length < 2 || sets.length === 0) return null;
  return (
    <label class="appset-picker">
      ApplicationSet
      <select
        class="input"
        value={chosen ?? ""}
        onChange={({ currentTarget }) => setFocus({ cluster: focus.cluster, set: currentTarget.value || undefined })}
      >
        {orAll && <option value="">All</option>}
        {sets.map(({ id, failed }) => (
          <option key={id} value={id}>
            {failed ? `${id} (fails)` : id}
          </option>
        ))}
      </select>
    </label>
  );
}
