import type { JSX } from "preact";
import { useBench } from "../../../shell/bench";
import { Callout } from "../../../ui/Callout";
import { foldersToBuild } from "../settings/stored";

const offeredAtOnce = 4;

/** Offers to build the kustomizations that change a raw file. */
export function BuildOffer({ folders }: { folders: readonly string[] }): JSX.Element {
  const { workspace, setOptions } = useBench();
  const offers = folders.length > offeredAtOnce ? [folders] : folders.map((folder) => [folder]);
  return (
    <Callout severity="warning">
      <p class="row">
        This is the result of the raw files, which a kustomization changes.
        {offers.map((offer) => (
          <button
            key={offer[0]}
            type="button"
            class="button button-small"
            onClick={() => setOptions({ kustomize: [...foldersToBuild(workspace), ...offer] })}
          >
            Build {offer.length > 1 ? `${offer.length} folders` : offer[0] === "." ? "the folder" : offer[0]} first
          </button>
        ))}
      </p>
    </Callout>
  );
}
