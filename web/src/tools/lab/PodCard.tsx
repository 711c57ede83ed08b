import { type Context, createContext, type JSX } from "preact";
import { useContext } from "preact/hooks";
import type { PodView, ServiceView, Variable } from "../../engine/types/lab";
import { Capped } from "./Capped";

/** With only the plain Node, where a Pod is says nothing. */
export const ShowsNodes: Context<boolean> = createContext(false);

export function Pods({ pods, services }: { pods: PodView[]; services: ServiceView[] }): JSX.Element {
  return (
    <Capped items={pods} label="Pods" class="lab-pods">
      {(pod) => <PodCard key={pod.name} pod={pod} services={services} />}
    </Capped>
  );
}

function PodCard({ pod, services }: { pod: PodView; services: ServiceView[] }): JSX.Element {
  const serving = services.filter((service) => service.endpoints.includes(pod.name)).map((service) => service.name);
  const showsNodes = useContext(ShowsNodes);
  const labels = Object.entries(pod.labels).filter(([key]) => key !== "pod-template-hash");
  return (
    <div class={`lab-pod${pod.waiting ? " lab-pod-waiting" : ""}${pod.new ? " lab-pod-new" : ""}`}>
      <div class="lab-head">
        <span class="mono">{pod.name}</span>
        {showsNodes && pod.node && <span class="muted small">on {pod.node}</span>}
        {pod.new && <span class="badge badge-accent">new</span>}
        {pod.waiting && <span class="badge badge-error">{pod.status}</span>}
        {serving.length > 0 && <span class="badge badge-success">serves {serving.join(", ")}</span>}
        {serving.length === 0 && services.length > 0 && !pod.waiting && (
          <span class="badge badge-warning">no traffic</span>
        )}
      </div>
      <div class="lab-head">
        <Labels labels={labels} />
        {pod.env.length > 0 && <span class="muted small">env</span>}
        <Variables label="Environment" variables={pod.env} />
        {pod.stale && <span class="badge badge-warning">out of date</span>}
      </div>
      {pod.waiting && <p class="tone-error small">{pod.waiting}</p>}
    </div>
  );
}

export function Labels({ labels }: { labels: [string, string][] }): JSX.Element {
  return (
    <Capped items={labels} label="Labels" class="lab-chips" page={6}>
      {([key, value]) => (
        <span class="chip">
          {key}={value}
        </span>
      )}
    </Capped>
  );
}

export function Variables({ label, variables }: { label: string; variables: Variable[] }): JSX.Element {
  return (
    <Capped items={variables} label={label} class="lab-chips" page={4}>
      {({ name, value, source, secret }) => (
        <span class="chip lab-variable" title={source && `from ${source}`}>
          {name}={secret ? <em>hidden</em> : value}
        </span>
      )}
    </Capped>
  );
}
