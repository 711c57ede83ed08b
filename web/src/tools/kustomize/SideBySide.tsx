import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { EngineResponse } from "../../engine/operations";
import type { Name, Names, Options, Overlay } from "../../engine/types/kustomize";
import { useOnChange } from "../../ui/changes";
import { Empty } from "../../ui/Empty";
import { Table } from "../../ui/Table";
import { useInputs, useTool } from "../../view/context";
import { SourceLink } from "../../view/SourceLink";
import { folderName } from "./OverlayPicker";

const perPage = 8;

type Built = Record<string, EngineResponse<Names> | undefined>;

/** Builds the overlays one after another, so that a keystroke never waits for more than one. */
function useNames(dirs: readonly string[], { skipExternal, rendered }: Options): { built: Built; pending: boolean } {
  const inputs = useInputs();
  const [built, setBuilt] = useState<Built>({});
  const [pending, setPending] = useState(true);
  const request = JSON.stringify([dirs, skipExternal, rendered]);
  useOnChange([inputs, request], () => {
    const superseded = new AbortController();
    setPending(true);
    void (async () => {
      for (const dir of dirs) {
        const response = await inputs.run(
          "kustomize.names",
          { dir, skipExternal, rendered },
          { signal: superseded.signal },
        );
        if (superseded.signal.aborted) return;
        setBuilt((last) => ({ ...last, [`/${dir}`]: response }));
      }
      setPending(false);
    })();
    return () => superseded.abort();
  });
  return { built, pending };
}

interface Props {
  overlays: readonly Overlay[];
  options: Options;
  onChoose(dir: string): void;
}

export function SideBySide({ overlays, options, onChoose }: Props): JSX.Element {
  const { setTab } = useTool();
  const [filter, setFilter] = useState("");
  const [wanted, setStart] = useState(0);
  const all = overlays.filter(({ role }) => role === "overlay").map(({ dir }) => dir);
  const matching = all.filter((dir) => dir.toLowerCase().includes(filter.toLowerCase()));
  const start = wanted < matching.length ? wanted : 0;
  const dirs = matching.slice(start, start + perPage);
  const { built, pending } = useNames(dirs, options);
  if (all.length === 0)
    return <Empty title="No overlays">An overlay is a kustomization that no other one lists.</Empty>;

  const columns = dirs.map((dir) => ({ dir, response: built[`/${dir}`] }));
  const names = columns.flatMap(({ response }) => response?.result?.names ?? []);
  const rows = [...new Map(names.map((name) => [`${name.kind}/${name.declared}`, name])).values()];
  const open = (dir: string, tab: string): void => {
    onChoose(dir);
    setTab(tab);
  };
  return (
    <div class="stack" aria-busy={pending}>
      {all.length > perPage && (
        <div class="row">
          <input
            type="search"
            class="input"
            aria-label="Filter overlays"
            placeholder="Filter overlays"
            value={filter}
            onInput={({ currentTarget }) => setFilter(currentTarget.value)}
          />
          <button type="button" class="button" disabled={start === 0} onClick={() => setStart(start - perPage)}>
            Previous
          </button>
          <button
            type="button"
            class="button"
            disabled={start + perPage >= matching.length}
            onClick={() => setStart(start + perPage)}
          >
            Next
          </button>
          <span class="muted">
            {Math.min(start + 1, matching.length)}–{start + dirs.length} of {matching.length}
          </span>
        </div>
      )}
      <Table
        label="Suffixes by overlay"
        columns={[
          "Generated",
          ...columns.map(({ dir, response }) => (
            <>
              <button
                type="button"
                class="source-link"
                onClick={() => open(dir, response?.result === null ? "problems" : "generated")}
              >
                {folderName(dir)}
              </button>
              <span class="kustomize-under">{stateOf(response)}</span>
            </>
          )),
        ]}
        rowCount={rows.length}
        renderRow={(index) => {
          const { kind, declared } = rows[index] as Name;
          const cells = columns.map(
            ({ response }) => response?.result?.names.filter((n) => n.kind === kind && n.declared === declared) ?? [],
          );
          return (
            <>
              <th scope="row">
                <code>{declared}</code> <span class="muted small">{kind}</span>
              </th>
              {cells.map((cell, column) => (
                <td key={column}>
                  {cell.map(({ suffix, at }, place) => {
                    const twin = cells.findIndex((other) => suffix && other.some((name) => name.suffix === suffix));
                    return (
                      <span key={place} class="kustomize-cell">
                        <SourceLink at={at}>
                          {suffix ? <code class="kustomize-suffix">{suffix}</code> : <i>no suffix</i>}
                        </SourceLink>
                        {twin >= 0 && twin < column && (
                          <span class="kustomize-under">same as {dirs[twin]?.split("/").at(-1)}</span>
                        )}
                      </span>
                    );
                  })}
                  {cell.length === 0 && <span class="muted">{columns[column]?.response ? "–" : "…"}</span>}
                </td>
              ))}
            </>
          );
        }}
      />
      <p class="muted small">Equal suffixes mean equal content, whatever the prefix or namespace.</p>
    </div>
  );
}

function stateOf(response: EngineResponse<Names> | undefined): string {
  if (!response) return "building…";
  if (!response.result) return "does not build";
  return response.result.incomplete ? "incomplete" : `${response.result.names.length} generated`;
}
