// The page's address, which holds a link to what the sheet shows, and its entry in the browser's
// history, which tells which of the kept sheets that is. The link is made in a worker, after a pause.
import { EngineClient } from "../engine/engine-client";
import type { Answer } from "../engine/types";
import { SITE, withStorage } from "./database";
import { filesOf } from "./files";
import type { KeptSheet } from "./my-sheets";

/** A change of address holds the page up, and older Safari allows only 100 in 30 seconds. */
const PAUSE = 700;
/** Messengers and mail cut longer links. */
export const LONGEST = 8000;
/** Stands in the address while the open sheet has no link. */
export const NO_LINK = "#no-link";
const engine = new EngineClient();
let timer = 0;
let newest: {
  sheet: KeptSheet;
  text: string;
  link: Promise<Answer<string> | null>;
} | null = null;

function addressWith(hash: string): URL {
  const url = new URL(location.href);
  url.searchParams.delete("sheet");
  url.hash = hash;
  return url;
}

/** Gives false if the browser refuses, as Safari does after too many changes. */
function replaceAddress({ id }: KeptSheet, hash: string): boolean {
  try {
    if (location.hash !== hash || sheetIdInHistory() !== id)
      history.replaceState({ id }, "", addressWith(hash));
    return true;
  } catch {
    return false;
  }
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

/** Puts the link of `sheet` into the address now, and gives it. Null if a newer one is wanted. */
export async function writeAddress(
  sheet: KeptSheet,
): Promise<Answer<string> | null> {
  clearTimeout(timer);
  const { text } = sheet;
  if (newest?.sheet !== sheet || newest.text !== text) {
    const ask = async (): Promise<Answer<string> | null> =>
      engine.run("link", text, await filesOf(sheet, text));
    newest = { sheet, text, link: ask() };
  }
  const asked = newest;
  const answer = await asked.link;
  if (!answer || asked !== newest || sheet.text !== text) return null;
  if (
    !replaceAddress(sheet, "result" in answer ? `#${answer.result}` : NO_LINK)
  )
    writeAddressSoon(sheet);
  return answer;
}

export function writeAddressSoon(sheet: KeptSheet): void {
  forgetAddress();
  timer = window.setTimeout(() => void writeAddress(sheet), PAUSE);
}

/** For when the link that is there may show what the sheet no longer does. */
export function clearAddress(sheet: KeptSheet): void {
  replaceAddress(sheet, NO_LINK);
}

/** For when the browser goes to another entry, which a link that is on its way must not overwrite. */
export function forgetAddress(): void {
  clearTimeout(timer);
  newest = null;
}

/** A new entry in the browser's history, so that Back returns to what was shown before. */
export function pushAddress(sheet: KeptSheet | null): void {
  forgetAddress();
  try {
    history.pushState(
      sheet && { id: sheet.id },
      "",
      addressWith(sheet ? NO_LINK : ""),
    );
  } catch {
    // The entry that is there will serve.
  }
  if (sheet) void writeAddress(sheet);
}
