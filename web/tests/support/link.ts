import { deflateSync, inflateSync } from "node:zlib";

// The link format, written from its description and not with the page's code.

export const encodeLink = (stored: object) => `v1.${deflateSync(JSON.stringify(stored)).toString("base64url")}`;

export const decodeLink = (link: string) =>
  inflateSync(Buffer.from(link.split(/#v\d\./)[1] ?? "", "base64url")).toString();
