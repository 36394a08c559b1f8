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

/** A host's cache may still serve a file of the version before. Then nothing is kept, until a later visit. */
async function fetchOwn(name: string): Promise<[string, Response]> {
  const response = await fetch(`${name}?${VERSION}`, { cache: "no-cache" });
  // Read at once: bodies that wait would take up all of the browser's connections.
  const body = await response.blob();
  const isOwn = name.endsWith(".png") || (await body.text()).includes(VERSION);
  if (!response.ok || !isOwn) throw new Error(`${name} is of another version`);
  return [name, new Response(body)];
}

async function install(): Promise<void> {
  const files = await Promise.all(FILES.map(fetchOwn));
  const cache = await caches.open(family + VERSION);
  await Promise.all(files.map(([name, response]) => cache.put(name, response)));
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
