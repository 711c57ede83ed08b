import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Session } from "../engine/session";
import type { SourceFile } from "../engine/types/api";
import type { ToolId } from "../shell/catalog";
import { type Workspace, withFiles } from "../shell/workspace";
import { Callout } from "../ui/Callout";
import { CopyButton } from "../ui/CopyButton";
import { count } from "../ui/count";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { reasonOf } from "../ui/reason";
import { encodeFragment } from "./link";
import { type Redacted, redact } from "./redaction";

const listedUpTo = 50;
/** Past this, some chat and mail programs cut a link. */
const safeLength = 8000;

export function ShareDialog({
  tool,
  workspace,
  onClose,
}: {
  tool: ToolId;
  workspace: Workspace;
  onClose(): void;
}): JSX.Element {
  const [redacted, setRedacted] = useState<Redacted>();
  const [include, setInclude] = useState(false);
  const [link, setLink] = useState<string>();
  const [problem, setProblem] = useState<string>();
  const shared = include ? workspace : redacted?.workspace;
  const omissions = redacted?.omissions ?? [];

  useEffect(() => {
    const session = new Session();
    redact(session, tool, workspace)
      .then(setRedacted, (error: unknown) =>
        setProblem(`The files could not be checked for credentials: ${reasonOf(error)}`),
      )
      .finally(() => session.close());
  }, [tool, workspace]);

  useEffect(() => {
    if (!shared) return;
    let wanted = true;
    encodeFragment({ tool, workspace: shared, redacted: !include && omissions.length > 0 }).then(
      (fragment) => wanted && setLink(`${location.origin}${location.pathname}#${fragment}`),
      (error: unknown) => wanted && setProblem(reasonOf(error)),
    );
    return () => {
      wanted = false;
    };
  }, [tool, shared, include, omissions.length]);

  const toggle = (): void => {
    setLink(undefined);
    setProblem(undefined);
    setInclude(!include);
  };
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
        {redacted && omissions.length === 0 && (
          <Callout severity="note">No credentials were found, so nothing is left out.</Callout>
        )}
        {omissions.length > 0 && (
          <>
            <Callout severity={include ? "warning" : "note"}>
              <p class="problem-message">
                {include ? "Anyone with the link or the zip can read these:" : "Left out of the link and the zip:"}
              </p>
              {/* biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be reachable by keyboard */}
              <ul class="share-omissions" tabIndex={0} aria-label="Credentials">
                {omissions.slice(0, listedUpTo).map((each, index) => (
                  <li key={index}>
                    {each.what}{" "}
                    <code class="muted">{`${each.file}:${each.line}${each.before ? " (before)" : ""}`}</code>
                  </li>
                ))}
                {omissions.length > listedUpTo && <li>and {omissions.length - listedUpTo} more</li>}
              </ul>
              {!include && redacted?.suffixesDiffer && (
                <p>A suffix is a hash of the values, so those of generated Secrets will differ.</p>
              )}
            </Callout>
            <label class="check">
              <input type="checkbox" checked={include} onChange={toggle} />
              Include them: these are demo values
            </label>
          </>
        )}
        <div class="row">
          <button type="button" class="button" disabled={!shared} onClick={() => shared && downloadZip(tool, shared)}>
            <Icon name="download" />
            Download zip
          </button>
          <span class="muted small">The command line reads it as a folder.</span>
        </div>
      </div>
    </Dialog>
  );
}

async function downloadZip(tool: ToolId, { files: own, before, options: { script } }: Workspace): Promise<void> {
  const { pack } = await import("../files/zip");
  const hasSteps = tool === "lab" && typeof script === "string";
  const files = hasSteps ? withFiles(own, [{ name: "steps.sh", text: `${script.trimEnd()}\n` }]) : own;
  const below = (folder: string, side: readonly SourceFile[]): SourceFile[] =>
    side.map((file) => ({ ...file, name: `${folder}/${file.name}` }));
  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(pack(before ? [...below("before", before), ...below("after", files)] : files));
  anchor.download = `genscope-${tool}.zip`;
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
}
