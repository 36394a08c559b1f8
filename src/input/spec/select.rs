//! From addresses, lists, ranges, lines and rings as typed to the cells of a board.

use std::{
    cell::OnceCell,
    sync::atomic::{AtomicUsize, Ordering},
};

use crate::{
    diagnostic::{Diagnostic, Origin, Result, excerpt},
    hex::{AddressError, Addressing, Board, Cell},
    input::{Value, keys::LabelKeys},
    limits,
    wording::say,
};

/// How many lines past the board an address is still understood, to name the nearest cell.
const BEYOND: i32 = 100;

pub struct Selector<'a> {
    pub board: &'a Board,
    pub addressing: &'a Addressing,
    /// The cells that the sheet's selections have looked at, for the limit on that.
    visited: &'a AtomicUsize,
    wider: OnceCell<Addressing>,
}

impl<'a> Selector<'a> {
    pub fn new(board: &'a Board, addressing: &'a Addressing, visited: &'a AtomicUsize) -> Self {
        Self {
            board,
            addressing,
            visited,
            wider: OnceCell::new(),
        }
    }

    pub fn find(&self, value: &Value) -> Option<Cell> {
        self.addressing
            .read(&value.text, self.board)
            .or_else(|_| self.addressing.read(&value.plain(), self.board))
            .ok()
    }

    pub fn one(&self, value: &Value) -> Result<Cell> {
        self.find(value).ok_or_else(|| self.explain(value))
    }

    /// The place that an address would name if the board went on, and whether a cell would lie just there.
    pub(super) fn outside(&self, value: &Value) -> Option<(Cell, bool)> {
        self.wider
            .get_or_init(|| self.addressing.widened(BEYOND))
            .read_loosely(&value.plain())
    }

    pub fn spend(&self, cells: usize, origin: &Origin) -> Result<()> {
        let most = limits::PAINTED;
        if self.visited.fetch_add(cells, Ordering::Relaxed) + cells > most {
            Err(origin.error(say!(ranges_too_large, most)))
        } else {
            Ok(())
        }
    }

    /// The items of a list. The separator of an address may itself be a comma.
    pub fn parts(&self, item: &Value) -> Vec<Value> {
        let has_commas = self.addressing.write(self.board.cells()[0]).contains(',');
        let is_whole = has_commas && (self.find(item).is_some() || item.text.contains(['>', '|']));
        item.split(if is_whole {
            &[';', '\n']
        } else {
            &[',', ';', '\n']
        })
    }

    /// Every cell that `items` name.
    pub fn many(&self, items: &[Value]) -> Result<Vec<Cell>> {
        let mut cells = Vec::new();
        for part in items.iter().flat_map(|item| {
            if self.find(item).is_some() {
                vec![item.clone()]
            } else {
                self.parts(item)
            }
        }) {
            match self.find(&part) {
                Some(cell) => cells.push(cell),
                None => cells.extend(self.several(&part)?),
            }
        }
        Ok(cells)
    }

    fn several(&self, value: &Value) -> Result<Vec<Cell>> {
        let text = value.text.as_str();
        if let [first, rest @ ..] = &value.stops()[..]
            && !rest.is_empty()
        {
            let mut cells = vec![self.one(first)?];
            for stop in rest {
                let line = self.board.line(cells[cells.len() - 1], self.one(stop)?);
                self.spend(line.len(), &stop.origin)?;
                cells.extend(&line[1..]);
            }
            return Ok(cells);
        }
        self.spend(self.board.cells().len(), &value.origin)?;
        if value.is("all") || text.to_lowercase() == "все" {
            return Ok(self.board.cells().to_vec());
        }
        if let Some(round) = self.round(value) {
            return round;
        }
        let range = |from: Cell, to: Cell| self.range(from, to);
        if let Some((from, to)) = ["...", "..", "…", ":"]
            .iter()
            .find_map(|dots| text.split_once(dots))
        {
            return Ok(range(
                self.one(&value.with(from))?,
                self.one(&value.with(to))?,
            ));
        }
        let ends = |(at, dash): (usize, &str)| {
            Some(range(
                self.find(&value.with(&text[..at]))?,
                self.find(&value.with(&text[at + dash.len()..]))?,
            ))
        };
        if let Some(cells) = text.match_indices(['-', '–', '—']).take(4).find_map(ends) {
            return Ok(cells);
        }
        let spaced = value.split(&[' ']);
        if spaced.iter().any(|part| self.find(part).is_some()) {
            spaced.iter().map(|part| self.one(part)).collect()
        } else {
            Err(self.explain(value))
        }
    }

    /// `5E ring 2` is the cells two steps from 5E, and `5E within 2` those no further.
    fn round(&self, value: &Value) -> Option<Result<Vec<Cell>>> {
        let words = [
            (" ring ", true),
            (" кольцо ", true),
            (" within ", false),
            (" радиус ", false),
        ];
        let text = value.text.replace(char::is_whitespace, " ");
        let ((centre, steps), is_ring) = words
            .into_iter()
            .find_map(|(word, is_ring)| Some((text.split_once(word)?, is_ring)))?;
        let cells = |centre: Cell, steps: usize| {
            let is_in = |&cell: &Cell| {
                (if is_ring { steps } else { 0 }..=steps)
                    .contains(&self.board.distance(cell, centre))
            };
            self.board.cells().iter().copied().filter(is_in).collect()
        };
        Some(self.one(&value.with(centre)).and_then(|centre| {
            Ok(cells(
                centre,
                value.with(steps).count(0, 2 * limits::SIDE)? as usize,
            ))
        }))
    }

    fn range(&self, from: Cell, to: Cell) -> Vec<Cell> {
        let (a, b) = (self.addressing.lines(from), self.addressing.lines(to));
        let is_between = |cell: &Cell| {
            let lines = self.addressing.lines(*cell);
            (0..2).all(|axis| (a[axis].min(b[axis])..=a[axis].max(b[axis])).contains(&lines[axis]))
        };
        self.board
            .cells()
            .iter()
            .copied()
            .filter(is_between)
            .collect()
    }

    fn explain(&self, value: &Value) -> Diagnostic {
        let shown = value.shown();
        let nearest = |cell: Cell| say!(nearest_cell_hint, address = self.addressing.write(cell));
        let placed = self
            .outside(value)
            .map(|(place, _)| self.board.nearest(place));
        if let Err(AddressError::NoCell { column, beside }) =
            self.addressing.read(&value.plain(), self.board)
        {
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
        let typed = shown.to_uppercase();
        let slips =
            |cell: &Cell| strsim::levenshtein(&typed, &self.addressing.write(*cell).to_uppercase());
        let alike = || {
            self.board
                .cells()
                .iter()
                .copied()
                .take(10_000)
                .min_by_key(slips)
                .filter(|cell| 2 * slips(cell) <= typed.chars().count())
        };
        let (columns, rows, example) = (
            span(0),
            span(1),
            self.addressing.write(self.board.cells()[0]),
        );
        let error = value
            .error(say!(bad_address, shown))
            .hint(placed.or_else(alike).map(nearest))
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
