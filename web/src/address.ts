// The page's address, which holds the whole sheet.
import { encodeLink } from "engine";

/** Older Safari allows 100 changes of address in 30 seconds. */
const PAUSE = 400;
/** Messengers and mail cut longer links. */
export const LONGEST = 8000;
let timer = 0;
let waiting: string | null = null;

export function flushAddress(): void {
  clearTimeout(timer);
  timer = 0;
  try {
    const url = new URL(location.href);
    url.searchParams.delete("sheet");
    if (waiting !== null)
      history.replaceState(
        null,
        "",
        Object.assign(url, { hash: encodeLink(waiting) }),
      );
    waiting = null;
  } catch {
    timer = window.setTimeout(flushAddress, 5 * PAUSE);
  }
}

export function writeAddress(toml: string): void {
  waiting = toml;
  timer ||= window.setTimeout(flushAddress, PAUSE);
}

/** A new entry in the browser's history, so that Back returns to the sheet before. */
export function pushAddress(toml: string): void {
  flushAddress();
  try {
    history.pushState(null, "", `#${encodeLink(toml)}`);
  } catch {
    writeAddress(toml);
  }
}
