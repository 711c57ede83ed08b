import type { JSX } from "preact";
import type { SourceFile } from "../../engine/types/api";
import type { External } from "../../engine/types/kustomize";
import { optionOf, useOption, useTool } from "../../view/context";
import { SourceLink } from "../../view/SourceLink";
import { count } from "../../workspace/count";
import { freeName } from "../../workspace/paths";
import { type Options, withOptions } from "../../workspace/workspace";

const kinds = { remote: "Remote", helm: "Helm chart", plugin: "Plugin" };

/** The files that stand in for external parts. Deleting one takes it back. */
export function renderedOf(files: readonly SourceFile[], options: Options): Record<string, string> {
  const stored = optionOf<Record<string, string>>(options, "rendered", {});
  return Object.fromEntries(Object.entries(stored).filter(([, name]) => files.some((file) => file.name === name)));
}

export function Externals({ externals }: { externals: readonly External[] }): JSX.Element | null {
  const { store, files, options, embedded } = useTool();
  const [skipped, setSkipped] = useOption("skipExternal", false);
  const rendered = renderedOf(files, options);
  if (externals.length === 0) return null;

  const supply = ({ id }: External): void => {
    const stem = `rendered/${id
      .replace(/^\w+:\/\//, "")
      .replace(/[^\w.]+/g, "-")
      .slice(-60)}`;
    const name = freeName(`${stem}.yaml`, files);
    const changes = { rendered: { ...rendered, [id]: name } };
    store.put(`adding ${name}`, [{ name, text: "" }], "files", (next) => withOptions(next, "kustomize", changes));
    store.reveal({ file: name, line: 1, column: 1 });
  };
  const isEmpty = (name: string | undefined): boolean =>
    files.some((file) => file.name === name && !file.text && !file.base64);

  return (
    <section class="card kustomize-externals" aria-label="External parts">
      <div class="row kustomize-controls">
        <h2>{count(externals.length, "part")} that genscope never fetches or runs</h2>
        {externals.some(({ supplied }) => !supplied) && (
          <label class="check">
            <input
              type="checkbox"
              checked={skipped}
              onChange={({ currentTarget }) => setSkipped(currentTarget.checked || undefined)}
            />
            Skip what is not supplied
          </label>
        )}
      </div>
      <ul>
        {externals.map((external, index) => (
          <li key={index} class="row">
            <span class="badge">{kinds[external.kind]}</span>
            <code>
              <SourceLink at={external.at}>{external.id}</SourceLink>
            </code>
            {external.supplied ? (
              <span class="small">
                {isEmpty(rendered[external.id]) ? "paste its output into " : "supplied by "}
                <SourceLink at={{ file: rendered[external.id] ?? "" }} />
              </span>
            ) : (
              external.suppliable &&
              !embedded && (
                <button type="button" class="button button-small" onClick={() => supply(external)}>
                  Supply its output<span class="visually-hidden">: {external.id}</span>
                </button>
              )
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}
