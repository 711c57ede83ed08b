import type { Tool } from "../../shell/catalog";
import { settingsOf } from "./settings/stored";

export const complete: NonNullable<Tool["complete"]> = async (inputs, file, line, column, options) => {
  const settings = settingsOf({ files: inputs.files, options });
  return (await inputs.run("appset.complete", { ...settings, file, line, column })).result;
};
