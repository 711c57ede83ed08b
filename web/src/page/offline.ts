import { hosts } from "../engine/host";

/** Starts the service worker, which fetches the whole site, once that cannot slow the module that is wanted now. */
export function workOffline(): void {
  setTimeout(() => {
    if (Object.values(hosts).some((host) => host.progress !== undefined)) return workOffline();
    // Where service workers are off, the page just needs its server.
    navigator.serviceWorker?.register("./service-worker.js").catch(() => undefined);
  }, 1000);
}
