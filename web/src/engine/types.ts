// What the page and its workers say to each other. What the engine says is in reports.ts.
import type { DisplayList, Problem, Summary } from "../reports";
import type { Tasks } from "./tasks";

export type Lang = "ru" | "en";
export type Format = "pdf" | "svg" | "png" | "preview";
/** The user's pictures and fonts, by name. */
export type Files = Map<string, ArrayBuffer>;
/** Keys and their values. A key with none is taken out. */
export type Keys = Problem["remedies"][number];

export interface Job {
  toml: string;
  files: Files;
  format: Format;
  /** A page past the end means the last. */
  page: number | "all";
}

/** A display list with its two arrays. */
export interface Picture {
  list: DisplayList;
  marks: Float32Array;
  pixels: Uint8Array;
}

export interface Made {
  summary: Summary;
  /** Of a preview. */
  picture?: Picture;
  outputs: Blob[];
}

export interface Order {
  task: keyof Tasks;
  inputs: unknown[];
  fonts: Uint8Array[];
}
export type Answer<T> = { result: T } | { problem: Problem };
export type Progress = [done: number, total: number];

/** What the engine threw, or a general apology for anything else, such as running out of memory. */
export function toProblem(thrown: unknown): Problem {
  if (typeof thrown === "string") return JSON.parse(thrown) as Problem;
  const told = (plain: string): Problem["en"] => ({
    plain,
    exact: plain,
    actions: [],
  });
  return {
    code: "browser",
    key: null,
    line: null,
    remedies: [],
    en: told(
      "The browser could not make this sheet. Check the connection, or try a smaller sheet.",
    ),
    ru: told(
      "Браузер не смог сделать этот лист. Проверьте подключение или попробуйте лист поменьше.",
    ),
  };
}
