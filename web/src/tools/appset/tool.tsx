import type { JSX } from "preact";
import { useBench } from "../../shell/bench";
import { Built } from "./build/Built";
import { Expansion } from "./Expansion";
import { foldersToBuild, settingsOf } from "./settings/stored";

export { complete } from "./complete";

export function View(): JSX.Element {
  const { workspace } = useBench();
  const settings = settingsOf(workspace);
  const folders = foldersToBuild(workspace);
  return folders.length > 0 ? <Built folders={folders} settings={settings} /> : <Expansion settings={settings} />;
}
