import "../src/styles/tokens.css";
import "./manual.css";
import { restoreTheme, toggleTheme } from "../src/page/theme";
import type { Hit } from "./search";

function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function addCopyButtons(): void {
  for (const pre of document.querySelectorAll("main pre")) {
    const button = element("button", { type: "button", className: "copy" }, "Copy");
    button.addEventListener("click", async () => {
      await navigator.clipboard.writeText(pre.textContent);
      button.textContent = "Copied";
      setTimeout(() => button.replaceChildren("Copy"), 1500);
    });
    pre.before(button);
  }
}

async function loadSearch(): Promise<(query: string) => Hit[]> {
  const [{ searcher }, response] = await Promise.all([import("./search"), fetch("search.json")]);
  return searcher(await response.json());
}

function connectSearch(box: HTMLElement, input: HTMLInputElement, found: HTMLElement): void {
  let search: ReturnType<typeof loadSearch> | undefined;
  const linkTo = ({ id, page, title, excerpt }: Hit): HTMLElement =>
    element(
      "a",
      { href: id },
      element("b", {}, page === title ? title : `${page} › ${title}`),
      element("span", {}, excerpt),
    );
  const say = (text: string): HTMLElement[] => [element("p", { role: "status" }, text)];
  const show = async (): Promise<void> => {
    search ??= loadSearch();
    const results = await search.then(
      (run) => run(input.value).map(linkTo),
      () => {
        search = undefined;
        return say("The search could not be loaded. The next key tries again.");
      },
    );
    found.replaceChildren(...(results.length > 0 ? results : say("Nothing found.")));
    found.hidden = input.value.trim() === "";
  };
  input.addEventListener("focus", show);
  input.addEventListener("input", show);
  box.addEventListener("keydown", (event) => {
    const stops: HTMLElement[] = [input, ...found.querySelectorAll("a")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      stops[stops.indexOf(event.target as HTMLElement) + step]?.focus();
    }
    if (event.key === "Enter" && event.target === input) stops[1]?.click();
    if (event.key === "Escape") found.hidden = true;
  });
  document.addEventListener("click", (event) => {
    if (event.target !== input) found.hidden = true;
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === input) return;
    event.preventDefault();
    input.focus();
  });
}

restoreTheme();
document.querySelector(".theme")?.addEventListener("click", toggleTheme);
addCopyButtons();

const box = document.querySelector("search");
const [input, found] = [box?.querySelector("input"), box?.querySelector("div")];
if (box && input && found) connectSearch(box, input, found);

const wide = matchMedia("(min-width: 900px)");
function foldPages(): void {
  document.querySelector("nav details")?.toggleAttribute("open", wide.matches);
}
wide.addEventListener("change", foldPages);
foldPages();
