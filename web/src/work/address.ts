// The page's address, which holds the whole sheet, and its entry in the browser's history, which
// tells which of the kept sheets that is.
import { encodeLink } from "engine";
import { SITE, withStorage } from "./database";
import type { KeptSheet } from "./my-sheets";

/** A change of address holds the page up, and older Safari allows only 100 in 30 seconds. */
const PAUSE = 700;
/** Messengers and mail cut longer links. */
export const LONGEST = 8000;
let timer = 0;
let waiting: KeptSheet | null = null;

/** With no sheet, the gallery's. */
function addressOf(sheet: KeptSheet | null): URL {
  const url = new URL(location.href);
  url.searchParams.delete("sheet");
  url.hash = sheet ? encodeLink(sheet.text) : "";
  return url;
}

export function sheetIdInHistory(): string | undefined {
  return (history.state as { id?: string } | null)?.id;
}

/**
 * If the address changes while a reload is under way, Chromium loads the old address and drops the
 * entry's state. So the tab carries the sheet's id over by itself.
 */
export function keepSheetIdOverReload(): void {
  const key = `${SITE} open sheet`;
  const [arrival] = performance.getEntriesByType("navigation");
  const isReload = (arrival as PerformanceNavigationTiming)?.type === "reload";
  const id = withStorage("sessionStorage", (storage) => storage.getItem(key));
  if (id && isReload && !sheetIdInHistory()) history.replaceState({ id }, "");
  addEventListener("pagehide", () =>
    withStorage("sessionStorage", (storage) =>
      storage.setItem(key, sheetIdInHistory() ?? ""),
    ),
  );
}

export function flushAddress(): void {
  clearTimeout(timer);
  try {
    if (waiting)
      history.replaceState({ id: waiting.id }, "", addressOf(waiting));
    waiting = null;
  } catch {
    timer = window.setTimeout(flushAddress, 5 * PAUSE);
  }
}

export function writeAddress(sheet: KeptSheet): void {
  waiting = sheet;
  clearTimeout(timer);
  timer = window.setTimeout(flushAddress, PAUSE);
}

/** For when the browser has gone to another entry, which the waiting sheet must not overwrite. */
export function forgetAddress(): void {
  waiting = null;
}

/** A new entry in the browser's history, so that Back returns to what was shown before. */
export function pushAddress(sheet: KeptSheet | null): void {
  flushAddress();
  try {
    history.pushState(sheet && { id: sheet.id }, "", addressOf(sheet));
  } catch {
    if (sheet) writeAddress(sheet);
  }
}
