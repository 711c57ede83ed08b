import type { JSX } from "preact";
import type { Generated, Reference } from "../../engine/types/kustomize";
import { Code } from "../../ui/Code";
import { DataTable } from "../../ui/DataTable";
import { Empty } from "../../ui/Empty";
import { Paged } from "../../ui/Paged";
import { Verdict } from "../../ui/Verdict";
import { SourceLink } from "../../view/SourceLink";
import { SuffixedName } from "./text";

export function works({ outcome }: Reference): boolean {
  return outcome === "rewritten" || outcome === "unchanged";
}

/** Text that only looks like a name is listed, but is not held against the build. */
export function isBroken(reference: Reference): boolean {
  return !works(reference) && reference.outcome !== "plain-text";
}

export function References({ generated }: { generated: readonly Generated[] }): JSX.Element {
  const links = generated.flatMap((target) => target.references.map((reference) => ({ reference, target })));
  if (links.length === 0) {
    return <Empty title="No references">No object in the build names a generated ConfigMap or Secret.</Empty>;
  }
  const working = links.filter(({ reference }) => works(reference));
  // A field with two candidates is listed under both.
  const missed = new Map(
    links
      .filter(({ reference }) => !works(reference))
      .sort((a, b) => Number(isBroken(b.reference)) - Number(isBroken(a.reference)))
      .map((link) => [JSON.stringify([link.reference.from, link.reference.path]), link]),
  );
  return (
    <>
      {missed.size > 0 && (
        <section class="stack">
          <h2>Not rewritten</h2>
          <Paged
            label="Not rewritten"
            items={[...missed.values()]}
            render={({ reference }) => <Missed reference={reference} />}
          />
        </section>
      )}
      {working.length > 0 && (
        <section class="stack">
          <h2>Rewritten</h2>
          <DataTable
            noun="references"
            label="Rewritten"
            columns={["Object", "Field", "Now names"]}
            rows={working}
            textOf={({ reference: { from }, target }) => `${from.kind}/${from.name} ${target.name}`}
            renderRow={({ reference, target }) => (
              <>
                <th scope="row">
                  <Verdict matched={true}>
                    {reference.from.kind}/{reference.from.name}
                  </Verdict>
                </th>
                <td>
                  <FieldLink reference={reference} />
                </td>
                <td class="kustomize-unbroken">
                  <SuffixedName {...target} />{" "}
                  {reference.outcome === "unchanged" && <span class="badge">as written</span>}
                </td>
              </>
            )}
          />
        </section>
      )}
    </>
  );
}

/** Without the way to the Pod's spec, which is the same for most. It can break after each dot. */
function FieldLink({ reference: { path, at } }: { reference: Reference }): JSX.Element {
  const steps = path.replace(/^spec\.(jobTemplate\.spec\.)?template\.spec\./, "").split(/(?<=\.)/);
  return (
    <SourceLink at={at}>
      <code>{steps.flatMap((step, index) => [step, <wbr key={index} />])}</code>
    </SourceLink>
  );
}

function Missed({ reference }: { reference: Reference }): JSX.Element {
  const { from, built, cause, fix, related, snippet } = reference;
  const advice = (
    <>
      <p>{fix}</p>
      {snippet && <Code label={`nameReference for ${from.kind} ${reference.path}`} text={snippet} />}
    </>
  );
  return (
    <div class="card stack kustomize-card">
      <p>
        <Verdict matched={isBroken(reference) ? false : undefined}>
          <b>
            {from.kind}/{from.name}
          </b>{" "}
          still says <code>{built}</code> in <FieldLink reference={reference} />
        </Verdict>
      </p>
      <p>{cause}</p>
      {related?.map((place, index) => (
        <p key={index} class="muted">
          {place.message}: <SourceLink at={place} />
        </p>
      ))}
      {isBroken(reference) ? (
        advice
      ) : (
        <details>
          <summary>To have it rewritten</summary>
          <div class="stack">{advice}</div>
        </details>
      )}
    </div>
  );
}
