import { useLayoutEffect, useState } from "preact/hooks";

type Theme = "light" | "dark";

/** Every docs generator marks its theme in its own way, but in all of them a dark page has light text. */
function themeAround(element: HTMLElement): Theme {
  const stated = element.getAttribute("theme");
  if (stated === "light" || stated === "dark") return stated;
  // A canvas turns any way of writing a colour into red, green and blue.
  const context = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (!context) return "light";
  context.fillStyle = getComputedStyle(element).color;
  context.fillRect(0, 0, 1, 1);
  const [red = 0, green = 0, blue = 0] = context.getImageData(0, 0, 1, 1).data;
  return 0.3 * red + 0.6 * green + 0.1 * blue > 140 ? "dark" : "light";
}

export function useHostTheme(element: HTMLElement): Theme {
  const [theme, setTheme] = useState(() => themeAround(element));
  useLayoutEffect(() => {
    const update = (): void => setTheme(themeAround(element));
    const observer = new MutationObserver(update);
    for (let at: HTMLElement | null = element; at; at = at.parentElement) observer.observe(at, { attributes: true });
    const removed = new AbortController();
    const { signal } = removed;
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", update, { signal });
    document.addEventListener("transitionend", (event) => event.propertyName === "color" && update(), { signal });
    return () => {
      observer.disconnect();
      removed.abort();
    };
  }, [element]);
  return theme;
}
