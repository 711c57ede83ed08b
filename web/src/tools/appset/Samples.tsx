import type { JSX } from "preact";
import type { Result } from "../../engine/types/appset";
import { Callout } from "../../ui/Callout";
import { useFrame } from "../../view/context";
import { fileNamed } from "../../workspace/workspace";
import { parametersFile } from "./settings/stored";

/** Says what is made up for a fragment, with the way to change it. */
export function Samples({ result }: { result: Result }): JSX.Element {
  const { store, embedded } = useFrame();
  const parameters = result.sets.find(({ fragment }) => fragment?.parameters)?.fragment?.parameters;
  const fleet = store.findings.problems.value.find(({ code }) => code === "sample-fleet")?.file;
  const edit = (): void => {
    if (!fileNamed(store.files.peek(), parametersFile))
      store.put("adding sample parameters", [{ name: parametersFile, text: parameters, role: "asset" }]);
    store.reveal({ file: parametersFile });
  };
  const note = (text: string, label: string, onClick: () => void): JSX.Element => (
    <Callout severity="note">
      <p class="row">
        {text}
        <button type="button" class="button button-small" onClick={onClick}>
          {label}
        </button>
      </p>
    </Callout>
  );
  return (
    <>
      {parameters &&
        note("This template has no generator, so its parameters are made up.", "Edit the parameters", edit)}
      {fleet &&
        !embedded &&
        note("The sample clusters are made up.", `Delete ${fleet}`, () => store.remove(fleet, "files"))}
    </>
  );
}
