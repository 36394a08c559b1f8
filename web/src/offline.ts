// The service worker: keeps one whole version of the sheet maker. A newer one waits until every page
// of the old has closed, so no page loads another version's engine.

interface Lasting extends Event {
  waitUntil(work: Promise<unknown>): void;
}

interface Fetching extends Event {
  request: Request;
  respondWith(response: Promise<Response>): void;
}

const worker = self as unknown as {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void> };
};
// Several sites may share one host, so the name has the folder in it.
const family = `hexsheet ${worker.registration.scope} `;

async function install(): Promise<void> {
  const cache = await caches.open(family + VERSION);
  await cache.addAll(
    FILES.map((name) => new Request(name, { cache: "no-cache" })),
  );
}

async function activate(): Promise<void> {
  const older = (await caches.keys()).filter(
    (name) => name.startsWith(family) && name !== family + VERSION,
  );
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

async function answer(request: Request): Promise<Response> {
  const path = new URL(request.url).pathname.replace(/\/$/, "/index.html");
  const kept = await caches.match(path, { cacheName: family + VERSION });
  // A browser will not navigate to an answer that is marked as redirected, as index.html is on some hosts.
  return kept ? new Response(kept.body, kept) : fetch(request);
}

addEventListener("install", (event) => (event as Lasting).waitUntil(install()));
addEventListener("activate", (event) =>
  (event as Lasting).waitUntil(activate()),
);
addEventListener("fetch", (event) =>
  (event as Fetching).respondWith(answer((event as Fetching).request)),
);

export {};
