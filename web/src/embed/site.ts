import type { Shared } from "../engine/types/example";

/** What the script tag says, for every page of a site. */
export interface SiteSettings {
  /** A CSS selector for the blocks to offer. An empty one is all of them. */
  blocks?: string | undefined;
  tabs?: string | undefined;
  /** The addresses of what the examples share. */
  files: { [Name in keyof Shared]?: string | undefined };
}

/** What an opened example needs of the place where it is shown. */
export interface Host {
  element: HTMLElement;
  root: HTMLElement;
  /** Takes the place of the site's own block, and returns how tall that was. */
  replaceBlock(): number;
  close(): void;
}
