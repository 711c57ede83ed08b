import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Event, Generated, Step } from "../../engine/types/kustomize";
import { Callout } from "../../ui/Callout";
import { Code } from "../../ui/Code";
import { DataTable } from "../../ui/DataTable";
import { DiffView } from "../../ui/DiffView";
import { SourceLink } from "../../view/SourceLink";
import { count } from "../../workspace/count";
import { folderName } from "./OverlayPicker";
import { BriefValue } from "./text";

/** Each key's way through the layers, left to right in Kustomize's order. */
export function Keys({ generated: { declared, steps, keys, type, immutable } }: { generated: Generated }): JSX.Element {
  const [opened, open] = useState<string>();
  const whole = keys.find(({ name }) => name === opened);
  const losses = keys.flatMap(({ name, history }) =>
    history.flatMap(({ lost, step, at }) => (lost?.length ? [{ name, lost, at, step: steps[step] }] : [])),
  );
  return (
    <section class="stack">
      <div class="row">
        <h2>
          Where the keys of <code>{declared}</code> come from
        </h2>
        {type && <span class="chip">{type}</span>}
        {immutable && <span class="badge">immutable</span>}
      </div>
      <div class="kustomize-keys">
        <DataTable
          noun="keys"
          label="Keys by layer"
          columns={["Key", "Built", ...steps.map((step, index) => <StepHeading key={index} step={step} />)]}
          rows={keys}
          textOf={({ name }) => name}
          renderRow={({ name, value, history }) => {
            const isLong = value && !value.binary && (value.text.length > 60 || value.text.includes("\n"));
            return (
              <>
                <th scope="row">
                  <code>{name}</code>
                </th>
                <td class="kustomize-built">
                  {isLong ? (
                    <button
                      type="button"
                      class="source-link"
                      aria-expanded={name === opened}
                      onClick={() => open(name === opened ? undefined : name)}
                    >
                      <BriefValue value={value} />
                    </button>
                  ) : value ? (
                    <BriefValue value={value} />
                  ) : (
                    <i class="muted">dropped</i>
                  )}
                </td>
                {steps.map((_, step) => {
                  const event = history.find((each) => each.step === step);
                  return <td key={step}>{event && <KeyEvent event={event} isLast={event === history.at(-1)} />}</td>;
                })}
              </>
            );
          }}
        />
      </div>
      {whole?.value && <Code label={`Value of ${whole.name}`} text={whole.value.text} isYaml={false} />}
      {losses.slice(0, 10).map(({ name, lost, at, step }, index) => (
        <Callout key={index} severity="note">
          <p>
            <SourceLink at={at}>{folderName(step?.layer ?? ".")}</SourceLink> replaces the whole of <code>{name}</code>:
            Kustomize works on keys, never within a file. That loses {count(lost.length, "line")}.
          </p>
          <DiffView before={lost.slice(0, 200).join("\n")} />
        </Callout>
      ))}
    </section>
  );
}

function StepHeading({ step: { layer, action, component, at } }: { step: Step }): JSX.Element {
  return (
    <>
      <SourceLink at={at}>{folderName(layer)}</SourceLink>
      <span class="kustomize-under">{component ? `component, ${action}` : action}</span>
    </>
  );
}

function KeyEvent({ event: { effect, value, at }, isLast }: { event: Event; isLast: boolean }): JSX.Element {
  const place = `${at.file?.split("/").at(-1)}${at.line ? `:${at.line}` : ""}`;
  return (
    <>
      {value &&
        (isLast ? (
          <BriefValue value={value} />
        ) : (
          <del>
            <BriefValue value={value} />
          </del>
        ))}{" "}
      {effect !== "set" && <span class={effect === "drops" ? "badge badge-warning" : "badge"}>{effect}</span>}
      <span class="kustomize-under">
        <SourceLink at={at}>{place}</SourceLink>
      </span>
    </>
  );
}
