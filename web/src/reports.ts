// Made from the Rust types by `UPDATE_DOCS=1 cargo test --lib`.

export type Problem = { code: string, 
/**
 * The control that it belongs to. `None` for a key inside a table, which only the text has.
 */
key: string | null, line: number | null, en: Message, ru: Message, 
/**
 * The keys that would mend it, the likeliest to be wanted first. A key with no value is taken out.
 */
remedies: Array<Array<[string, string | null]>>, };

export type Message = { 
/**
 * It names no key, and leaves out the hints that are only for the text.
 */
plain: string, 
/**
 * The message and every hint, with their keys.
 */
exact: string, 
/**
 * What each remedy does.
 */
actions: Array<string>, };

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
 * On the page that was asked for.
 */
surfaces: Array<Surface>, counts: [number, number], 
/**
 * What its fields are drawn with.
 */
inks: Array<Ink>, 
/**
 * The players' copy differs from the referee's.
 */
has_secrets: boolean, 
/**
 * In a book of puzzles, the first page that has any, counted from 0.
 */
first_puzzle_page: number, };

export type Surface = { field: number, 
/**
 * The centre of the cell on lines 0 and 0, and the way from there to the next line of each.
 */
origin: [number, number], next_x: [number, number], next_y: [number, number], 
/**
 * From a cell's centre. Side `i` runs from corner `i` to the next.
 */
corners: [[number, number], [number, number], [number, number], [number, number], [number, number], [number, number]], 
/**
 * The cells, holes included: a line `x`, and the first and the last `y` of a run along it.
 */
runs: Array<[number, number, number]>, };

export type Report = { title: string, pages: number, paper: PaperReport, cells: number, 
/**
 * Of the first field. A book of text alone has none.
 */
cell_mm: CellSize | null, fields: Array<FieldReport>, smallest_label_pt: number | null, };

export type PaperReport = { name: string | null, width_mm: number, height_mm: number, };

export type CellSize = { across_flats: number, side: number, across_corners: number, };

export type FieldReport = { cells: number, cell_mm: CellSize, };

export type Topic = { title: string, controls: Array<Control>, };

export type Control = { key: string, kind: ControlKind, label: string, 
/**
 * Empty if it speaks of what to type in the text.
 */
help: string, example: string, 
/**
 * Each a value, and what it is called.
 */
choices: Array<[string, string]>, 
/**
 * The least and the most, of a number.
 */
range: [number, number] | null, 
/**
 * It comes first in its group.
 */
first: boolean, 
/**
 * Its place among the controls above the groups, if it is one of those.
 */
top: number | null, 
/**
 * It is shown only for a file that has the key.
 */
is_rare: boolean, };

export type ControlKind = "switch" | "choice" | "paper" | "count" | "length" | "number" | "line" | "lines" | "file" | "color" | "cells" | "list";

export type KeyState = { value: string, 
/**
 * The value without the file.
 */
base: string, 
/**
 * The file has the key.
 */
is_given: boolean, 
/**
 * The items of a list.
 */
items: Array<string>, 
/**
 * It would have no effect on this sheet.
 */
unused: boolean, };

export type Command = { "action": "set", keys: Array<[string, string | null]>, } | { "action": "type", text: string, } | { "action": "draw", target: Target, edit: Edit, };

export type Target = { 
/**
 * Counted from 0.
 */
field: number, touches: Array<Touch>, 
/**
 * The columns and rows of the page that was drawn on, and its cell in millimetres.
 */
counts: [number, number], cell: number, };

export type Edit = { "type": "paint", ink: Ink, } | { "type": "bucket", ink: Ink, } | { "type": "erase", kind: Kind | null, } | { "type": "hole" } | { "type": "explore" } | { "type": "secret" } | { "type": "move", thing: Selected, } | { "type": "restyle", thing: Selected, changes: Style, } | { "type": "delete", thing: Selected, };

export type Selected = { kind: Kind, 
/**
 * Everything that looks like it is selected too.
 */
is_all: boolean, };

export type TablePreview = { taken_for: TableUse | null, 
/**
 * What a column may be: each role, what it is called, and whether several columns may have it.
 */
roles: Array<[string, string, boolean]>, columns: Array<Column>, 
/**
 * The number of each row that is shown, and its field in each of `columns`.
 */
rows: Array<[number, Array<string>]>, heading_row: number | null, 
/**
 * A sheet's text, or for a class the value of `names`. `None` while there is a problem.
 */
result: string | null, 
/**
 * How many pupils, or kinds of counter, there are.
 */
count: number, 
/**
 * Its remedies are the answers to its question.
 */
problem: Problem | null, notes: Array<Problem>, };

export type TableUse = "class" | "map" | "counters";

export type Column = { 
/**
 * Counted from 1.
 */
number: number, role: string | null, };

export type Touch = { x: number, y: number, side: number | null, };

export type Kind = "wall" | "place" | "mark" | "text" | "disc" | "description" | "ship" | "arrow" | "path" | "terrain" | "fill" | "border";

export type Style = { [key in string]: string };

export type Ink = { kind: Kind, style: Style, 
/**
 * Empty if it has no name, and no sign that has one.
 */
label: string, 
/**
 * Of a ship.
 */
length: number, };

export type Inspection = { address: string, 
/**
 * Each kind of thing that is there, the likeliest to be meant first.
 */
things: Array<Found>, };

export type Found = { ink: Ink, 
/**
 * Its cells, or its sides.
 */
touches: Array<Touch>, };

export type DisplayList = { size: [number, number], shapes: Array<Shape>, paints: Array<Paint>, frames: Array<Frame>, 
/**
 * The width and the height of each picture in `pixels`.
 */
pictures: Array<[number, number]>, };

export type Shape = [string, [number, number, number, number]];

export type Paint = { color: string, 
/**
 * Of a line with round ends. 0 fills the shape.
 */
width: number, 
/**
 * A line starts in the middle of a dash.
 */
dash: Array<number>, 
/**
 * The picture that shows inside the shape, and the edges of the rectangle that it covers.
 */
picture: [number, [number, number, number, number]] | null, };

export type Frame = { origin: [number, number], 
/**
 * A quarter anticlockwise.
 */
is_rotated: boolean, 
/**
 * The edges of the part of the page outside which nothing is painted.
 */
clip: [number, number, number, number] | null, };
