// The engine's quick answers, which the page asks for itself. Each throws as the engine does.
import * as engine from "engine";
import type {
  Command,
  Ink,
  Inspection,
  KeyState,
  Target,
  Topic,
} from "../reports";
import { lang } from "../words";
import { pictureOf } from "./picture";
import type { Picture } from "./types";

export type Values = Record<string, KeyState | undefined>;

export const apply = (toml: string, command: Command): string =>
  engine.apply(toml, JSON.stringify(command));

export const inspect = (
  toml: string,
  target: Target,
  isAll: boolean,
): Inspection =>
  JSON.parse(engine.inspect(toml, JSON.stringify(target), isAll)) as Inspection;

export const values = (toml: string): Values =>
  JSON.parse(engine.values(toml)) as Values;

export const topics = (): Topic[] => JSON.parse(engine.form(lang)) as Topic[];

export const readyMadeInks = (): Ink[] =>
  JSON.parse(engine.palette(lang)) as Ink[];

export function pictureOfInk(ink: Ink): Picture {
  const toml = engine.sample(JSON.stringify(ink));
  const pages = new engine.Pages(toml, new engine.Files());
  const picture = pictureOf(pages, 0);
  pages.free();
  return picture;
}
