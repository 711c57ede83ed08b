import type { JSX } from "preact";
import { useBench } from "../../shell/bench";
import { Expansion } from "./Expansion";
import { settingsOf } from "./settings/stored";

export { complete } from "./complete";

export function View(): JSX.Element {
  const { workspace } = useBench();
  return <Expansion settings={settingsOf(workspace)} />;
}
