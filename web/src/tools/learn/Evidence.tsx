import type { JSX } from "preact";
import type { Judgement } from "../../engine/types/lab";
import { Callout } from "../../ui/Callout";
import { Code } from "../../ui/Code";
import { Table } from "../../ui/Table";
import { Verdict } from "../../ui/Verdict";
import { ClusterPicture } from "../lab/ClusterPicture";
import { StepView } from "../lab/StepView";

/** What the engine did with a step. */
export function Evidence({ judgement: { problems, findings, yaml, lab } }: { judgement: Judgement }): JSX.Element {
  return (
    <>
      {problems.map((problem, index) => (
        <Callout key={index} severity={problem.severity}>
          <p class="problem-message">{problem.message}</p>
          {problem.hint && <p class="problem-hint">{problem.hint}</p>}
        </Callout>
      ))}
      {findings.length > 0 && (
        <Table
          label="What the engine found"
          columns={["Object", "Result"]}
          rowCount={findings.length}
          renderRow={(index) => (
            <>
              <th scope="row">{findings[index]?.name}</th>
              <td class="learn-finding">
                <Verdict matched={findings[index]?.yes}>{findings[index]?.reason}</Verdict>
              </td>
            </>
          )}
        />
      )}
      {yaml && <Code label="What was generated" text={yaml} />}
      {lab && (
        <>
          <h3>On a simulated cluster</h3>
          {/* biome-ignore lint/a11y/useSemanticElements: a labelled scroller, not a form's group */}
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be reachable by keyboard */}
          <div class="learn-transcript" role="group" aria-label="Terminal" tabIndex={0}>
            {lab.steps.map((step, index) => (
              // The earlier steps only set the scene.
              <StepView key={step.line} step={index + 1 < lab.steps.length ? { ...step, events: [] } : step} />
            ))}
          </div>
          <ClusterPicture picture={lab.picture} />
        </>
      )}
    </>
  );
}
