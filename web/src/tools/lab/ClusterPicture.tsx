import type { ComponentChildren, JSX } from "preact";
import type { NodeView, Picture, ReplicaSetView, ServiceView } from "../../engine/types/lab";
import { Empty } from "../../ui/Empty";
import { count } from "../../workspace/count";
import { Capped } from "./Capped";
import { Labels, Pods, ShowsNodes, Variables } from "./PodCard";

export function podsIn({ deployments, replicaSets, pods }: Picture): number {
  const sets = [...deployments.flatMap((deployment) => deployment.replicaSets), ...replicaSets];
  return sets.reduce((total, set) => total + set.pods.length, pods.length);
}

/** Ownership is drawn as nesting, and traffic as a badge on each Pod. */
export function ClusterPicture({ picture }: { picture: Picture }): JSX.Element {
  const { services, deployments, replicaSets, pods, sources, nodes } = picture;
  const isPlain = nodes.length === 1 && !!nodes[0]?.plain;
  if (isPlain && [services, deployments, replicaSets, pods, sources].every((list) => list.length === 0)) {
    return <Empty title="The cluster is empty">It has one Node, node-1. What you apply is drawn here.</Empty>;
  }
  return (
    <ShowsNodes.Provider value={!isPlain}>
      <div class="lab-picture">
        <Capped items={services} label="Services" class="lab-boxes">
          {(service) => <Service service={service} />}
        </Capped>
        <Capped items={deployments} label="Deployments" class="lab-boxes">
          {({ name, selector, ready, replicas, stalled, replicaSets: sets }) => (
            <Box kind="Deployment" name={name} status={`${ready} of ${replicas} ready`} selector={selector}>
              {stalled && <p class="tone-warning small">Stuck: {stalled}.</p>}
              <Capped items={sets} label={`ReplicaSets of ${name}`} class="lab-boxes" page={4}>
                {(set) => <ReplicaSet set={set} services={services} />}
              </Capped>
            </Box>
          )}
        </Capped>
        <Capped items={replicaSets} label="ReplicaSets with no owner" class="lab-boxes">
          {(set) => <ReplicaSet set={set} services={services} />}
        </Capped>
        {pods.length > 0 && (
          <Box kind="No owner" name="" status={count(pods.length, "Pod")} faint>
            <Pods pods={pods} services={services} />
          </Box>
        )}
        <Capped items={sources} label="ConfigMaps and Secrets" class="lab-boxes">
          {({ kind, name, immutable, data }) => (
            <Box kind={kind} name={name} status={immutable ? "immutable" : ""}>
              <Variables label="Data" variables={data} />
            </Box>
          )}
        </Capped>
        <Capped items={nodes} label="Nodes" class="lab-boxes">
          {(node) => <Node node={node} />}
        </Capped>
      </div>
    </ShowsNodes.Provider>
  );
}

function Node({ node: { name, labels, taints, cordoned, pods, plain } }: { node: NodeView }): JSX.Element {
  return (
    <Box kind="Node" name={name} status={`${cordoned ? "cordoned · " : ""}${count(pods, "Pod")}`} faint={!!plain}>
      <Labels labels={Object.entries(labels)} />
      <Capped items={taints} label="Taints" class="lab-chips" page={4}>
        {(taint) => <span class="badge badge-warning">taint {taint}</span>}
      </Capped>
    </Box>
  );
}

function Service({ service: { name, selector, endpoints, trail } }: { service: ServiceView }): JSX.Element {
  const moved = trail.length > 7 ? [...trail.slice(0, 5), "…", trail.at(-1)] : trail;
  return (
    <Box kind="Service" name={name} status={count(endpoints.length, "endpoint")} selector={selector}>
      {trail.length > 1 && <p class="small lab-trail">Endpoints in the last step: {moved.join(" → ")}</p>}
    </Box>
  );
}

function ReplicaSet({ set, services }: { set: ReplicaSetView; services: ServiceView[] }): JSX.Element {
  const size = `${set.pods.length} of ${count(set.replicas, "Pod")}`;
  const status = set.revision ? `revision ${set.revision}${set.current ? ", current" : ""} · ${size}` : size;
  return (
    <Box kind="ReplicaSet" name={set.name} status={status} selector={set.selector} faint={set.replicas === 0}>
      <Capped items={set.uses} label="What its template uses" class="lab-chips small muted" page={4}>
        {({ kind, name, missing }) => (
          <>
            uses {kind} <code>{name}</code> {missing && <span class="badge badge-error">missing</span>}
          </>
        )}
      </Capped>
      <Pods pods={set.pods} services={services} />
    </Box>
  );
}

interface BoxProps {
  kind: string;
  name: string;
  status: string;
  selector?: string;
  faint?: boolean;
  children: ComponentChildren;
}

function Box({ kind, name, status, selector, faint, children }: BoxProps): JSX.Element {
  return (
    // biome-ignore lint/a11y/useSemanticElements: a part of a picture, not of a form
    <div class={faint ? "lab-box lab-box-faint" : "lab-box"} role="group" aria-label={`${kind} ${name}`.trim()}>
      <div class="lab-head">
        <span class="lab-kind">{kind}</span>
        <strong class="mono">{name}</strong>
        <span class="lab-status">{status}</span>
      </div>
      {selector !== undefined && (
        <p class="muted small">
          {selector ? (
            <>
              selects <code>{selector}</code>
            </>
          ) : (
            "has no selector"
          )}
        </p>
      )}
      {children}
    </div>
  );
}
