import type { JSX } from "preact";
import type { Setting } from "../../../engine/types/appset";
import { useTool } from "../../../view/context";
import type { Settings } from "./stored";

interface Choice {
  name: "policy" | "policyOverride" | "newGitFileGlobbing";
  label: string;
  values: [value: string | boolean, wording: string][];
}

const choices: Choice[] = [
  {
    name: "policy",
    label: "The controller's --policy",
    values: ["sync", "create-only", "create-update", "create-delete"].map((policy) => [policy, policy]),
  },
  {
    name: "policyOverride",
    label: "An ApplicationSet may override the policy",
    values: [
      [true, "yes"],
      [false, "no"],
    ],
  },
  {
    name: "newGitFileGlobbing",
    label: "Git file globbing",
    values: [
      [false, "old: * crosses folders"],
      [true, "new: only ** crosses folders"],
    ],
  },
];

/** Argo CD's own settings. One that is left empty shows what was assumed in its place. */
export function ControllerSettings({ settings, used }: { settings: Settings; used: readonly Setting[] }): JSX.Element {
  const { setOptions } = useTool();
  const assumed = (name: string, values: Choice["values"] = []): string => {
    const value = used.find((setting) => setting.name === name && setting.assumed)?.value;
    const wording = values.find(([each]) => String(each) === value)?.[1] ?? value;
    return wording ? `${wording} (assumed)` : "not stated";
  };
  return (
    <div class="appset-settings">
      <label class="field">
        Namespace
        <input
          class="input"
          spellcheck={false}
          autocapitalize="off"
          placeholder={assumed("namespace")}
          value={settings.namespace ?? ""}
          onInput={({ currentTarget }) => setOptions({ namespace: currentTarget.value.trim() || undefined })}
        />
      </label>
      {choices.map(({ name, label, values }) => (
        <label key={name} class="field">
          {label}
          <select
            class="input"
            value={String(settings[name] ?? "")}
            onChange={({ currentTarget }) => setOptions({ [name]: values[currentTarget.selectedIndex - 1]?.[0] })}
          >
            <option value="">{assumed(name, values)}</option>
            {values.map(([value, wording]) => (
              <option key={wording} value={String(value)}>
                {wording}
              </option>
            ))}
          </select>
        </label>
      ))}
    </div>
  );
}
