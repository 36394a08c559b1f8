// Reading a user's file, on the page or in a worker.
import { classList, openFile } from "engine";
import type { FileToOpen } from "./types";

export function readFile({
  name,
  bytes,
  lang,
  nameColumn,
}: FileToOpen): string {
  return nameColumn === undefined
    ? openFile(name, bytes, lang)
    : classList(name, bytes, nameColumn);
}
