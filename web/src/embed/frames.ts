/** What frame.html tells the page that holds it. */
export interface HeightMessage {
  type: "genscope:height";
  height: number;
}

/** Gives each iframe that shows frame.html the height that it asks for. */
export function fitFrames(): void {
  const frames = (): HTMLIFrameElement[] => [...document.querySelectorAll("iframe")];
  window.addEventListener("message", ({ data, source }: MessageEvent<Partial<HeightMessage> | null>) => {
    if (data?.type !== "genscope:height" || typeof data.height !== "number") return;
    const frame = frames().find((each) => each.contentWindow === source);
    if (frame) frame.style.height = `${data.height + frame.offsetHeight - frame.clientHeight}px`;
  });
  // A frame may have spoken before this script was listening.
  for (const frame of frames().filter(({ src }) => src.includes("/frame.html")))
    frame.contentWindow?.postMessage("genscope:measure", "*");
}
