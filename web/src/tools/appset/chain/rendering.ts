import type { Rendering } from "../../../engine/types/repo";
import { useTool } from "../../../view/context";
import { type Query, useQuery } from "../../../view/query";
import { repositoryOptions } from "../../../workspace/repository";

/** The Applications with the names of their objects: all of them, or those of one name with their YAML too. */
export function useRendering(name?: string, isWanted = true): Query<Rendering> {
  const { options } = useTool();
  const picked = name === undefined ? {} : { applications: [name], yaml: true };
  return useQuery("render", isWanted ? { ...repositoryOptions(options), brief: true, ...picked } : undefined);
}
