//! Writing a cell's address, and reading it back however it was typed.

use std::{collections::HashMap, sync::OnceLock};

use super::{
    Alphabet, Board, Cell, Numbering, Orientation, Step,
    alphabet::{disguise, fold},
};

/// How the columns, or the rows, are named.
#[derive(Clone, Debug)]
pub struct Axis {
    /// Numbers when `None`.
    pub letters: Option<Alphabet>,
    /// The first line's number, or its letter's place in the alphabet, counted from 1.
    pub start: i64,
    /// Counted from the right, or from the bottom.
    pub reversed: bool,
}

/// How addresses are made, whatever the board.
#[derive(Clone, Debug)]
pub struct Scheme {
    pub numbering: Numbering,
    /// Columns, then rows.
    pub axes: [Axis; 2],
    pub row_first: bool,
    pub separator: String,
    /// The least number of digits.
    pub padding: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AddressError {
    /// Not a column's label and a row's.
    Unreadable,
    /// Both labels exist, but no cell lies where their lines cross.
    NoCell { column: String, beside: Vec<String> },
}

/// Labels in the form they are looked up in, and their lines. `None` marks a form that two labels share.
type Lookup = HashMap<String, Option<usize>>;

/// The addresses of one board.
#[derive(Clone, Debug)]
pub struct Addressing {
    scheme: Scheme,
    orientation: Orientation,
    middle: i32,
    /// Whether `x + y` is odd on this board.
    parity: i32,
    first: [i32; 2],
    /// The labels of the columns from the left, and of the rows from the top.
    labels: [Vec<String>; 2],
    /// Exact labels, then look-alikes; columns, then rows. Most sheets never read an address.
    lookup: OnceLock<[[Lookup; 2]; 2]>,
}

impl Addressing {
    pub fn new(scheme: &Scheme, board: &Board) -> Self {
        let orientation = board.orientation();
        let (low, high) = board.bounds();
        let middle = (orientation.lane(low).0 + orientation.lane(high).0) / 2;
        let (mut first, mut last) = ([i32::MAX; 2], [i32::MIN; 2]);
        for &cell in board.cells() {
            let lines = scheme.numbering.lines(orientation, middle, cell);
            first = [0, 1].map(|axis| first[axis].min(lines[axis]));
            last = [0, 1].map(|axis| last[axis].max(lines[axis]));
        }
        let labels =
            [0, 1].map(|axis| scheme.labels(axis, i64::from(last[axis] - first[axis] + 1), 0));
        let parity = (board.cells()[0].x + board.cells()[0].y).rem_euclid(2);
        Self {
            scheme: scheme.clone(),
            orientation,
            middle,
            parity,
            first,
            labels,
            lookup: OnceLock::new(),
        }
    }

    /// The same addresses, carried on for `beyond` more lines on every side.
    pub fn widened(&self, beyond: i32) -> Self {
        let labels = [0, 1].map(|axis| {
            self.scheme
                .labels(axis, self.labels[axis].len() as i64, beyond.into())
        });
        Self {
            first: self.first.map(|first| first - beyond),
            labels,
            lookup: OnceLock::new(),
            ..self.clone()
        }
    }

    pub fn labels(&self, axis: usize) -> &[String] {
        &self.labels[axis]
    }

    /// A cell's column counted from the left, and its row counted from the top.
    pub fn lines(&self, cell: Cell) -> [usize; 2] {
        let lines = self
            .scheme
            .numbering
            .lines(self.orientation, self.middle, cell);
        [0, 1].map(|axis| (lines[axis] - self.first[axis]) as usize)
    }

    /// See [`Numbering::onward`].
    pub fn onward(&self, cell: Cell, axis: usize, sign: i32) -> Option<Step> {
        self.scheme
            .numbering
            .onward(self.orientation, self.middle, cell, axis, sign)
    }

    /// The labels of a cell's column and row.
    pub fn parts(&self, cell: Cell) -> [&str; 2] {
        let lines = self.lines(cell);
        [0, 1].map(|axis| self.labels[axis][lines[axis]].as_str())
    }

    pub fn write(&self, cell: Cell) -> String {
        let [column, row] = self.parts(cell);
        if self.scheme.row_first {
            [row, column]
        } else {
            [column, row]
        }
        .join(&self.scheme.separator)
    }

    /// The first address that two cells of `board` would share, if any.
    pub fn clash(&self, board: &Board) -> Option<String> {
        // Digits beside digits are padded to one width; only letters can run together in two ways.
        let lettered = self
            .scheme
            .axes
            .iter()
            .filter_map(|axis| axis.letters.as_ref());
        let risk: usize = lettered
            .map(|alphabet| if alphabet.limit().is_some() { 2 } else { 1 })
            .sum();
        if risk < 2 && !self.scheme.separator.chars().any(char::is_alphanumeric) {
            return None;
        }
        let mut seen = std::collections::HashSet::new();
        board
            .cells()
            .iter()
            .map(|&cell| self.write(cell))
            .find(|address| !seen.insert(fold(address)))
    }

    /// Finds the cell that `text` names: either way round, in either case, with a space or a hyphen inside.
    pub fn read(&self, text: &str, board: &Board) -> Result<Cell, AddressError> {
        match self.find(text, |cell| board.contains(cell)) {
            Ok(cell) => Ok(cell),
            Err(Some(lines)) => Err(self.no_cell(lines, board)),
            Err(None) => Err(AddressError::Unreadable),
        }
    }

    /// Like [`Self::read`], whether or not a board has the cell. Where two lines cross between cells, it is one beside.
    pub fn read_loosely(&self, text: &str) -> Option<(Cell, bool)> {
        match self.find(text, |_| true) {
            Ok(cell) => Some((cell, true)),
            Err(lines) => self
                .cell(lines.map(|[column, row]| [column, row + 1])?)
                .map(|cell| (cell, false)),
        }
    }

    /// The error has the two lines, if both exist.
    fn find(
        &self,
        text: &str,
        is_there: impl Fn(Cell) -> bool,
    ) -> Result<Cell, Option<[usize; 2]>> {
        let exact = fold(&text.trim().replace('−', "-"));
        let longest = |axis: usize| self.labels[axis].iter().map(String::len).max().unwrap_or(0);
        if exact.len() > 64
            && exact.len() > 2 * (longest(0) + longest(1) + self.scheme.separator.len())
        {
            return Err(None);
        }
        let lookup = self
            .lookup
            .get_or_init(|| [false, true].map(|alike| [0, 1].map(|axis| self.index(axis, alike))));
        let (usual, other) = if self.scheme.row_first {
            (1, 0)
        } else {
            (0, 1)
        };
        let mut crossing = None;
        for (text, lookup) in [(exact.clone(), &lookup[0]), (disguise(&exact), &lookup[1])] {
            for axis in [usual, other] {
                for (head, tail) in self.splits(&text) {
                    let find =
                        |axis: usize, label: &str| lookup[axis].get(label).copied().flatten();
                    let (Some(a), Some(b)) = (find(axis, head), find(1 - axis, tail)) else {
                        continue;
                    };
                    let lines = if axis == 0 { [a, b] } else { [b, a] };
                    match self.cell(lines).filter(|&cell| is_there(cell)) {
                        Some(cell) => return Ok(cell),
                        None => crossing = crossing.or(Some(lines)),
                    }
                }
                // Turning two labels of one kind round would name some other cell.
                if crossing.is_some() {
                    return Err(crossing);
                }
            }
        }
        Err(None)
    }

    /// Every way to cut `text` in two, without what parts the halves.
    fn splits<'a>(&self, text: &'a str) -> Vec<(&'a str, &'a str)> {
        let is_gap = |c: char| c.is_whitespace() || "-‐‑–—−".contains(c);
        let separator = fold(&self.scheme.separator);
        let mut splits = Vec::new();
        for (at, _) in text.char_indices().skip(1) {
            let (head, tail) = text.split_at(at);
            splits.extend(tail.strip_prefix(&separator).map(|tail| (head, tail)));
            splits.push((head, tail.trim_start_matches(is_gap)));
        }
        splits
    }

    fn index(&self, axis: usize, alike: bool) -> Lookup {
        let mut lookup = Lookup::new();
        for (line, label) in self.labels[axis]
            .iter()
            .enumerate()
            .filter(|(_, label)| !label.is_empty())
        {
            let mut form = if alike {
                disguise(&fold(label))
            } else {
                fold(label)
            };
            // The looser pass also forgives padding, unless that is all that parts two numbers.
            let unpadded = label
                .parse::<i64>()
                .ok()
                .filter(|_| alike && !self.scheme.digits_touch());
            if let Some(number) = unpadded.filter(|_| self.scheme.axes[axis].letters.is_none()) {
                lookup.insert(std::mem::replace(&mut form, number.to_string()), Some(line));
            }
            lookup
                .entry(form)
                .and_modify(|known| *known = known.filter(|&it| it == line))
                .or_insert(Some(line));
        }
        lookup
    }

    fn cell(&self, lines: [usize; 2]) -> Option<Cell> {
        let lines = [0, 1].map(|axis| lines[axis] as i32 + self.first[axis]);
        self.scheme
            .numbering
            .cell(self.orientation, self.middle, self.parity, lines)
    }

    fn no_cell(&self, [column, row]: [usize; 2], board: &Board) -> AddressError {
        let in_column = || {
            board
                .cells()
                .iter()
                .copied()
                .filter(|&cell| self.lines(cell)[0] == column)
        };
        let above = in_column().rfind(|&cell| self.lines(cell)[1] < row);
        let below = in_column().find(|&cell| self.lines(cell)[1] > row);
        let beside = above
            .into_iter()
            .chain(below)
            .map(|cell| self.write(cell))
            .collect();
        AddressError::NoCell {
            column: self.labels[0][column].clone(),
            beside,
        }
    }
}

impl Scheme {
    fn digits_touch(&self) -> bool {
        self.separator.is_empty() && self.axes.iter().all(|axis| axis.letters.is_none())
    }

    /// The labels of `count` lines, and of `beyond` more at each end. A line before the first letter has an empty one.
    fn labels(&self, axis: usize, count: i64, beyond: i64) -> Vec<String> {
        let Axis {
            letters,
            start,
            reversed,
        } = &self.axes[axis];
        // Without this, column 1 of row 11 and column 11 of row 1 would both be 111.
        let widest = if self.digits_touch() {
            start.abs().max((start + count - 1).abs()).to_string().len()
        } else {
            0
        };
        let width = self.padding.max(widest);
        let label = |number: i64| match letters {
            Some(alphabet) => usize::try_from(number - 1)
                .map_or_else(|_| String::new(), |index| alphabet.label(index)),
            None => format!(
                "{}{:0width$}",
                if number < 0 { "-" } else { "" },
                number.abs()
            ),
        };
        (-beyond..count + beyond)
            .map(|line| label(start + if *reversed { count - 1 - line } else { line }))
            .collect()
    }
}
