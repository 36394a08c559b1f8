// What the page and its workers say to each other. What the engine says is in reports.ts.
import type { Problem, Summary } from "./reports";

export type Lang = "ru" | "en";
export type Format = "pdf" | "svg" | "png" | "preview";
/** The user's pictures and fonts, by name. */
export type Files = Map<string, ArrayBuffer>;

export interface Job {
  toml: string;
  files: Files;
  format: Format;
  /** A page past the end means the last. */
  page: number | "all";
}

export interface Made {
  summary: Summary;
  outputs: Blob[];
}

export type Answer = Made | { problem: Problem };
export interface FileToOpen {
  name: string;
  bytes: Uint8Array;
  /** It is a class list. Empty leaves the choice of a column to the engine. */
  nameColumn?: string;
}
export type Opened = { text: string } | { problem: Problem };
export type Progress = [done: number, total: number];

/** What the engine threw, or a general apology for anything else, such as running out of memory. */
export function toProblem(thrown: unknown): Problem {
  if (typeof thrown === "string") return JSON.parse(thrown) as Problem;
  return {
    code: "browser",
    key: null,
    line: null,
    remedies: [],
    en: {
      message: "the browser could not make this sheet",
      hints: ["check the connection, or try a smaller sheet"],
    },
    ru: {
      message: "браузер не смог сделать этот лист",
      hints: ["проверьте подключение или попробуйте лист поменьше"],
    },
  };
}
