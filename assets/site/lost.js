// Leads a reader from a mistyped address to the link that was meant, or else offers the home page.

/** Russian letters, and the Latin ones that they are typed for. */
const RUSSIAN = "авекмнорстух";
const LATIN = "abekmhopctyx";

/** What is left of an address without its case, its alphabet, and the end of a sentence. */
function plain(/** @type {string} */ path) {
  return path
    .toLowerCase()
    .replace(/\s|[^\p{L}\p{N}]+$/gu, "")
    .replace(/\/index\.html$/, "")
    .replace(/./gu, (letter) => LATIN[RUSSIAN.indexOf(letter)] ?? letter);
}

function decoded(/** @type {string} */ path) {
  try {
    return decodeURIComponent(path);
  } catch {
    // A percent sign that starts no code.
    return path;
  }
}

/** The site's folder on this host: that of `--base-url`, or the nearest that has its list of links. */
async function siteRoot() {
  const { base } = document.body.dataset;
  if (base) return new URL(base).pathname;
  const folders = location.pathname.split("/").slice(0, -1);
  for (; folders.length > 1; folders.pop()) {
    const folder = `${location.origin}${folders.join("/")}/`;
    const list = await fetch(`${folder}links.json`).catch(() => null);
    if (list?.ok) break;
  }
  return `${folders.join("/")}/`;
}

void siteRoot().then((root) => {
  const home = location.origin + root;
  for (const link of document.querySelectorAll("a"))
    link.href = home + link.dataset.page;
  const typed = decoded(location.pathname).slice(decoded(root).length);
  const links = (document.body.dataset.links ?? "").split(" ");
  const meant = links.filter((link) => plain(link) === plain(typed));
  // A link of ours that the host lacks must not send the reader round in a circle.
  if (meant.length && !meant.includes(typed)) location.replace(home + meant[0]);
  document.body.dataset.ready = "true";
});
