import type { JSX } from "preact";
import { Code } from "../../../ui/Code";
import { useQuery } from "../../../view/query";
import { isBroken } from "../queries";
import { useScope } from "../scope";

const shown = 3;

/** What generators with no template give, in place of Applications. */
export function ParameterPreview({ set }: { set: string | undefined }): JSX.Element {
  const { settings } = useScope();
  const options = { ...settings, set, only: "matched" as const, yaml: true, range: { limit: shown } };
  const { result, pending } = useQuery("appset.parameters", options, isBroken);
  return (
    <div class="stack" aria-busy={pending}>
      {result?.rows.map(({ label, yaml = "" }, at) => (
        <section key={at} class="stack">
          <h2>What a template gets for {label}</h2>
          <Code label={`Parameters of ${label}`} text={yaml} />
        </section>
      ))}
      {result && result.total > shown && <p class="muted">The Parameters tab has the other {result.total - shown}.</p>}
    </div>
  );
}
