import type { JSX } from "preact";
import type { Generated } from "../../engine/types/kustomize";
import { Callout } from "../../ui/Callout";
import { CopyButton } from "../../ui/CopyButton";
import { SourceLink } from "../../view/SourceLink";

const longestInput = 1200;

export function Suffix({ generated: { suffix, hash, noSuffix } }: { generated: Generated }): JSX.Element {
  if (!suffix) {
    return (
      <section class="stack">
        <h2>Why it has no suffix</h2>
        <Callout severity="note">
          {noSuffix.map((reason, index) => (
            <p key={index}>
              <SourceLink at={reason} />: {reason.message}.
            </p>
          ))}
          <p class="muted">Its name stays the same when its content changes, so no Pod restarts.</p>
        </Callout>
      </section>
    );
  }
  return (
    <section class="stack">
      <h2>
        Why the suffix is <code>{suffix}</code>
      </h2>
      {hash?.unknown && (
        <Callout severity="warning">
          The real suffix is unknown: REDACTED stands in for a value that was left out.
        </Callout>
      )}
      {hash && (
        <dl class="card kustomize-hash">
          <dt>Hashed bytes</dt>
          <dd>
            <code>{hash.input.length > longestInput ? `${hash.input.slice(0, longestInput)}…` : hash.input}</code>{" "}
            {hash.masked ? (
              <span class="muted small">Show Secret values for the exact bytes.</span>
            ) : (
              <CopyButton text={hash.input} subject="the hashed bytes" />
            )}
          </dd>
          <dt>SHA-256</dt>
          <dd>
            <code>
              <b>{hash.sha256.slice(0, suffix.length)}</b>
              <span class="muted">{hash.sha256.slice(suffix.length)}</span>
            </code>
          </dd>
          <dt>Suffix</dt>
          <dd>
            <code>
              {[...suffix].map((letter, at) =>
                letter === hash.sha256[at] ? <b key={at}>{letter}</b> : <mark key={at}>{letter}</mark>,
              )}
            </code>{" "}
            <span class="muted small">The first ten digits, with 0→g 1→h 3→k a→m e→t.</span>
          </dd>
        </dl>
      )}
      <p class="muted small">
        Only the content counts, after every merge and patch. The name, its prefix, the namespace, labels, annotations
        and immutable do not.
      </p>
    </section>
  );
}
