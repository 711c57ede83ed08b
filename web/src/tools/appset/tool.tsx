import type { JSX } from "preact";
import type { Completions, Hover } from "../../editor/assistance";
import { useTool } from "../../view/context";
import type { Assist } from "../../view/tool";
import type { Diagnose } from "../../workspace/findings";
import { comparisonOptions, isAboutComparing } from "./compare/comparison";
import { Expansion } from "./Expansion";
import { isFault, summaryOptions } from "./queries";
import { settingsOf } from "./settings/stored";

export function View(): JSX.Element {
  return <Expansion settings={settingsOf(useTool())} />;
}

export const diagnose: Diagnose = async ({ files, before, run }, options, signal) => {
  const settings = settingsOf({ files, options });
  const present = await run("appset", summaryOptions(settings), { signal });
  const compared = before && (await run("diff", comparisonOptions(files, before, options), { signal }));
  return [...present.diagnostics.filter(isFault), ...(compared?.diagnostics.filter(isAboutComparing) ?? [])];
};

export const complete: Assist<Completions> = async ({ files, run }, at, options) =>
  (await run("appset.complete", { ...settingsOf({ files, options }), ...at }, { priority: "urgent" })).result;

export const hover: Assist<Hover> = async ({ files, run }, at, options) =>
  (await run("appset.hover", { ...settingsOf({ files, options }), ...at }, { priority: "urgent" })).result;
