import type { ComponentChildren, JSX } from "preact";
import type { Setting } from "../../../engine/types/appset";
import { IconButton } from "../../../ui/Icon";
import { useTool } from "../../../view/context";
import { repositoriesOf } from "../../../workspace/repository";
import { BuildChoice } from "../build/BuildChoice";
import { ControllerSettings } from "./ControllerSettings";
import { PairForm } from "./PairForm";
import { isFolder, type Settings } from "./stored";

/** What Argo CD knows and the manifests do not say. */
export function SettingsTab({ settings, used = [] }: { settings: Settings; used?: readonly Setting[] }): JSX.Element {
  return (
    <>
      <Section title="Argo CD">
        <ControllerSettings settings={settings} used={used} />
      </Section>
      <Section title="Build with Kustomize first">
        <BuildChoice />
      </Section>
      <Section title="Repositories">
        <Repositories />
      </Section>
      <Section title="Kubernetes versions">
        <Versions stated={settings.clusterVersions ?? {}} />
      </Section>
    </>
  );
}

function Section({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <div class="card stack">
      <h2>{title}</h2>
      {children}
    </div>
  );
}

function Repositories(): JSX.Element {
  const { files, options, setOptions } = useTool();
  const named = repositoriesOf(options);
  const without = (url: string | undefined): unknown[] => named.filter((each) => each.url !== url);
  const add = (folder: string, typed: string): boolean => {
    const url = typed.replace(/\/\/.*@/, "//") || undefined; // options are stored and shared as they are
    setOptions({ repositories: [...without(url), { url, folder }] });
    return true;
  };
  return (
    <>
      <p class="small muted">
        Git generators read a repository, and each Application's paths are looked up in it.{" "}
        {isFolder(files)
          ? "The open folder stands for every repository that is not listed here."
          : "Drop a folder on the page, or name “.” to use these files."}
      </p>
      {named.map(({ url, folder }) => (
        <Entry
          key={url}
          subject={url ?? "any other repository"}
          value={folder}
          onRemove={() => setOptions({ repositories: without(url) })}
        />
      ))}
      <PairForm
        action="Add repository"
        first={["Folder", "charts"]}
        second={["Repository URL", "https://git.example.com/charts.git"]}
        onAdd={add}
      />
    </>
  );
}

function Versions({ stated }: { stated: Record<string, string> }): JSX.Element {
  const { setOptions } = useTool();
  const add = (cluster: string, version: string): boolean => {
    setOptions({ clusterVersions: { ...stated, [cluster]: version } });
    return true;
  };
  const remove = (cluster: string): void =>
    setOptions({ clusterVersions: Object.fromEntries(Object.entries(stated).filter(([name]) => name !== cluster)) });
  return (
    <>
      <p class="small muted">
        Argo CD asks a cluster for its version, and labels a Secret that has{" "}
        <code>argocd.argoproj.io/auto-label-cluster-info</code>. State the answer here.
      </p>
      {Object.entries(stated).map(([cluster, version]) => (
        <Entry key={cluster} subject={cluster} value={version} onRemove={() => remove(cluster)} />
      ))}
      <PairForm action="State version" first={["Cluster", "prod-eu"]} second={["Version", "v1.34.1"]} onAdd={add} />
    </>
  );
}

function Entry({ subject, value, onRemove }: { subject: string; value: string; onRemove(): void }): JSX.Element {
  return (
    <p class="row">
      <span class="appset-value">{subject}</span>
      <span class="chip">{value}</span>
      <IconButton icon="trash" label={`Remove ${subject}`} onClick={onRemove} />
    </p>
  );
}
