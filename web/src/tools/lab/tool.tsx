import type { JSX } from "preact";
import { Code } from "../../ui/Code";
import { Icon } from "../../ui/Icon";
import { optionOf } from "../../view/context";
import { Results } from "../../view/Results";
import { count } from "../../workspace/count";
import type { Diagnose } from "../../workspace/findings";
import { ClusterPicture, podsIn } from "./ClusterPicture";
import { useLabSession } from "./session";
import { Terminal } from "./Terminal";

export const diagnose: Diagnose = async ({ run }, options, signal) =>
  (await run("lab", { script: optionOf(options, "script", "") }, { signal })).diagnostics;

export function View(): JSX.Element {
  const session = useLabSession();
  const { query, commands, script } = session;
  const picture = query.result?.picture;
  // Not `disabled`: that would drop the keyboard's focus as the last step is undone.
  const idle = commands.length === 0;
  return (
    <Results
      query={query}
      summary={
        <>
          {picture && `${count(podsIn(picture), "Pod")} after ${count(query.result?.steps.length ?? 0, "step")}`}
          <span class="badge badge-accent">Simulated cluster</span>
        </>
      }
      actions={
        <>
          <button type="button" class="button button-small" aria-disabled={!session.canUndo} onClick={session.undo}>
            <Icon name="undo" />
            Undo step
          </button>
          <button type="button" class="button button-small" aria-disabled={idle} onClick={session.empty}>
            <Icon name="trash" />
            Empty the cluster
          </button>
        </>
      }
      tabs={[
        {
          id: "cluster",
          label: "Cluster",
          render: () => (
            <div class="lab">
              <Terminal session={session} />
              {/* biome-ignore lint/a11y/useSemanticElements: a labelled scroller, not a form's group */}
              {/* biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be reachable by keyboard */}
              <div class="lab-side" role="group" aria-label="The cluster" tabIndex={0}>
                {picture && <ClusterPicture picture={picture} />}
                <p class="muted small">
                  Nothing real runs here. As on a real cluster, an edit to a file counts once you apply it.
                </p>
              </div>
            </div>
          ),
        },
        {
          id: "script",
          label: "Script",
          render: () => (
            <>
              <p>
                Share → Download zip has this with the files that it reads, and <code>genscope lab ZIP/steps.sh</code>{" "}
                plays it in a terminal.
              </p>
              <Code label="Script" text={`${script.trimEnd()}\n`} isYaml={false} />
            </>
          ),
        },
      ]}
    />
  );
}
