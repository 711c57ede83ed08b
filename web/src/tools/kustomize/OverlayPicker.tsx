import type { JSX } from "preact";
import type { Overlay } from "../../engine/types/kustomize";

const groups = { overlay: "Overlays", base: "Bases", component: "Components" };

export function folderName(dir: string): string {
  return dir === "." ? "(top folder)" : dir;
}

interface Props {
  overlays: readonly Overlay[];
  dir: string;
  onChoose(dir: string): void;
}

export function OverlayPicker({ overlays, dir, onChoose }: Props): JSX.Element {
  return (
    <label class="kustomize-picker">
      <span class="muted">Build</span>
      <select class="input mono" value={dir} onChange={({ currentTarget }) => onChoose(currentTarget.value)}>
        {!overlays.some((overlay) => overlay.dir === dir) && <option value={dir}>{folderName(dir)}</option>}
        {Object.entries(groups).map(([role, label]) => {
          const members = overlays.filter((overlay) => overlay.role === role);
          return (
            members.length > 0 && (
              <optgroup key={role} label={label}>
                {members.map((overlay) => (
                  <option key={overlay.dir} value={overlay.dir}>
                    {folderName(overlay.dir)}
                  </option>
                ))}
              </optgroup>
            )
          );
        })}
      </select>
    </label>
  );
}
