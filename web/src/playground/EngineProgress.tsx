import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { hosts } from "../engine/host";

function slowest(): number | undefined {
  const loading = Object.values(hosts).flatMap((host) => host.progress ?? []);
  return loading.length > 0 ? Math.round(100 * Math.min(...loading)) : undefined;
}

export function EngineProgress(): JSX.Element | null {
  const [percent, setPercent] = useState(slowest);
  useLayoutEffect(() => {
    const update = (): void => setPercent(slowest());
    for (const host of Object.values(hosts)) host.listeners.add(update);
    update();
    return () => {
      for (const host of Object.values(hosts)) host.listeners.delete(update);
    };
  }, []);
  if (percent === undefined) return null;
  return (
    <label class="engine-progress">
      Loading the engine
      <progress max={100} value={percent} />
    </label>
  );
}
