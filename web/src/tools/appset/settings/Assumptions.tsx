import type { JSX } from "preact";
import type { Setting } from "../../../engine/types/appset";
import { useTool } from "../../../view/context";
import { useScope } from "../scope";

const wordings: Record<string, (value: string) => string> = {
  namespace: (value) => `namespace ${value}`,
  policy: (value) => `policy ${value}`,
  policyOverride: (value) => `policy override ${value === "true" ? "on" : "off"}`,
  newGitFileGlobbing: (value) => `${value === "true" ? "new" : "old"} git file globbing`,
};

const worded = ({ name, value }: Setting): string => wordings[name]?.(value) ?? `${name} ${value}`;

/** The settings of Argo CD that this result rests on, and that nobody stated. */
export function Assumptions(): JSX.Element | null {
  const { setTab } = useTool();
  const assumed = useScope().result.settings.filter((setting) => setting.assumed);
  if (assumed.length === 0) return null;
  return (
    <p class="small muted">
      Assumed of Argo CD: {assumed.map(worded).join(", ")}.{" "}
      <button type="button" class="source-link" onClick={() => setTab("settings")}>
        Change the settings
      </button>
    </p>
  );
}
