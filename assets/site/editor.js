// A service worker for the one address that the sheet maker's own cannot reach: `editor` without its
// last slash. A host leads on from there, and this does the same offline.
addEventListener("fetch", (event) => {
  const fetching =
    /** @type {Event & { request: Request, respondWith(response: Response): void }} */ (
      event
    );
  const url = new URL(fetching.request.url);
  if (url.pathname !== location.pathname.replace(/\.js$/, "")) return;
  url.pathname += "/";
  fetching.respondWith(Response.redirect(url));
});
