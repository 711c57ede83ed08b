import { Fragment, type JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Application, Origin } from "../../../engine/types/repo";
import { OpenButton } from "../../../files/OpenButton";
import { Callout } from "../../../ui/Callout";
import { Because, Chain, Step } from "../../../ui/Chain";
import { Code } from "../../../ui/Code";
import { useFrame } from "../../../view/context";
import { useQuery } from "../../../view/query";
import { SourceLink } from "../../../view/SourceLink";
import { count } from "../../../workspace/count";
import { Keys } from "../../kustomize/Keys";
import { Suffix } from "../../kustomize/Suffix";
import { SuffixedName } from "../../kustomize/text";
import { workloadsOf } from "./groups";
import { useRendering } from "./rendering";

/** The same while its suffix changes. */
const identityOf = ({ kind, namespace, stem, name }: Origin): string => `${kind}/${namespace}/${stem ?? name}`;
const suffixOf = ({ name, stem }: Origin): string => (stem ? name.slice(stem.length + 1) : "");

const few = { workloads: 6, others: 24 };

/** The objects of the Application that has a name. */
export function ObjectsOf({ name, cluster }: { name: string; cluster: string }): JSX.Element {
  const { result, diagnostics, pending } = useRendering(name);
  const application = result?.applications.find((each) => each.cluster === cluster) ?? result?.applications[0];
  return (
    <div class="stack" aria-busy={pending}>
      {application ? (
        <Objects application={application} />
      ) : (
        <p class="muted">{pending ? "Rendering…" : diagnostics[0]?.message}</p>
      )}
    </div>
  );
}

/** What one Application deploys. An object opens onto its YAML, and a generated one onto its suffix. */
export function Objects({ application }: { application: Application }): JSX.Element {
  const [opened, setOpened] = useState<string>();
  const [showsAll, setShowsAll] = useState(false);
  const { status, origins } = application;
  const { workloads, others } = useMemo(() => workloadsOf(origins), [origins]);
  if (status !== "rendered") return <NotRendered application={application} />;
  if (origins.length === 0) return <p class="muted">Its source has no objects.</p>;
  const open = origins.find((origin) => identityOf(origin) === opened);
  const node = (origin: Origin, showsKind = false): JSX.Element => (
    <button
      key={identityOf(origin)}
      type="button"
      class="appset-node"
      aria-expanded={origin === open}
      onClick={() => setOpened(origin === open ? undefined : identityOf(origin))}
    >
      {showsKind && <span class="muted">{origin.kind} </span>}
      <SuffixedName name={origin.name} suffix={suffixOf(origin)} />
    </button>
  );
  const step = (members: readonly Origin[]): JSX.Element => (
    <Step kind={[...new Set(members.map(({ kind }) => kind))].join(", ")}>{members.map((origin) => node(origin))}</Step>
  );
  const isCut = !showsAll && (workloads.length > few.workloads || others.length > few.others);
  return (
    <>
      {workloads.slice(0, isCut ? few.workloads : undefined).map(({ workload, uses, services }) => (
        <Chain key={identityOf(workload)}>
          {uses.length > 0 && (
            <Fragment>
              {step(uses)}
              <Because>{uses.some(({ stem }) => stem) ? "a new suffix rolls out" : "is used by"}</Because>
            </Fragment>
          )}
          {step([workload])}
          {services.length > 0 && (
            <Fragment>
              <Because back>selects its Pods</Because>
              {step(services)}
            </Fragment>
          )}
        </Chain>
      ))}
      {others.length > 0 && (
        <p class="appset-others">
          {others.slice(0, isCut ? few.others : undefined).map((origin) => node(origin, true))}
        </p>
      )}
      {isCut && (
        <button type="button" class="button button-small" onClick={() => setShowsAll(true)}>
          Show all {count(origins.length, "object")}
        </button>
      )}
      {open && <Opened key={opened} application={application} origin={open} />}
    </>
  );
}

function Opened({ application, origin }: { application: Application; origin: Origin }): JSX.Element {
  const suffix = suffixOf(origin);
  const rendering = useRendering(application.application);
  const built = useQuery("kustomize.explain", suffix ? { dir: application.sources[origin.source]?.folder } : undefined);
  const generated = built.result?.generated.find((each) => each.kind === origin.kind && each.suffix === suffix);
  const yaml = rendering.result?.applications
    .find(({ instance, cluster }) => instance === application.instance && cluster === application.cluster)
    ?.origins.find((each) => identityOf(each) === identityOf(origin))?.yaml;
  const title = `${origin.kind} ${origin.name}`;
  return (
    <section class="stack" aria-label={title} aria-busy={rendering.pending || built.pending}>
      <p>
        <b>{title}</b> <span class="muted">comes from</span> <SourceLink at={origin.position} />
      </p>
      {generated && <Keys generated={generated} />}
      {generated && <Suffix generated={generated} />}
      {suffix && !generated && !built.pending && (
        <p class="muted">
          The suffix is a hash of the content below, which the Application's own overrides have a part in.
        </p>
      )}
      {yaml && !generated && !built.pending && <Code label={`YAML of ${title}`} text={yaml} />}
    </section>
  );
}

function NotRendered({ application: { status, reason, advice, sources } }: { application: Application }): JSX.Element {
  const { onPick } = useFrame();
  const isChart = /\bchart\b/.test(reason ?? "");
  const isRepository = !isChart && sources.some(({ folder, chart }) => !folder && !chart);
  return (
    <Callout severity={status === "failed" ? "error" : "note"}>
      <p class="problem-message">{status === "failed" ? "Argo CD cannot render it" : "Its objects are not known"}</p>
      <p class="problem-hint">{reason}</p>
      {status === "failed" && <p class="problem-hint">{advice}</p>}
      {status !== "failed" && onPick && isChart && (
        <p class="row small">
          Drop its archive here, as <code>helm pull</code> saves it.
          <OpenButton label="Open a chart" icon="file" onPick={onPick} />
        </p>
      )}
      {status !== "failed" && onPick && isRepository && (
        <p class="row small">
          Drop the repository's folder or zip here.
          <OpenButton label="Open the repository" icon="folder" folder onPick={onPick} />
        </p>
      )}
    </Callout>
  );
}
