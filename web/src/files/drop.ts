import { useEffect, useRef, useState } from "preact/hooks";
import { type Intake, readDropped } from "./intake";

/** Takes files dropped anywhere on the page, before an editor can paste them. Returns whether some are held over it. */
export function useDrop(onIntake: ((intake: Promise<Intake>) => void) | undefined): boolean {
  const [hovering, setHovering] = useState(false);
  const latest = useRef(onIntake);
  latest.current = onIntake;
  useEffect(() => {
    const handle = (event: DragEvent): void => {
      if (!latest.current || !event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      setHovering(event.type === "dragover" || (event.type === "dragleave" && event.relatedTarget !== null));
      if (event.type === "drop") latest.current(readDropped(event.dataTransfer));
    };
    const removed = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      window.addEventListener(type, handle, { capture: true, signal: removed.signal });
    }
    return () => removed.abort();
  }, []);
  return hovering;
}
