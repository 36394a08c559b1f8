// The preview with its facts, and printing.
import { describe, find, make } from "./dom";
import type { Report } from "./types";
import { lang, words } from "./words";

const picture = find<HTMLImageElement>("preview");
const number = new Intl.NumberFormat(lang, { maximumFractionDigits: 2 });

export function showPage(blob: Blob, report: Report, page: number): void {
  URL.revokeObjectURL(picture.src);
  Object.assign(picture, { src: URL.createObjectURL(blob), alt: report.title, hidden: false });
  picture.style.setProperty("--shape", String(report.width / report.height));
  const [field] = report.fields;
  if (field) {
    const cells = report.fields.map((each) => number.format(each.cells)).join("\u00a0+\u00a0");
    const [flats, side, corners] = [number.format(field.across_flats), number.format(field.side), number.format(field.across_corners)];
    find("facts").textContent = words.facts(flats, side, corners, cells, report.pages);
  }
  find("warnings").replaceChildren(...report.warnings.map((warning) => make("li", {}, describe(warning))));
  find("pager").hidden = report.pages < 2;
  find("place").textContent = words.page(page + 1, report.pages);
  // The browser's own Print command gives the page on show, at true size.
  find("page-size").textContent = `@page { size: ${report.width}mm ${report.height}mm; margin: 0 }`;
  setPaper([picture.src], report);
}

function setPaper(urls: string[], report: Report): HTMLImageElement[] {
  const pages = urls.map((src) => make("img", { src, alt: "" }));
  for (const page of pages) page.style.cssText = `width: ${report.width}mm; height: ${report.height}mm`;
  find("paper").replaceChildren(...pages);
  return pages;
}

export async function printPages(blobs: Blob[], report: Report): Promise<void> {
  const urls = blobs.map((blob) => URL.createObjectURL(blob));
  await Promise.all(setPaper(urls, report).map((page) => page.decode()));
  urls.forEach((url) => URL.revokeObjectURL(url));
  window.print();
}
