//! Writing a cell's address, and reading it back however it was typed.

use std::{
    collections::{HashMap, HashSet},
    sync::OnceLock,
};

use super::{
    Alphabet, Board, Cell, Numbering, Orientation, Step,
    alphabet::{ZE, ZE_SPELLED, fold, to_cyrillic_homoglyphs},
};

/// Text of up to this many bytes is always tried as an address, however short the labels are.
const SHORT_TEXT: usize = 64;

/// Letters that can be misread as 3, 6, 0 or 1 beside a digit.
const LIKE_DIGITS: &str = "ЗзбОоOoIlІі";

/// How the columns, or the rows, are named.
#[derive(Clone, Debug)]
pub struct Axis {
    /// The lines are numbered if this is `None`.
    pub letters: Option<Alphabet>,
    /// The first line's number, or its letter's place in the alphabet, counted from 1.
    pub start: i64,
    /// The lines are counted from the right, or from the bottom.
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
    /// Numbers are padded with zeros to at least this many digits.
    pub padding: usize,
}

/// Why a text names no cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AddressError {
    /// The text is not a column's label and a row's label.
    Unreadable,
    /// This column and this row exist, but no cell lies where they cross.
    NoCellAt([usize; 2]),
}

/// Maps each normalised label to the index of its line, or to `None` if two labels share that form.
type Lookup = HashMap<String, Option<usize>>;

/// The punctuation of lists (`,`), ranges (`..`) and paths (`>`) of addresses.
const LIST_SIGNS: [char; 3] = [',', '.', '>'];

/// The addresses of one board.
#[derive(Clone, Debug)]
pub struct Addressing {
    scheme: Scheme,
    orientation: Orientation,
    /// The middle lane, where the lines of [`Numbering::Chess`] bend.
    middle: i32,
    /// 1 if `x + y` is odd for the cells of this board, and 0 if it is even.
    parity: i32,
    /// What [`Numbering::lines`] gives for the leftmost column and the top row.
    first: [i32; 2],
    /// The labels of the columns from the left, and of the rows from the top.
    labels: [Vec<String>; 2],
    /// The [`LIST_SIGNS`] that occur in no address of this board.
    foreign_signs: Vec<char>,
    /// See [`Self::for_learners`].
    hyphenates_all: bool,
    /// Lookups for the columns and the rows: exact ones, then ones that accept Latin homoglyphs of Cyrillic
    /// letters and missing zeros. Built lazily, since most sheets never read an address.
    lookups: [OnceLock<[Lookup; 2]>; 2],
}

impl Addressing {
    pub fn new(scheme: &Scheme, board: &Board) -> Self {
        let orientation = board.orientation();
        let (low, high) = board.bounds();
        let middle = (orientation.lane(low).0 + orientation.lane(high).0) / 2;
        let mut first = [i32::MAX; 2];
        let mut last = [i32::MIN; 2];
        for &cell in board.cells() {
            let lines = scheme.numbering.lines(orientation, middle, cell);
            first = [0, 1].map(|axis| first[axis].min(lines[axis]));
            last = [0, 1].map(|axis| last[axis].max(lines[axis]));
        }
        let labels =
            [0, 1].map(|axis| scheme.labels(axis, i64::from(last[axis] - first[axis] + 1), 0));
        let parity = (board.cells()[0].x + board.cells()[0].y).rem_euclid(2);
        let texts = || labels.iter().flatten().chain([&scheme.separator]);
        let is_foreign = |sign: &char| !texts().any(|text| text.contains(*sign));
        Self {
            foreign_signs: LIST_SIGNS.into_iter().filter(is_foreign).collect(),
            scheme: scheme.clone(),
            orientation,
            middle,
            parity,
            first,
            labels,
            hyphenates_all: false,
            lookups: Default::default(),
        }
    }

    /// Addresses of the same kind for another board, printed in the same way.
    pub fn on(&self, board: &Board) -> Self {
        Self {
            hyphenates_all: self.hyphenates_all,
            ..Self::new(&self.scheme, board)
        }
    }

    /// The same addresses, printed uniformly: all with a hyphen if any needs one or is all digits.
    pub fn for_learners(&self) -> Self {
        let mut labels = self.labels.iter().flatten();
        Self {
            hyphenates_all: self.scheme.digits_touch() || labels.any(|label| is_like_digits(label)),
            ..self.clone()
        }
    }

    /// The same addresses, extended by `beyond` more lines on every side.
    pub fn widened(&self, beyond: i32) -> Self {
        let labels = [0, 1].map(|axis| {
            self.scheme
                .labels(axis, self.labels[axis].len() as i64, beyond.into())
        });
        Self {
            first: self.first.map(|first| first - beyond),
            labels,
            lookups: Default::default(),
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

    /// The address as sheet files and reports spell it.
    pub fn write(&self, cell: Cell) -> String {
        self.in_order(cell).join(&self.scheme.separator)
    }

    /// The address as a page shows it. `1З` would be read as thirteen, and `1-З` as one and three, so the
    /// page has `1-Зэ`.
    pub fn print(&self, cell: Cell) -> String {
        self.in_order(cell)
            .map(spelled)
            .join(self.printed_separator(cell))
    }

    /// Like [`Self::print`], with the two labels swapped.
    pub fn print_reversed(&self, cell: Cell) -> String {
        let [first, second] = self.in_order(cell).map(spelled);
        [second, first].join(self.printed_separator(cell))
    }

    fn printed_separator(&self, cell: Cell) -> &str {
        let needs_one = self.hyphenates_all || self.parts(cell).into_iter().any(is_like_digits);
        if self.scheme.separator.is_empty() && needs_one {
            "-"
        } else {
            &self.scheme.separator
        }
    }

    fn in_order(&self, cell: Cell) -> [&str; 2] {
        let [column, row] = self.parts(cell);
        if self.scheme.row_first {
            [row, column]
        } else {
            [column, row]
        }
    }

    /// The first address that two cells of `board` would share, if any.
    pub fn clash(&self, board: &Board) -> Option<String> {
        if !self.scheme.labels_can_run_together() {
            return None;
        }
        let mut seen = HashSet::new();
        board
            .cells()
            .iter()
            .map(|&cell| self.write(cell))
            .find(|address| !seen.insert(fold(address)))
    }

    /// A quick test for a list, range or path, which saves the slow attempt to read `text` as one address.
    pub fn is_several(&self, text: &str) -> bool {
        text.contains(&self.foreign_signs[..])
    }

    /// Finds the cell that `text` names. Case is ignored, a space or a hyphen may separate the labels, and a
    /// letter and a number may come in either order.
    pub fn read(&self, text: &str, board: &Board) -> Result<Cell, AddressError> {
        let find = |text: &str| self.find(text, |cell| board.contains(cell));
        find(text).or_else(|error| find(&text.replace(ZE_SPELLED, ZE)).or(Err(error)))
    }

    /// Like [`Self::read`], whether or not a board has the cell. Where two lines cross between
    /// cells, it gives a cell beside the crossing, and `false`.
    pub fn read_loosely(&self, text: &str) -> Option<(Cell, bool)> {
        match self.find(text, |_| true) {
            Ok(cell) => Some((cell, true)),
            Err(AddressError::NoCellAt([column, row])) => {
                Some((self.cell([column, row + 1])?, false))
            }
            Err(AddressError::Unreadable) => None,
        }
    }

    fn find(&self, text: &str, is_there: impl Fn(Cell) -> bool) -> Result<Cell, AddressError> {
        let exact = fold(&text.trim().replace('−', "-"));
        if self.is_too_long(&exact) {
            return Err(AddressError::Unreadable);
        }
        let usual_axis = usize::from(self.scheme.row_first);
        // Swapping two numbers, or two letters, would name a different cell.
        let [columns, rows] = &self.scheme.axes;
        let may_swap = columns.letters.is_some() != rows.letters.is_some();
        let orders = &[usual_axis, 1 - usual_axis][..1 + usize::from(may_swap)];
        for is_alike in [false, true] {
            let lookups = &self.lookups[usize::from(is_alike)];
            let lookup = lookups.get_or_init(|| [0, 1].map(|axis| self.index(axis, is_alike)));
            let with_homoglyphs = is_alike.then(|| to_cyrillic_homoglyphs(&exact));
            let text = with_homoglyphs.as_ref().unwrap_or(&exact);
            for &first_axis in orders {
                let readings = self.readings(text, lookup, first_axis);
                for &lines in &readings {
                    if let Some(cell) = self.cell(lines)
                        && is_there(cell)
                    {
                        return Ok(cell);
                    }
                }
                if let Some(&lines) = readings.first() {
                    return Err(AddressError::NoCellAt(lines));
                }
            }
        }
        Err(AddressError::Unreadable)
    }

    /// Whether `text` is far longer than any address, and so not worth splitting at every position.
    fn is_too_long(&self, text: &str) -> bool {
        let longest = |axis: usize| self.labels[axis].iter().map(String::len).max().unwrap_or(0);
        text.len() > SHORT_TEXT
            && text.len() > 2 * (longest(0) + longest(1) + self.scheme.separator.len())
    }

    /// Each column and row that `text` can name, if it starts with a label of `first_axis`.
    fn readings(&self, text: &str, lookup: &[Lookup; 2], first_axis: usize) -> Vec<[usize; 2]> {
        let mut readings = Vec::new();
        for (head, tail) in self.splits(text) {
            let (column, row) = if first_axis == 0 {
                (head, tail)
            } else {
                (tail, head)
            };
            if let Some(&Some(column)) = lookup[0].get(column)
                && let Some(&Some(row)) = lookup[1].get(row)
            {
                readings.push([column, row]);
            }
        }
        readings
    }

    /// Every way to split `text` in two, dropping any separator, spaces or hyphens between the halves.
    fn splits<'a>(&self, text: &'a str) -> Vec<(&'a str, &'a str)> {
        let is_gap = |c: char| c.is_whitespace() || "-‐‑–—−".contains(c);
        let separator = fold(&self.scheme.separator);
        let mut splits = Vec::new();
        for (at, _) in text.char_indices().skip(1) {
            let (head, tail) = text.split_at(at);
            let after_separator = tail.strip_prefix(&separator);
            let after_gap = tail.trim_start_matches(is_gap);
            splits.extend(after_separator.map(|tail| (head, tail)));
            if after_separator != Some(after_gap) {
                splits.push((head, after_gap));
            }
        }
        splits
    }

    /// Builds one of [`Self::lookups`]: the lenient one if `alike`.
    fn index(&self, axis: usize, alike: bool) -> Lookup {
        // The lenient lookup accepts missing zeros, unless only the padding shows where a number ends.
        let forgives_padding =
            alike && self.scheme.axes[axis].letters.is_none() && !self.scheme.digits_touch();
        let mut lookup = Lookup::new();
        for (line, label) in self.labels[axis].iter().enumerate() {
            if label.is_empty() {
                continue;
            }
            let mut form = fold(label);
            if alike {
                form = to_cyrillic_homoglyphs(&form);
            }
            if forgives_padding && let Ok(number) = label.parse::<i64>() {
                lookup.insert(form, Some(line));
                form = number.to_string();
            }
            let known = lookup.entry(form).or_insert(Some(line));
            if *known != Some(line) {
                *known = None;
            }
        }
        lookup
    }

    /// The cell where a column and a row cross, counted as by [`Self::lines`], on the board or off it.
    pub fn cell(&self, lines: [usize; 2]) -> Option<Cell> {
        let lines = [0, 1].map(|axis| lines[axis] as i32 + self.first[axis]);
        self.scheme
            .numbering
            .cell(self.orientation, self.middle, self.parity, lines)
    }

    /// The addresses of the nearest cells above and below a crossing, in its column.
    pub fn beside(&self, [column, row]: [usize; 2], board: &Board) -> Vec<String> {
        let in_column = || {
            board
                .cells()
                .iter()
                .copied()
                .filter(|&cell| self.lines(cell)[0] == column)
        };
        let above = in_column().rfind(|&cell| self.lines(cell)[1] < row);
        let below = in_column().find(|&cell| self.lines(cell)[1] > row);
        let beside = above.into_iter().chain(below);
        beside.map(|cell| self.write(cell)).collect()
    }
}

pub fn is_like_digits(label: &str) -> bool {
    !label.is_empty() && label.chars().all(|letter| LIKE_DIGITS.contains(letter))
}

fn spelled(label: &str) -> &str {
    if label == ZE { ZE_SPELLED } else { label }
}

impl Scheme {
    /// Whether two cells might get the same address. They cannot if the labels are two numbers, which are
    /// padded or separated, or a number and a letter of a built-in alphabet.
    fn labels_can_run_together(&self) -> bool {
        let is_custom = |letters: &Alphabet| letters.limit().is_some();
        self.axes.iter().all(|axis| axis.letters.is_some())
            || self
                .axes
                .iter()
                .any(|axis| axis.letters.as_ref().is_some_and(is_custom))
            || self.separator.chars().any(char::is_alphanumeric)
    }

    fn digits_touch(&self) -> bool {
        self.separator.is_empty() && self.axes.iter().all(|axis| axis.letters.is_none())
    }

    /// The labels of `count` lines, and of `beyond` more at each end. A line that comes before the alphabet's
    /// first letter gets an empty label.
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
            Some(alphabet) => match usize::try_from(number - 1) {
                Ok(index) => alphabet.label(index),
                Err(_) => String::new(),
            },
            None if number < 0 => format!("-{:0width$}", number.abs()),
            None => format!("{number:0width$}"),
        };
        (-beyond..count + beyond)
            .map(|line| label(start + if *reversed { count - 1 - line } else { line }))
            .collect()
    }
}
