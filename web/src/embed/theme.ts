export type Theme = "light" | "dark";

export function isTheme(value: unknown): value is Theme {
  return value === "light" || value === "dark";
}

/** Every docs generator marks its theme in its own way, but in all of them a dark page has light text. */
export function themeAround(element: Element): Theme {
  const stated = element.getAttribute("theme");
  if (isTheme(stated)) return stated;
  // A canvas turns any way of writing a colour into red, green and blue.
  const context = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (!context) return "light";
  context.fillStyle = getComputedStyle(element).color;
  context.fillRect(0, 0, 1, 1);
  const [red = 0, green = 0, blue = 0] = context.getImageData(0, 0, 1, 1).data;
  return 0.3 * red + 0.6 * green + 0.1 * blue > 140 ? "dark" : "light";
}

/** Tells the theme around an element, now and when it may have changed, until the function that it returns is called. */
export function watchTheme(element: Element, tell: (theme: Theme) => void): () => void {
  const update = (): void => tell(themeAround(element));
  const observer = new MutationObserver(update);
  for (let at: Element | null = element; at; at = at.parentElement) observer.observe(at, { attributes: true });
  const stopped = new AbortController();
  const { signal } = stopped;
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", update, { signal });
  element.ownerDocument.addEventListener("transitionend", (event) => event.propertyName === "color" && update(), {
    signal,
  });
  update();
  return () => {
    observer.disconnect();
    stopped.abort();
  };
}
