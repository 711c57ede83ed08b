import "./element";
import type { HeightMessage } from "./frames";

const query = new URLSearchParams(location.search);
const element = document.createElement("genscope-playground");
for (const name of ["tool", "src", "example", "options", "selector", "overlay", "lesson", "tab", "readonly", "theme"]) {
  if (query.has(name)) element.setAttribute(name, query.getAll(name).join(" "));
}
if (location.hash) element.setAttribute("link", location.hash);
element.style.margin = document.body.style.margin = "0";
document.body.append(element);

function tellHeight(): void {
  const height = Math.ceil(element.getBoundingClientRect().height);
  if (height === 0) return;
  parent.postMessage({ type: "genscope:height", height } satisfies HeightMessage, "*");
  // Of the same origin, it needs no script on the other side.
  const frame = window.frameElement as HTMLElement | null;
  if (frame) frame.style.height = `${height + frame.offsetHeight - frame.clientHeight}px`;
}

new ResizeObserver(() => requestAnimationFrame(tellHeight)).observe(element);
window.addEventListener("message", ({ data }) => data === "genscope:measure" && tellHeight());
