import { defineElement, type Load } from "./element";
import { serveFrames } from "./frames";
import { offerBlocks } from "./offer";
import type { SiteSettings } from "./site";

/** Put in by bundling/loader.ts. */
declare const MOUNT: string;

// A module has no currentScript, and a classic script from another origin cannot import by a relative address.
const classic = document.currentScript instanceof HTMLScriptElement ? document.currentScript : undefined;
// A relative src is read against the page's address, which a site's router may change, so it is read at once.
const mount = classic ? new URL(MOUNT, classic.src).href : MOUNT;
const load: Load = () => import(/* @vite-ignore */ mount);

/** Each is an attribute of the script, or in its query for a site generator that writes only the address. */
function settingsOf(script: HTMLScriptElement): SiteSettings {
  const query = new URL(script.src).searchParams;
  const value = (name: string): string | undefined => script.dataset[name] ?? query.get(name) ?? undefined;
  const address = (name: string): string | undefined => {
    const given = value(name);
    return given && new URL(given, given.startsWith("/") ? location.href : script.src).href;
  };
  return {
    blocks: value("blocks"),
    tabs: value("tabs"),
    files: { fleet: address("fleet"), repository: address("repository"), template: address("template") },
  };
}

const scripts = classic ? [classic] : [...document.querySelectorAll<HTMLScriptElement>("script[src*='embed.js']")];
const settings = scripts
  .map(settingsOf)
  .find(({ blocks, tabs, files }) => [blocks, tabs, ...Object.values(files)].some((value) => value !== undefined));

if (!customElements.get("genscope-playground")) serveFrames();
defineElement(load);
offerBlocks(load, settings ?? { files: {} });
