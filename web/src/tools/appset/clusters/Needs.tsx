import type { JSX } from "preact";
import type { Needs as Wanted } from "../../../engine/types/appset";
import { Code } from "../../../ui/Code";
import { useTool } from "../../../view/context";

const fleetFile = "clusters.yaml";

/** With no cluster in the input: what is read from one, and a Secret to start from. */
export function Needs({ needs }: { needs: Wanted }): JSX.Element {
  const { store, files } = useTool();
  const insert = async (): Promise<void> => {
    const held = files.find(({ name }) => name === fleetFile)?.text?.trim();
    const edits = [{ file: fleetFile, text: held ? `---\n${needs.secret}` : needs.secret }];
    if (await store.edit("inserting a Secret", edits, { files })) store.reveal({ file: fleetFile });
  };
  return (
    <div class="card stack">
      <h2>There is no cluster Secret yet</h2>
      <Keys noun="Labels" keys={needs.labels} />
      <Keys noun="Annotations" keys={needs.annotations} />
      <p class="row">
        <button type="button" class="button button-primary" data-once onClick={insert}>
          Insert this Secret
        </button>
        <span class="small muted">
          Or paste the output of <code>argocd cluster list -o yaml</code>. Nothing leaves this tab.
        </span>
      </p>
      <Code label="A matching Secret" text={needs.secret} />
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
