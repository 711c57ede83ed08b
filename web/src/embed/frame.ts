import { defineElement } from "./element";
import type { HeightMessage, ThemeMessage } from "./frames";
import { isTheme, type Theme, watchTheme } from "./theme";

const attributes = "tool src example options selector overlay lesson tab tabs hide readonly theme".split(" ");

defineElement(() => import("./mount"));

const query = new URLSearchParams(location.search);
const element = document.createElement("genscope-playground");
for (const name of attributes) {
  if (query.has(name)) element.setAttribute(name, query.getAll(name).join(" "));
}
if (location.hash) element.setAttribute("link", location.hash);
element.style.margin = document.body.style.margin = "0";
document.body.append(element);

// On the page's own origin, the frame needs no script on the other side.
const frame = window.frameElement as HTMLElement | null;

function tellHeight(): void {
  const height = Math.ceil(element.getBoundingClientRect().height);
  if (height === 0) return;
  parent.postMessage({ type: "genscope:height", height } satisfies HeightMessage, "*");
  if (frame) frame.style.height = `${height + frame.offsetHeight - frame.clientHeight}px`;
}

function follow(theme: Theme): void {
  document.documentElement.style.colorScheme = theme;
}

new ResizeObserver(() => requestAnimationFrame(tellHeight)).observe(element);
window.addEventListener("message", ({ data, source }: MessageEvent<string | Partial<ThemeMessage> | null>) => {
  if (data === "genscope:measure") tellHeight();
  else if (source === parent && typeof data === "object" && data?.type === "genscope:theme" && isTheme(data.theme))
    follow(data.theme);
});
if (frame) window.addEventListener("pagehide", watchTheme(frame, follow));
