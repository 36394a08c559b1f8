// Reading a user's file, on the page or in a worker.
import { classList, openFile } from "engine";
import type { FileToOpen } from "./types";

export function readFile(file: FileToOpen): string {
  const { name, bytes, headings, lang } = file;
  return file.isClassList
    ? classList(name, bytes, headings)
    : openFile(name, bytes, headings, lang);
}
