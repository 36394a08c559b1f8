//! From addresses, lists and ranges as typed to the cells of a board.

use crate::{
    diagnostic::{Diagnostic, Phrase, Result, excerpt, say},
    hex::{AddressError, Addressing, Board, Cell},
    limits,
    spec::Typed,
};

pub struct Selector<'a> {
    pub board: &'a Board,
    pub addressing: &'a Addressing,
}

impl Selector<'_> {
    pub fn one(&self, typed: &Typed) -> Result<Cell> {
        self.addressing.read(&typed.text, self.board).map_err(|error| self.explain(typed, &error))
    }

    /// Every cell that `items` name. `visited` counts the work, for the limit on it.
    pub fn many(&self, items: &[Typed], visited: &mut usize) -> Result<Vec<Cell>> {
        let mut cells = Vec::new();
        for item in items {
            // The separator of an address may itself be a comma.
            let parts = if self.one(item).is_ok() { vec![item.clone()] } else { item.split(&[',', ';', '\n']) };
            for part in &parts {
                if let Ok(cell) = self.addressing.read(&part.text, self.board) {
                    cells.push(cell);
                    continue;
                }
                *visited += self.board.cells().len();
                if *visited > limits::PAINTED {
                    let most = limits::PAINTED;
                    return Err(part.error(say!(
                        "the ranges look at more cells than the limit of {most}",
                        "диапазоны охватывают больше {most} сот"
                    )));
                }
                cells.extend(self.several(part)?);
            }
        }
        Ok(cells)
    }

    fn several(&self, typed: &Typed) -> Result<Vec<Cell>> {
        let text = typed.text.as_str();
        if typed.is("all") || text.to_lowercase() == "все" {
            return Ok(self.board.cells().to_vec());
        }
        let range = |(from, to): (&str, &str)| Ok(self.range(self.one(&typed.with(from))?, self.one(&typed.with(to))?));
        if let Some(ends) = ["...", "..", "…", ":"].iter().find_map(|dots| text.split_once(dots)) {
            return range(ends);
        }
        let dashes = text.match_indices(['-', '–', '—']).take(4);
        let dashed = dashes.map(|(at, dash)| (&text[..at], &text[at + dash.len()..])).find_map(|ends| range(ends).ok());
        let spaced = || typed.split(&[' ']).iter().map(|part| self.one(part).ok()).collect::<Option<Vec<Cell>>>();
        dashed.or_else(spaced).map_or_else(|| self.one(typed).map(|cell| vec![cell]), Ok)
    }

    fn range(&self, from: Cell, to: Cell) -> Vec<Cell> {
        let (a, b) = (self.addressing.lines(from), self.addressing.lines(to));
        let is_between = |cell: &Cell| {
            let lines = self.addressing.lines(*cell);
            (0..2).all(|axis| (a[axis].min(b[axis])..=a[axis].max(b[axis])).contains(&lines[axis]))
        };
        self.board.cells().iter().copied().filter(is_between).collect()
    }

    fn explain(&self, typed: &Typed, error: &AddressError) -> Diagnostic {
        let shown = typed.shown();
        match error {
            AddressError::NoCell { column, beside } => {
                let (en, ru) = (beside.join(" and "), beside.join(" и "));
                let hint = (!beside.is_empty()).then(|| say!("beside that place: {en}", "рядом есть: {ru}"));
                let message = say!("column {column} has no cell `{shown}`", "в столбце {column} нет соты «{shown}»");
                typed.error(message).hint(hint)
            }
            AddressError::Unreadable => {
                let span = |axis: usize| {
                    let labels = self.addressing.labels(axis);
                    excerpt(&format!("{} … {}", labels[0], labels[labels.len() - 1]))
                };
                let (columns, rows, example) = (span(0), span(1), self.addressing.write(self.board.cells()[0]));
                let extent = say!(
                    "columns run {columns} and rows {rows}; an address looks like {example}",
                    "столбцы: {columns}, ряды: {rows}; адрес выглядит так: {example}"
                );
                let message = say!("`{shown}` is no address on this board", "на этой доске нет адреса «{shown}»");
                typed.error(message).hint(extent).hint(alphabet_hint(&shown, &(columns + &rows)))
            }
        }
    }
}

fn alphabet_hint(typed: &str, labels: &str) -> Option<Phrase> {
    let is_russian = |text: &str| text.chars().any(|c| ('Ё'..='ё').contains(&c));
    (is_russian(typed) && !is_russian(labels)).then(|| {
        say!("for Russian letters, set letters = \"russian\"", "для русских букв укажите letters = \"russian\"")
    })
}
