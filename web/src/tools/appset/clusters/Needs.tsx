import type { JSX } from "preact";
import type { Needs as Wanted } from "../../../engine/types/appset";
import { useStore } from "../../../view/context";
import { freeName } from "../../../workspace/paths";

/** With no cluster in the input: what is read from one, and a sample fleet to try. */
export function Needs({ needs }: { needs: Wanted }): JSX.Element {
  const store = useStore();
  const insert = (): void => {
    const name = freeName(needs.fleet.name, store.files.peek());
    store.put("adding sample clusters", [{ ...needs.fleet, name }]);
    store.reveal({ file: name });
  };
  return (
    <div class="card stack">
      <h2>There is no cluster Secret yet</h2>
      <Keys noun="Labels" keys={needs.labels} />
      <Keys noun="Annotations" keys={needs.annotations} />
      <p class="row">
        <button type="button" class="button button-primary" data-once onClick={insert}>
          Try sample clusters
        </button>
        <span class="small muted">
          Or paste your Secrets, or the output of <code>argocd cluster list -o yaml</code>.
        </span>
      </p>
    </div>
  );
}

function Keys({ noun, keys }: { noun: string; keys: readonly string[] }): JSX.Element | null {
  if (keys.length === 0) return null;
  return (
    <p class="row">
      {noun} that are read:
      {keys.map((key) => (
        <span key={key} class="chip">
          {key}
        </span>
      ))}
    </p>
  );
}
