// Taking a page's display list out of the engine, on the page or in a worker.
import type { Pages } from "engine";
import type { DisplayList } from "../reports";
import type { Picture } from "./types";

export function pictureOf(pages: Pages, page: number): Picture {
  const preview = pages.preview(page);
  const { list, marks, pixels } = preview;
  preview.free();
  return { list: JSON.parse(list) as DisplayList, marks, pixels };
}
