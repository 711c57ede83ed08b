import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Set as ApplicationSet } from "../../../engine/types/appset";
import type { Application } from "../../../engine/types/repo";
import { Because, Chain, Step } from "../../../ui/Chain";
import { Empty } from "../../../ui/Empty";
import { Finder, findAll, isFinding, type Outcome, worthFinding } from "../../../ui/Finder";
import { Paged } from "../../../ui/Paged";
import { Verdict } from "../../../ui/Verdict";
import { useQuery } from "../../../view/query";
import { SourceLink } from "../../../view/SourceLink";
import { count } from "../../../workspace/count";
import { isBroken } from "../queries";
import { useScope } from "../scope";
import { groupsOf } from "./groups";
import { Objects } from "./Objects";
import { useRendering } from "./rendering";

const outcomeOf: Record<Application["status"], Outcome> = {
  rendered: "matched",
  "not-rendered": "unmatched",
  failed: "failed",
};
const outcomes = { matched: "Rendered", unmatched: "Not rendered", failed: "Failed" };

/** From each cluster to its Applications, their sources and their objects, with the reason for each step. */
export function ChainTab(): JSX.Element {
  const { result, pending, diagnostics } = useRendering();
  const [find, setFind] = useState(findAll);
  const all = result?.applications;
  const groups = useMemo(() => {
    const wanted = find.search.trim().toLowerCase();
    const mentions = ({ application, cluster, sources, origins }: Application): boolean =>
      [application, cluster, ...sources.map(({ path }) => path), ...origins.map(({ name }) => name)].some((text) =>
        text?.toLowerCase().includes(wanted),
      );
    return groupsOf(
      all?.filter((each) => (!find.only || outcomeOf[each.status] === find.only) && mentions(each)) ?? [],
    );
  }, [all, find]);
  return (
    <div class="stack" aria-busy={pending}>
      {!all && (
        <Empty title={pending ? "Rendering the Applications…" : "Nothing is deployed"}>
          {!pending && diagnostics[0]?.message}
        </Empty>
      )}
      {all && (all.length > worthFinding || isFinding(find)) && (
        <Finder noun="the chain" find={find} onFind={setFind} outcomes={outcomes} found={groups.flat().length} />
      )}
      {all && (
        <Paged label="Chains" items={groups} render={(group) => <Group key={group[0]?.application} group={group} />} />
      )}
      {all && !find.only && <LeftOut search={find.search} />}
    </div>
  );
}

const namedUpTo = 4;

function Group({ group }: { group: readonly Application[] }): JSX.Element | null {
  const { sets } = useScope().result;
  const [wanted, setWanted] = useState<string>();
  const chosen = group.find(({ application }) => application === wanted) ?? group[0];
  if (!chosen) return null;
  const clusters = [...new Set(group.map(({ cluster }) => cluster))];
  const more = (total: number): JSX.Element | false =>
    total > namedUpTo && <span class="muted small">and {(total - namedUpTo).toLocaleString("en")} more</span>;
  const tone = ({ rendered: undefined, "not-rendered": "warning", failed: "error" } as const)[chosen.status];
  return (
    <div class="card stack appset-chain">
      <Chain>
        <Step kind={clusters.length > 1 ? count(clusters.length, "cluster") : "Cluster"}>
          {clusters.slice(0, namedUpTo).map((name) => (
            <span key={name}>{name}</span>
          ))}
          {more(clusters.length)}
        </Step>
        <Because>
          <Cause of={chosen} set={sets.find(({ name }) => name === chosen.set)} />
        </Because>
        <Step kind={group.length > 1 ? count(group.length, "Application") : "Application"}>
          {group.length === 1 && (
            <SourceLink at={chosen.position} whole>
              {chosen.application}
            </SourceLink>
          )}
          {group.length > 1 &&
            group.slice(0, namedUpTo).map(({ application }, at) => (
              <button
                key={at}
                type="button"
                class="appset-node"
                aria-pressed={group[at] === chosen}
                onClick={() => setWanted(application)}
              >
                {application}
              </button>
            ))}
          {more(group.length)}
        </Step>
        <Because>
          <SourceCause of={chosen} />
        </Because>
        <Step
          kind={chosen.sources.map(({ tool }) => toolNames[tool ?? ""] ?? "Source").join(" + ") || "Source"}
          tone={tone}
        >
          {chosen.sources.map(({ path, chart, revision, url }, at) => (
            <code key={at}>{chart ? `${chart} ${revision ?? ""}` : path || url}</code>
          ))}
        </Step>
      </Chain>
      {chosen.status === "rendered" && <p class="muted small">{chosen.application} deploys:</p>}
      <Objects application={chosen} />
    </div>
  );
}

const toolNames: Record<string, string> = {
  kustomize: "Kustomize",
  helm: "Helm",
  directory: "Folder",
  plugin: "Plugin",
};

function Cause({ of, set }: { of: Application; set: ApplicationSet | undefined }): JSX.Element {
  if (!of.set) return <>{of.parent ? `deployed by ${of.parent}` : "applied by hand"}</>;
  const selectors = set?.generators.filter(({ kind, summary }) => kind === "clusters" && summary) ?? [];
  const [only] =
    selectors.length === 1 && set?.generators.filter(({ parent }) => !parent).length === 1 ? selectors : [];
  return (
    <>
      <SourceLink at={only?.position ?? set?.position}>
        {only ? <code>{only.summary}</code> : `for ${of.row}`}
      </SourceLink>
      <br />
      set {of.set}
    </>
  );
}

/** The tags that choose an Application's source, if any do. */
function SourceCause({ of }: { of: Application }): JSX.Element {
  const { settings } = useScope();
  const { result } = useQuery(
    "appset.explain",
    of.set ? { ...settings, name: of.application, range: { limit: 1 } } : undefined,
  );
  const field = result?.applications[0]?.fields.find(
    ({ path, template }) => template && /^spec\.source.*\.(path|chart)$/.test(path),
  );
  const tags = field?.template?.match(/(?<=\{\{).*?(?=\}\})/g);
  if (!tags) return <>points at</>;
  return (
    <>
      by{" "}
      <SourceLink at={field?.position}>
        <code>{tags.map((tag) => tag.trim().replace(/^\.?metadata\./, "")).join(", ")}</code>
      </SourceLink>
    </>
  );
}

/** The clusters at which the chain stops, and why. */
function LeftOut({ search }: { search: string }): JSX.Element | null {
  const { settings, result } = useScope();
  const options = { ...settings, search, only: "unmatched" as const, range: { limit: namedUpTo } };
  const table = useQuery("appset.coverage", result.sets.length > 0 ? options : undefined, isBroken).result;
  if (!table?.total) return null;
  return (
    <section class="stack appset-left-out">
      <h2>No ApplicationSet deploys to {count(table.total, "cluster")}</h2>
      {table.clusters.map(({ name, position, cells }) => (
        <Verdict key={name} matched={false}>
          <SourceLink at={position} whole>
            {name}
          </SourceLink>
          : <span class="muted">{[...new Set(cells.map(({ reason }) => reason))].slice(0, 3).join("; ")}</span>
        </Verdict>
      ))}
      {table.total > namedUpTo && <p class="muted small">The Clusters tab has the others.</p>}
    </section>
  );
}
