// Made from the Rust types by `UPDATE_DOCS=1 cargo test --lib`.

export type Problem = { code: string, 
/**
 * The key whose control shows the problem. `None` for a key inside a table, which has no control.
 */
key: string | null, line: number | null, en: Message, ru: Message, 
/**
 * The keys to set for each remedy, the likeliest remedy first. A key with no value is removed.
 */
remedies: Array<Array<[string, string | null]>>, };

export type Message = { 
/**
 * The message with the form's labels in place of keys, and without hints about editing the text.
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
 * Each page's width and height, in millimetres.
 */
sizes: Array<[number, number]>, 
/**
 * How many sheets are printed, however many share a page.
 */
sheets: number, warnings: Array<Problem>, values: { [key in string]: KeyState }, 
/**
 * The fields that can be drawn on, on the page that was asked for.
 */
surfaces: Array<Surface>, counts: [number, number], 
/**
 * The inks that the sheet's fields use.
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
 * The centre of the cell (0, 0). `next_x` and `next_y` are the offsets for adding 1 to `x` and to `y`.
 */
origin: [number, number], next_x: [number, number], next_y: [number, number], 
/**
 * Offsets from a cell's centre. Side `i` runs from corner `i` to the next.
 */
corners: [[number, number], [number, number], [number, number], [number, number], [number, number], [number, number]], 
/**
 * The cells, holes included, as vertical runs: `[x, first y, last y]`.
 */
runs: Array<[number, number, number]>, };

export type Report = { title: string, pages: number, paper: PaperReport, cells: number, 
/**
 * The first field's cell size. A document of text alone has none.
 */
cell_mm: CellSize | null, fields: Array<FieldReport>, smallest_label_pt: number | null, };

export type PaperReport = { name: string | null, width_mm: number, height_mm: number, };

export type CellSize = { across_flats: number, side: number, across_corners: number, };

export type FieldReport = { cells: number, cell_mm: CellSize, };

export type Topic = { title: string, controls: Array<Control>, };

export type Control = { key: string, kind: ControlKind, label: string, 
/**
 * Empty if the key's help only makes sense to someone who edits the text.
 */
help: string, example: string, 
/**
 * Pairs of a value and its label.
 */
choices: Array<[string, string]>, 
/**
 * The min and the max of a number.
 */
range: [number, number] | null, 
/**
 * The control comes first in its group.
 */
first: boolean, 
/**
 * The control's position above the groups, if it stands there.
 */
top: number | null, 
/**
 * The control is shown only if the file has the key.
 */
is_rare: boolean, };

export type ControlKind = "switch" | "choice" | "paper" | "count" | "length" | "number" | "line" | "lines" | "file" | "color" | "cells" | "list";

export type KeyState = { value: string, 
/**
 * The value that the template or the default would give.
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
 * The key is not in the file, and would have no effect on this sheet.
 */
unused: boolean, };

export type Command = { "action": "set", keys: Array<[string, string | null]>, } | { "action": "type", text: string, } | { "action": "draw", target: Target, edit: Edit, };

export type Target = { 
/**
 * Counted from 0.
 */
field: number, touches: Array<Touch>, 
/**
 * The columns and rows that the preview showed, and its cell size in millimetres.
 */
counts: [number, number], cell: number, };

export type Edit = { "type": "paint", ink: Ink, } | { "type": "bucket", ink: Ink, } | { "type": "erase", kind: Kind | null, } | { "type": "hole" } | { "type": "explore" } | { "type": "secret" } | { "type": "move", thing: Selected, } | { "type": "restyle", thing: Selected, changes: Style, } | { "type": "delete", thing: Selected, };

export type Selected = { kind: Kind, 
/**
 * Everything that looks the same is selected too.
 */
is_all: boolean, };

export type TablePreview = { taken_for: TableUse | null, 
/**
 * The roles that a column may have: each one's name, its label, and whether several columns may have it.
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
 * The problem's remedies are the possible answers to the question that it asks.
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
 * Empty if the style has no name, sign or text to call it by.
 */
label: string, 
/**
 * A ship's length in cells. Other kinds ignore it.
 */
length: number, };

export type Inspection = { address: string, 
/**
 * One thing of each kind that is there, the one that the user most likely means first.
 */
things: Array<Found>, };

export type Found = { ink: Ink, 
/**
 * The cells or the sides that the thing covers.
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
