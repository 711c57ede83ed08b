import type { Application, Origin } from "../../../engine/types/repo";

const readable = 12;

/** Applications that deploy alike, the worst first. Where each has a folder of its own, the folder does not part them. */
export function groupsOf(applications: readonly Application[]): Application[][] {
  const group = (byFolder: boolean): Application[][] => {
    const groups = new Map<string, Application[]>();
    for (const each of applications) {
      const { application, instance, set, parent, status, sources, origins } = each;
      const from = sources.map(({ tool, chart, path }) => [tool, chart, byFolder && path]);
      const key = JSON.stringify([instance, set ?? application, parent, status, from, origins.map(({ kind }) => kind)]);
      if (!groups.get(key)?.push(each)) groups.set(key, [each]);
    }
    return [...groups.values()];
  };
  const fine = group(true);
  const isFailed = ([first]: Application[]): number => Number(first?.status === "failed");
  return (fine.length > readable ? group(false) : fine).sort((a, b) => isFailed(b) - isFailed(a));
}

export interface Workload {
  workload: Origin;
  /** The Application's own ConfigMaps and Secrets that it uses. */
  uses: Origin[];
  services: Origin[];
}

const titleOf = ({ kind, name }: Origin): string => `${kind}/${name}`;

/** An Application's objects, by the workload that they serve. */
export function workloadsOf(origins: readonly Origin[]): { workloads: Workload[]; others: Origin[] } {
  const selected = new Set(origins.flatMap(({ selects }) => selects ?? []));
  const workloads = origins
    .filter((origin) => origin.uses?.length || selected.has(titleOf(origin)))
    .map((workload) => {
      const beside = origins.filter(({ namespace }) => namespace === workload.namespace);
      return {
        workload,
        uses: beside.filter((origin) => workload.uses?.includes(titleOf(origin))),
        services: beside.filter(({ selects }) => selects?.includes(titleOf(workload))),
      };
    });
  const drawn = new Set(workloads.flatMap(({ workload, uses, services }) => [workload, ...uses, ...services]));
  return { workloads, others: origins.filter((origin) => !drawn.has(origin)) };
}
