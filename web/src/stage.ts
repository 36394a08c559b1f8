// The preview, with its facts and its zoom.
import { find } from "./dom";
import type { Summary } from "./reports";
import { lang, words } from "./words";

const picture = find<HTMLImageElement>("preview");
const desk = find("desk");
const sheet = find("sheet");
const number = new Intl.NumberFormat(lang, { maximumFractionDigits: 2 });
const touches = new Map<number, PointerEvent>();
let zoom = 1;

export function showPage(
  blob: Blob,
  { report, sizes, sheets }: Summary,
  page: number,
): void {
  const old = picture.src;
  const [width, height] = sizes[page] ?? [1, 1];
  Object.assign(picture, {
    src: URL.createObjectURL(blob),
    alt: report.title,
    hidden: false,
  });
  setTimeout(() => URL.revokeObjectURL(old), 1000);
  sheet.style.setProperty("--shape", String(width / height));
  const cells = report.fields
    .map((each) => number.format(each.cells))
    .join("\u00a0+\u00a0");
  find("facts").textContent =
    words.facts(
      number.format(report.cell_mm.across_flats),
      cells,
      report.pages,
    ) + (sheets > 1 ? words.sheets(sheets) : "");
  find("pager").hidden = report.pages < 2;
  find("place").textContent = words.page(page + 1, report.pages);
}

/** The point at `x`, `y` of the window stays where it is. */
function zoomBy(factor: number, x?: number, y?: number): void {
  const before = sheet.getBoundingClientRect();
  const frame = desk.getBoundingClientRect();
  const at = [
    x ?? frame.x + frame.width / 2,
    y ?? frame.y + frame.height / 2,
  ] as const;
  zoom = Math.min(12, Math.max(1, zoom * factor));
  sheet.style.setProperty("--zoom", String(zoom));
  const after = sheet.getBoundingClientRect();
  const grown = after.width / before.width;
  desk.scrollBy(
    after.x + (at[0] - before.x) * grown - at[0],
    after.y + (at[1] - before.y) * grown - at[1],
  );
}

function pinch(event: PointerEvent): void {
  const old = touches.get(event.pointerId);
  const other = [...touches.values()].find(
    (each) => each.pointerId !== event.pointerId,
  );
  if (old) touches.set(event.pointerId, event);
  if (!old || !other) return;
  const apart = (one: PointerEvent): number =>
    Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) || 1;
  zoomBy(apart(event) / apart(old), other.clientX, other.clientY);
}

export function watchZoom(): void {
  find("closer").onclick = () => zoomBy(1.5);
  find("farther").onclick = () => zoomBy(1 / 1.5);
  sheet.onwheel = (event) => {
    // A whole page on show leaves the wheel to scroll on.
    if (zoom > 1 || event.deltaY < 0) event.preventDefault();
    zoomBy(event.deltaY < 0 ? 1.15 : 1 / 1.15, event.clientX, event.clientY);
  };
  desk.onpointerdown = (event) => touches.set(event.pointerId, event);
  desk.onpointermove = pinch;
  for (const name of ["pointerup", "pointercancel"] as const)
    addEventListener(name, (event) => touches.delete(event.pointerId));
}
