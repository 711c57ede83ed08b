import type { JSX } from "preact";
import { Code } from "../../../ui/Code";
import { useQuery } from "../../../view/query";
import { Pane } from "../Pane";

/** What Kustomize made of a folder, with the values of Secrets masked. */
export function OutputTab({ folder }: { folder: string }): JSX.Element {
  const query = useQuery("kustomize", { dir: folder });
  return (
    <Pane query={query}>{query.result && <Code label={`kustomize build ${folder}`} text={query.result.yaml} />}</Pane>
  );
}
