import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, normalize } from "node:path";

export const siteFolder = join(import.meta.dirname, "../../../.build/site");

const types = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/**
 * A plain static host on loopback: no compression, and no type that it knows for a module.
 * `folders` maps a URL prefix to a folder, and `pages` maps a path to its content.
 */
export async function serve({ folders = {}, pages = {}, headers = {} }) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const path = decodeURIComponent(new URL(request.url, "http://localhost").pathname).replace(/\/$/, "/index.html");
    requests.push(path);
    const prefix = Object.keys(folders).find((each) => path.startsWith(each));
    const body =
      pages[path] ??
      (prefix &&
        (await readFile(join(folders[prefix], normalize(path.slice(prefix.length - 1)))).catch(() => undefined)));
    const status = body !== undefined ? 200 : path === "/favicon.ico" ? 204 : 404;
    response.writeHead(status, {
      "Content-Type": types[extname(path)] ?? "text/plain",
      "Content-Length": Buffer.byteLength(body ?? ""),
      ...headers,
    });
    response.end(body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const close = () => {
    server.closeAllConnections();
    return new Promise((resolve) => server.close(resolve));
  };
  return { origin: `http://127.0.0.1:${server.address().port}`, requests, close };
}
