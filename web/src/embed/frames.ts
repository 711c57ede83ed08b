import { type Theme, watchTheme } from "./theme";

/** What frame.html tells the page that holds it. */
export interface HeightMessage {
  type: "genscope:height";
  height: number;
}

/** What the page tells frame.html. */
export interface ThemeMessage {
  type: "genscope:theme";
  theme: Theme;
}

/** Gives each iframe that shows frame.html the height that it asks for, and the page's theme. */
export function serveFrames(): void {
  const frames = (): HTMLIFrameElement[] => [...document.querySelectorAll("iframe")];
  const watched = new Map<HTMLIFrameElement, () => void>();
  window.addEventListener("message", ({ data, source }: MessageEvent<Partial<HeightMessage> | null>) => {
    if (data?.type !== "genscope:height" || typeof data.height !== "number") return;
    const frame = frames().find((each) => each.contentWindow === source);
    if (!frame) return;
    frame.style.height = `${data.height + frame.offsetHeight - frame.clientHeight}px`;
    for (const [other, stop] of watched) {
      if (other.isConnected && other !== frame) continue;
      stop();
      watched.delete(other);
    }
    const tell = (theme: Theme): void =>
      frame.contentWindow?.postMessage({ type: "genscope:theme", theme } satisfies ThemeMessage, "*");
    watched.set(frame, watchTheme(frame, tell));
  });
  // A frame may have spoken before this script was listening.
  for (const frame of frames().filter(({ src }) => src.includes("/frame.html")))
    frame.contentWindow?.postMessage("genscope:measure", "*");
}
