import type { JSX } from "preact";
import { Callout } from "../../../ui/Callout";
import { useTool } from "../../../view/context";
import { foldersToBuild } from "../../../workspace/repository";

const offeredAtOnce = 4;

/** Offers to build the kustomizations that change a raw file. */
export function BuildOffer({ folders }: { folders: readonly string[] }): JSX.Element {
  const { options, setOptions } = useTool();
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
            onClick={() => setOptions({ kustomize: [...foldersToBuild(options), ...offer] })}
          >
            Build {offer.length > 1 ? `${offer.length} folders` : offer[0] === "." ? "the folder" : offer[0]} first
          </button>
        ))}
      </p>
    </Callout>
  );
}
