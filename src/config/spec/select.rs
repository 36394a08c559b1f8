//! From addresses, lists, ranges, lines and rings as typed to the cells of a board.

use std::{
    cell::OnceCell,
    sync::atomic::{AtomicBool, AtomicUsize, Ordering},
};

use crate::{
    config::{
        Value,
        keys::{CellsKeys, LabelKeys},
    },
    diagnostic::{Diagnostic, Location, Origin, Rank, Result, excerpt},
    hex::{AddressError, Addressing, Board, Cell},
    i18n::say,
    limits,
};

/// How many columns or rows past the board's edge an address can still be read.
const BEYOND: i32 = 100;
/// How many dashes are tried as the middle of a range, since an address may itself contain dashes.
const MAX_DASHES: usize = 4;
/// A mistyped address is compared with at most this many cells, so that the error comes quickly.
const MAX_COMPARED: usize = 10_000;

/// The words that may stand among addresses, or in place of one.
pub const SELECTOR_WORDS: [&str; 10] = [
    "all",
    "все",
    "ring",
    "кольцо",
    "within",
    "радиус",
    "auto",
    "none",
    "true",
    "false",
];

pub struct Selector<'a> {
    pub board: &'a Board,
    pub addressing: &'a Addressing,
    /// How many cells the sheet's selectors have visited in all. [`Self::spend`] limits that.
    visited: &'a AtomicUsize,
    /// See [`Self::past_the_edge`].
    has_gone_past: Option<&'a AtomicBool>,
    wider: OnceCell<Addressing>,
}

impl<'a> Selector<'a> {
    pub fn new(board: &'a Board, addressing: &'a Addressing, visited: &'a AtomicUsize) -> Self {
        Self {
            board,
            addressing,
            visited,
            has_gone_past: None,
            wider: OnceCell::new(),
        }
    }

    /// A selector that also accepts single addresses past the board's edge, and then sets `has_gone_past`.
    pub fn past_the_edge(self, has_gone_past: &'a AtomicBool) -> Self {
        Self {
            has_gone_past: Some(has_gone_past),
            ..self
        }
    }

    pub fn goes_past_the_edge(&self) -> bool {
        self.has_gone_past.is_some()
    }

    pub fn find(&self, value: &Value) -> Option<Cell> {
        if self.addressing.is_several(&value.text) && self.addressing.is_several(&value.plain()) {
            return None;
        }
        let read = |text: &str| self.addressing.read(text, self.board).ok();
        let on_board = read(&value.text).or_else(|| read(&value.plain()));
        if on_board.is_some() {
            return on_board;
        }
        let has_gone_past = self.has_gone_past?;
        let (cell, _) = self.outside(value).filter(|&(_, is_exact)| is_exact)?;
        has_gone_past.store(true, Ordering::Relaxed);
        Some(cell)
    }

    /// The address of a cell, on the board or past its edge, if it has one that reads back.
    pub fn write(&self, cell: Cell) -> Option<String> {
        if self.board.contains(cell) {
            return Some(self.addressing.write(cell));
        }
        let wider = self.wider();
        let is_named = |axis: usize| wider.lines(cell)[axis] < wider.labels(axis).len();
        let address = (is_named(0) && is_named(1)).then(|| wider.write(cell))?;
        let is_on_board = self.addressing.read(&address, self.board).is_ok();
        (!is_on_board && wider.read_loosely(&address) == Some((cell, true))).then_some(address)
    }

    /// `cells` as a list, if each has an address. Three or more in a row along a lane become a range.
    pub fn write_list(&self, cells: &[Cell]) -> Option<String> {
        let lane = |cell: &Cell| self.board.orientation().lane(*cell);
        let mut parts = Vec::new();
        for run in cells.chunk_by(|a, b| (lane(a).0, lane(a).1 + 2) == lane(b)) {
            let range = format!(
                "{}..{}",
                self.write(run[0])?,
                self.write(run[run.len() - 1])?
            );
            let read = || self.many(&[Value::built_in(CellsKeys::at, &range)]);
            if run.len() > 2 && read().is_ok_and(|read| read == run) {
                parts.push(range);
                continue;
            }
            for &cell in run {
                parts.push(self.write(cell)?);
            }
        }
        Some(parts.join(self.list_separator()))
    }

    /// A comma, or a semicolon if the addresses themselves contain commas.
    pub fn list_separator(&self) -> &'static str {
        let example = self.addressing.write(self.board.cells()[0]);
        if example.contains(',') { "; " } else { ", " }
    }

    fn wider(&self) -> &Addressing {
        self.wider.get_or_init(|| self.addressing.widened(BEYOND))
    }

    pub fn one(&self, value: &Value) -> Result<Cell> {
        self.find(value).ok_or_else(|| self.explain(value))
    }

    fn on_board(&self, value: &Value) -> Result<Cell> {
        let cell = self.find(value).filter(|&cell| self.board.contains(cell));
        cell.ok_or_else(|| self.explain(value))
    }

    /// Where an address would lie if the board were larger, and whether that is exactly a cell.
    pub(super) fn outside(&self, value: &Value) -> Option<(Cell, bool)> {
        self.wider().read_loosely(&value.plain())
    }

    pub fn spend(&self, cells: usize, origin: &Origin) -> Result<()> {
        let max = limits::PAINTED;
        if self.visited.fetch_add(cells, Ordering::Relaxed) + cells > max {
            Err(origin.error(say!(ranges_too_large, max)))
        } else {
            Ok(())
        }
    }

    /// Splits a list into its items, without splitting an address such as `3,4` at its own comma.
    pub fn parts(&self, item: &Value) -> Vec<Value> {
        if !self.addressing.write(self.board.cells()[0]).contains(',') {
            return item.split(&[',', ';', '\n']);
        }
        let is_whole = |part: &Value| {
            // A range `3,4..5,6` and a side `3,4:top` each start with an address.
            let first = part
                .text
                .split("..")
                .next()
                .and_then(|start| start.split(':').next());
            part.text.contains(['>', '|'])
                || self.find(part).is_some()
                || first.is_some_and(|first| {
                    first.contains(',') && self.find(&part.with(first)).is_some()
                })
        };
        let split = |part: Value| {
            if is_whole(&part) {
                vec![part]
            } else {
                part.split(&[','])
            }
        };
        item.split(&[';', '\n'])
            .into_iter()
            .flat_map(split)
            .collect()
    }

    /// Every cell that `items` name.
    pub fn many(&self, items: &[Value]) -> Result<Vec<Cell>> {
        let mut cells = Vec::new();
        for item in items {
            if let Some(cell) = self.find(item) {
                cells.push(cell);
                continue;
            }
            for part in self.parts(item) {
                match self.find(&part) {
                    Some(cell) => cells.push(cell),
                    None => cells.extend(self.several(&part)?),
                }
            }
        }
        Ok(cells)
    }

    /// The cells of a line, a ring, a range, `all`, or addresses separated by spaces.
    fn several(&self, value: &Value) -> Result<Vec<Cell>> {
        if let [first, rest @ ..] = &value.stops()[..]
            && !rest.is_empty()
        {
            let mut cells = vec![self.one(first)?];
            for stop in rest {
                let (from, to) = (cells[cells.len() - 1], self.one(stop)?);
                let mut line = self.board.orientation().line(from, to);
                line.retain(|&cell| cell == from || cell == to || self.board.contains(cell));
                self.spend(line.len(), &stop.origin)?;
                cells.extend(&line[1..]);
            }
            return Ok(cells);
        }
        if value.is("all") || value.text.to_lowercase() == "все" {
            self.spend(self.board.cells().len(), &value.origin)?;
            return Ok(self.board.cells().to_vec());
        }
        if let Some(cells) = self.ring_or_disc(value)? {
            return Ok(cells);
        }
        if let Some(cells) = self.typed_range(value)? {
            return Ok(cells);
        }
        let spaced = value.split(&[' ']);
        if spaced.iter().any(|part| self.find(part).is_some()) {
            spaced.iter().map(|part| self.one(part)).collect()
        } else {
            Err(self.explain(value))
        }
    }

    /// `5E ring 2` is the cells two steps from 5E, in order round it, and `5E within 2` those no further.
    fn ring_or_disc(&self, value: &Value) -> Result<Option<Vec<Cell>>> {
        let text = value.text.replace(char::is_whitespace, " ");
        let split = |words: [&str; 2]| words.into_iter().find_map(|word| text.split_once(word));
        let ring = split([" ring ", " кольцо "]);
        let disc = split([" within ", " радиус "]);
        let Some((centre, steps)) = ring.or(disc) else {
            return Ok(None);
        };
        let centre = self.one(&value.with(centre))?;
        let steps = value.with(steps).count(0, 2 * limits::SIDE)? as usize;
        let orientation = self.board.orientation();
        let mut cells = Vec::new();
        if ring.is_some() {
            cells = orientation.ring(centre, steps);
        } else if 3 * steps * steps > self.board.cells().len() {
            cells.extend(self.board.cells());
        } else {
            cells.extend((0..=steps).flat_map(|steps| orientation.ring(centre, steps)));
            self.sort_in_board_order(&mut cells);
        }
        self.spend(cells.len(), &value.origin)?;
        cells.retain(|&cell| {
            self.board.contains(cell) && self.board.distance(cell, centre) <= steps
        });
        Ok(Some(cells))
    }

    /// `1A..3C` or `1A-3C`. A dash makes a range only if there is an address on each side of it.
    fn typed_range(&self, value: &Value) -> Result<Option<Vec<Cell>>> {
        let text = value.text.as_str();
        for dots in ["...", "..", "…", ":"] {
            if let Some((from, to)) = text.split_once(dots) {
                let from = self.on_board(&value.with(from))?;
                let to = self.on_board(&value.with(to))?;
                return self.range(from, to, &value.origin).map(Some);
            }
        }
        for (at, dash) in text.match_indices(['-', '–', '—']).take(MAX_DASHES) {
            let end = |text: &str| {
                self.find(&value.with(text))
                    .filter(|&cell| self.board.contains(cell))
            };
            if let Some(from) = end(&text[..at])
                && let Some(to) = end(&text[at + dash.len()..])
            {
                return self.range(from, to, &value.origin).map(Some);
            }
        }
        Ok(None)
    }

    /// The cells in the columns and rows from `from` to `to`, in the board's order.
    fn range(&self, from: Cell, to: Cell, origin: &Origin) -> Result<Vec<Cell>> {
        let a = self.addressing.lines(from);
        let b = self.addressing.lines(to);
        let [columns, rows] = [0, 1].map(|axis| a[axis].min(b[axis])..a[axis].max(b[axis]) + 1);
        let crossings = columns.len() * rows.len();
        let all = self.board.cells();
        self.spend(crossings.min(all.len()), origin)?;
        let mut cells = Vec::new();
        if crossings >= all.len() {
            let is_between = |&&cell: &&Cell| {
                let [column, row] = self.addressing.lines(cell);
                columns.contains(&column) && rows.contains(&row)
            };
            cells.extend(all.iter().filter(is_between));
            return Ok(cells);
        }
        for column in columns {
            cells.extend(
                rows.clone()
                    .filter_map(|row| self.addressing.cell([column, row])),
            );
        }
        cells.retain(|&cell| self.board.contains(cell));
        self.sort_in_board_order(&mut cells);
        Ok(cells)
    }

    fn sort_in_board_order(&self, cells: &mut [Cell]) {
        cells.sort_unstable_by_key(|&cell| self.board.index(cell));
    }

    /// The cell whose address is spelt most like `typed`, if at most half of that is wrong.
    fn spelt_like(&self, typed: &str) -> Option<Cell> {
        let typed = typed.to_uppercase();
        let slips =
            |cell: &Cell| strsim::levenshtein(&typed, &self.addressing.write(*cell).to_uppercase());
        let cells = self.board.cells().iter().copied().take(MAX_COMPARED);
        cells
            .min_by_key(slips)
            .filter(|cell| 2 * slips(cell) <= typed.chars().count())
    }

    /// The error for a value that names no cell.
    fn explain(&self, value: &Value) -> Diagnostic {
        let Location { source, span } = &value.origin.place;
        let typed = source.name.as_ref().and(source.text.get(span.clone()));
        let is_relettered =
            value.origin.rank >= Rank::File && typed.is_some_and(|it| !it.contains(&value.text));
        self.nearest_misses(value)
            .hint(is_relettered.then(|| say!(relettered_hint)))
    }

    fn nearest_misses(&self, value: &Value) -> Diagnostic {
        let shown = value.shown();
        let nearest = |cell: Cell| say!(nearest_cell_hint, address = self.addressing.write(cell));
        let placed = self
            .outside(value)
            .map(|(place, _)| self.board.nearest(place));
        if let Err(AddressError::NoCellAt(lines)) = self.addressing.read(&value.plain(), self.board)
        {
            let column = &self.addressing.labels(0)[lines[0]];
            let beside = self.addressing.beside(lines, self.board);
            let hint = (!beside.is_empty()).then(|| say!(beside_hint, cells = beside.join(", ")));
            return value
                .error(say!(no_such_cell, column, shown))
                .hint(placed.map(nearest))
                .hint(hint);
        }
        let span = |axis: usize| {
            let labels = self.addressing.labels(axis);
            excerpt(&format!("{} … {}", labels[0], labels[labels.len() - 1]))
        };
        let columns = span(0);
        let rows = span(1);
        let example = self.addressing.write(self.board.cells()[0]);
        let meant = placed.or_else(|| self.spelt_like(&shown));
        let error = value
            .error(say!(bad_address, shown))
            .hint(meant.map(nearest))
            .hint(say!(extent_hint, columns, rows, example));
        let is_russian = |text: &str| text.chars().any(|c| ('Ё'..='ё').contains(&c));
        if is_russian(&shown) && !is_russian(&(columns + &rows)) {
            error.remedy(
                say!(russian_letters_hint),
                &[(LabelKeys::letters, "russian")],
            )
        } else {
            error
        }
    }
}
