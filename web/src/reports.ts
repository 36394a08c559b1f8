// Made from the Rust types by `UPDATE_DOCS=1 cargo test --lib`.

export type Problem = { code: string, 
/**
 * The control that it belongs to. `None` for a key inside a table, which only the text has.
 */
key: string | null, line: number | null, en: Told, ru: Told, 
/**
 * For each hint, the keys that carry it out. A key with no value is taken out.
 */
remedies: Array<Array<[string, string | null]>>, };

export type Told = { message: string, hints: Array<string>, };

export type Summary = { report: Report, 
/**
 * Of each page, in millimetres.
 */
sizes: Array<[number, number]>, 
/**
 * Copies, each of which may hold several.
 */
sheets: number, warnings: Array<Problem>, values: { [key in string]: KeyState }, 
/**
 * The first field's cells on the page that was asked for, holes included.
 */
targets: Array<Target>, counts: [number, number], };

export type Target = { address: string, centre: [number, number], corners: [[number, number], [number, number], [number, number], [number, number], [number, number], [number, number]], };

export type Report = { title: string, pages: number, paper: PaperReport, cells: number, cell_mm: CellSize, fields: Array<FieldReport>, smallest_label_pt: number | null, };

export type PaperReport = { name: string | null, width_mm: number, height_mm: number, };

export type CellSize = { across_flats: number, side: number, across_corners: number, };

export type FieldReport = { cells: number, cell_mm: CellSize, };

export type Topic = { title: string, controls: Array<Control>, };

export type Control = { key: string, kind: "switch" | "choice" | "paper" | "count" | "length" | "line" | "lines" | "file" | "color" | "value", label: string, help: string, example: string, 
/**
 * Each a value, and what it is called.
 */
choices: Array<[string, string]>, 
/**
 * Shown before "more".
 */
first: boolean, };

export type Palette = { symbol: Array<[string, string]>, mark: Array<[string, string]>, };

export type KeyState = { value: string, 
/**
 * The value without the file.
 */
base: string, 
/**
 * It would have no effect on this sheet.
 */
idle: boolean, };

export type Gesture = { tool: Tool, 
/**
 * The colour, the symbol, the mark or the text.
 */
value: string, 
/**
 * Addresses, in the order that they were touched.
 */
cells: Array<string>, 
/**
 * From the summary of the page that was drawn on.
 */
counts: [number, number], };

export type Tool = "fill" | "symbol" | "mark" | "text" | "ship" | "path" | "edge" | "hole" | "erase";
