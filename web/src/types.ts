// What the engine (web/wasm) and the page say to each other.

export type Lang = "ru" | "en";
export type Format = "pdf" | "svg" | "png" | "preview";

/** An error or a warning, in both languages. */
export interface Problem extends Record<Lang, { message: string; hints: string[] }> {
  key: string | null;
  line: number | null;
}

export interface Report {
  title: string;
  pages: number;
  /** Of a page, in millimetres. */
  width: number;
  height: number;
  fields: { cells: number; across_flats: number; side: number; across_corners: number }[];
  warnings: Problem[];
}

export interface Control {
  key: string;
  kind: "switch" | "choice" | "paper" | "count" | "line" | "lines" | "file" | "value";
  label: string;
  example: string;
  choices: [value: string, label: string][];
  /** It belongs in the short form. */
  first: boolean;
}

export interface Topic {
  title: string;
  controls: Control[];
}

export interface Value {
  value: string;
  /** What the template alone gives. */
  base: string;
  /** It would do nothing on this sheet. */
  idle: boolean;
}

export interface Job {
  toml: string;
  files: Map<string, File>;
  format: Format;
  /** A page past the end means the last. */
  page: number | "all";
}

export type Answer = { report: Report; outputs: Blob[] } | { problem: Problem };

/** What the engine threw, or a general apology for anything else, such as running out of memory. */
export function toProblem(thrown: unknown): Problem {
  if (typeof thrown === "string") return JSON.parse(thrown) as Problem;
  return {
    key: null,
    line: null,
    en: { message: "this sheet is too much for the browser", hints: ["try a smaller one"] },
    ru: { message: "браузеру не по силам этот лист", hints: ["попробуйте лист поменьше"] },
  };
}
