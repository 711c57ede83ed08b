import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Omission } from "../engine/types/redact";
import { toArchive } from "../persist/archive";
import type { Saved } from "../persist/format";
import type { Judgement } from "../persist/judge";
import { encodeFragment } from "../persist/link";
import { Callout } from "../ui/Callout";
import { CopyButton } from "../ui/CopyButton";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { placeOf } from "../view/SourceLink";
import { siteAddress } from "../view/site";
import { count } from "../workspace/count";
import { reasonOf } from "../workspace/reason";
import type { Workspace } from "../workspace/workspace";
import type { Open } from "./workspaces";

const listedUpTo = 200;
/** Past this, some chat and mail programs cut a link. */
const safeLength = 8000;

interface Shared {
  keep: readonly string[];
  judgement?: Judgement;
  saved?: Saved;
  link?: string;
  problem?: string;
}

export function ShareDialog({ open, onClose }: { open: Open; onClose(): void }): JSX.Element {
  // What is put back here goes into this link and zip, and not into storage.
  const [keep, setKeep] = useState(open.judge.keep.peek());
  const [latest, setLatest] = useState<Shared>();
  useEffect(() => {
    let isWanted = true;
    void prepare(open, keep).then((shared) => isWanted && setLatest(shared));
    return () => {
      isWanted = false;
    };
  }, [open, keep]);
  const { saved, link, problem } = latest?.keep === keep ? latest : ({} as Partial<Shared>);
  const judgement = latest?.judgement;
  return (
    <Dialog title="Share this workspace" onClose={onClose}>
      <div class="stack">
        <p class="muted">The link holds the files themselves, in the part of the address that no server receives.</p>
        {problem ? (
          <Callout severity="error">{problem}</Callout>
        ) : (
          <div class="share-link">
            <input
              class="input mono"
              aria-label="Link"
              readOnly
              value={link ?? ""}
              placeholder="Checking for credentials…"
              onFocus={(event) => event.currentTarget.select()}
            />
            {link && <CopyButton text={link} label="Copy link" />}
          </div>
        )}
        {link && link.length > safeLength && (
          <p class="muted small">
            It has {count(link.length, "character")}, and some chat and mail programs will cut it. The zip is safer.
          </p>
        )}
        {link && (
          <div class="row">
            <CopyButton text={embedCode(link)} label="Copy embed code" />
            <span class="muted small">It shows this workspace, live, in a page of your own.</span>
          </div>
        )}
        <Included workspace={open.store.workspace.peek()} />
        {judgement?.omissions.length === 0 && (
          <Callout severity="note">No credentials were found, so nothing is left out.</Callout>
        )}
        {!!judgement?.omissions.length && <Omissions judgement={judgement} keep={keep} onKeep={setKeep} />}
        <div class="row">
          <button type="button" class="button" disabled={!saved} onClick={() => saved && downloadZip(saved)}>
            <Icon name="download" />
            Download zip
          </button>
          <span class="muted small">It opens here as it is now, and the command line reads it as a folder.</span>
        </div>
      </div>
    </Dialog>
  );
}

async function prepare({ store, judge, start }: Open, keep: readonly string[]): Promise<Shared> {
  const shared: Shared = { keep };
  try {
    const workspace = store.workspace.peek();
    shared.judgement = await judge.judge(workspace, keep);
    shared.saved = judge.shared(workspace, shared.judgement, start.redacted);
    shared.link = `${location.origin}${location.pathname}#${await encodeFragment(shared.saved)}`;
  } catch (error) {
    shared.problem = `${shared.judgement ? "" : "The files could not be checked for credentials: "}${reasonOf(error)}`;
  }
  return shared;
}

function embedCode(link: string): string {
  const fragment = link.slice(link.indexOf("#"));
  return `<script defer src="${siteAddress("embed.js")}"></script>
<iframe title="Live example" style="width: 100%; border: 0" src="${siteAddress("frame.html")}${fragment}"></iframe>
`;
}

function Included({ workspace: { files, before = [] } }: { workspace: Workspace }): JSX.Element {
  const names = [...files.map(({ name }) => name), ...before.map(({ name }) => `${name} (before)`)];
  return (
    <div>
      <h3>It includes {count(names.length, "file")}, and the settings</h3>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be reachable by keyboard */}
      <ul class="share-list share-files" tabIndex={0} aria-label="Included files">
        {names.slice(0, listedUpTo).map((name) => (
          <li key={name} class="chip">
            {name}
          </li>
        ))}
        {names.length > listedUpTo && <li>and {count(names.length - listedUpTo, "more file")}</li>}
      </ul>
    </div>
  );
}

interface OmissionsProps {
  judgement: Judgement;
  keep: readonly string[];
  onKeep(keep: readonly string[]): void;
}

function Omissions({ judgement: { omissions, suffixesDiffer }, keep, onKeep }: OmissionsProps): JSX.Element {
  const kept = new Set(keep);
  const included = omissions.filter(({ id }) => kept.has(id)).length;
  const isAll = included === omissions.length;
  const toggle = ({ id }: Omission): void => onKeep(kept.has(id) ? keep.filter((each) => each !== id) : [...keep, id]);
  return (
    <Callout severity={included > 0 ? "warning" : "note"}>
      <p class="problem-message">
        {included > 0
          ? `Anyone with the link or the zip can read the ${count(included, "ticked value")}.`
          : "Left out of the link and the zip. Tick one to put it back."}
      </p>
      <ul class="share-list" aria-label="Credentials">
        {omissions.slice(0, listedUpTo).map((omission) => (
          <li key={omission.id}>
            <label class="check">
              <input type="checkbox" checked={kept.has(omission.id)} onChange={() => toggle(omission)} />
              <span>
                {omission.key && <code>{omission.key}</code>} {omission.what}{" "}
                <code class="muted">{placeOf(omission)}</code>
              </span>
            </label>
          </li>
        ))}
        {omissions.length > listedUpTo && <li>and {(omissions.length - listedUpTo).toLocaleString("en")} more</li>}
      </ul>
      {suffixesDiffer && <p>A suffix is a hash of the values, so generated names that depend on these will differ.</p>}
      <label class="check">
        <input type="checkbox" checked={isAll} onChange={() => onKeep(isAll ? [] : omissions.map(({ id }) => id))} />
        Include them all: these are demo values
      </label>
    </Callout>
  );
}

async function downloadZip(saved: Saved): Promise<void> {
  const { pack } = await import("../persist/zip");
  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(pack(toArchive(saved)));
  anchor.download = `genscope-${saved.workspace.tool}.zip`;
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
}
