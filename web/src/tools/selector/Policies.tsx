import type { JSX } from "preact";
import type { Passage, Policy } from "../../engine/types/selector";
import { DataTable } from "../../ui/DataTable";
import { Verdict } from "../../ui/Verdict";
import { useQuery } from "../../view/query";
import { ObjectLink } from "./ObjectLink";

/** One connection, with the verdict of each end and of each rule. */
export function PairDetail(route: { from: string; to: string; port: string }): JSX.Element | null {
  const { result, pending } = useQuery("select.reach", route);
  const pair = result?.pairs[0];
  if (!result || !pair) return null;
  const [from, to] = [pair.from, pair.to].map((index) => result.endpoints[index]?.name);
  const { allowed, ports, reason } = pair.connection;
  return (
    <section class="card selector-detail" aria-label="The chosen connection" aria-live="polite" aria-busy={pending}>
      <p class="selector-words">
        <Verdict matched={allowed}>
          <strong>{from}</strong> {allowed ? "can" : "cannot"} reach <strong>{to}</strong>
          {allowed && ` on ${ports}`}: {reason}
        </Verdict>
      </p>
      <End title={`Egress of ${from}`} passage={pair.egress} policies={result.policies} />
      <End title={`Ingress of ${to}`} passage={pair.ingress} policies={result.policies} />
    </section>
  );
}

function End({ title, passage, policies }: { title: string; passage: Passage; policies: Policy[] }): JSX.Element {
  return (
    <div>
      <Verdict matched={passage.allowed}>
        <strong>{title}:</strong> {passage.words}
      </Verdict>
      <ul>
        {passage.verdicts.map(({ policy: at, rule, field, allowed, reason }, index) => {
          const policy = policies[at];
          return (
            <li key={index}>
              <Verdict matched={allowed}>
                {policy && (
                  <ObjectLink object={policy} part="field" field={field}>
                    {rule ? `${policy.name}, ${rule}` : policy.name}
                  </ObjectLink>
                )}
                : {reason}
              </Verdict>
            </li>
          );
        })}
      </ul>
    </div>
  );
}

/** Each policy in words, a row for itself and one for each rule. */
export function Policies({ policies }: { policies: Policy[] }): JSX.Element {
  if (policies.length === 0) return <p class="muted">There is no NetworkPolicy here, so all traffic is allowed.</p>;
  const rows = policies.flatMap((policy) => [
    { policy, name: "", field: ["spec"], words: policy.words, peers: [] },
    ...policy.rules.map((rule) => ({ policy, ...rule })),
  ]);
  return (
    <DataTable
      label="Policies in words"
      noun="policies"
      columns={["Policy", "What it says"]}
      rows={rows}
      textOf={({ policy, words, peers }) => `${policy.home}/${policy.name} ${words} ${peers.join(" ")}`}
      renderRow={({ policy, name, field, words, peers }) => (
        <>
          <th scope="row">
            <ObjectLink object={policy} part="field" field={field}>
              {name ? (
                <span class="muted">
                  {policy.name}, {name}
                </span>
              ) : (
                policy.name
              )}
            </ObjectLink>
          </th>
          <td>
            {words}{" "}
            {peers.map((peer, index) => (
              <span key={index}>
                {index > 0 && <strong> or </strong>}
                {peer}
              </span>
            ))}
          </td>
        </>
      )}
    />
  );
}
