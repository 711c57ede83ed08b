interface WorkerEvent extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

declare const self: {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: "install" | "activate" | "fetch", listener: (event: WorkerEvent) => void): void;
};

/** Put in by bundling/offline.ts. */
declare const RELEASE: { id: string; files: string[] };

const release = RELEASE;
const { scope } = self.registration;
const cachePrefix = `genscope ${scope} `;
const cacheName = cachePrefix + release.id;

async function install(): Promise<void> {
  const cache = await caches.open(cacheName);
  await cache.addAll(
    release.files.map((name) => new Request(scope + name, { cache: isHashed(name) ? "default" : "reload" })),
  );
  await self.skipWaiting();
}

async function dropOlderReleases(): Promise<void> {
  const older = (await caches.keys()).filter((name) => name.startsWith(cachePrefix) && name !== cacheName);
  await Promise.all(older.map((name) => caches.delete(name)));
  await self.clients.claim();
}

function isHashed(name: string): boolean {
  return name.startsWith("assets/");
}

/** A name with a hash never changes. The rest come from the server while it answers, so a new release shows at once. */
async function answer(request: Request, name: string): Promise<Response> {
  const cached = await caches.match(scope + name, { cacheName, ignoreVary: true });
  if (cached && isHashed(name)) return cached;
  // A copy, since a page may not be a response that was redirected.
  return fetch(request).catch(() => (cached ? new Response(cached.body, cached) : Response.error()));
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(dropOlderReleases()));
self.addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  const name = url.slice(scope.length).replace(/[?#].*/, "") || "index.html";
  if (method === "GET" && url.startsWith(scope) && release.files.includes(name))
    event.respondWith(answer(event.request, name));
});

export {};
