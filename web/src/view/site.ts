/** The address of a file of the built site. This code is served from its assets/, on the page and in an embed alike. */
export function siteAddress(path: string): string {
  return import.meta.url.replace(/assets\/[^/]*$/, "") + path;
}
