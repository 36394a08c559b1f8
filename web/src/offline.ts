// The service worker: keeps one whole version of the sheet maker, and swaps it only for another whole one.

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
  skipWaiting(): Promise<void>;
};
// Several sites may share one host, so the name has the folder in it.
const family = `hexsheet ${worker.registration.scope} `;

async function install(): Promise<void> {
  const cache = await caches.open(family + VERSION);
  await cache.addAll(
    FILES.map((name) => new Request(name, { cache: "no-cache" })),
  );
  await worker.skipWaiting();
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
  if (kept) return new Response(kept.body, kept);
  const fetched = await fetch(request);
  // The fallback fonts are fetched only when a sheet needs them, and kept from then on.
  if (fetched.ok && path.endsWith("/fonts.js"))
    await (await caches.open(family + VERSION)).put(path, fetched.clone());
  return fetched;
}

addEventListener("install", (event) => (event as Lasting).waitUntil(install()));
addEventListener("activate", (event) =>
  (event as Lasting).waitUntil(activate()),
);
addEventListener("fetch", (event) =>
  (event as Fetching).respondWith(answer((event as Fetching).request)),
);

export {};
