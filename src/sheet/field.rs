//! A board with everything that is on its cells.

use std::sync::Arc;

use super::{
    frame::{self, Counts, Frame},
    select::Selector,
};
use crate::{
    diagnostic::{Diagnostic, Result, excerpt, say},
    geom::Color,
    hex::{Addressing, Board, Cell},
    spec::{FieldSpec, Mark, Outline, Side},
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Look {
    pub fill: Option<Color>,
    pub mark: Option<Mark>,
    pub text: Option<Arc<str>>,
    /// Of the mark and the text.
    pub color: Option<Color>,
    /// A small crown, beside any mark.
    pub crowning: bool,
    /// Crossed out, over any mark.
    pub struck: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Arrow {
    pub path: Vec<Cell>,
    /// A move that was not made.
    pub dashed: bool,
}

#[derive(Clone, Debug)]
pub struct Field {
    pub frame: Frame,
    pub board: Board,
    /// One for each cell of the board.
    pub looks: Vec<Look>,
    /// `None` on a board made only to show a position.
    pub addressing: Option<Arc<Addressing>>,
    /// Each cell shows its address.
    pub inside_labels: bool,
    /// The cells where the sides meet; empty if they meet at the corners of the bounds.
    pub corner_cells: Vec<Cell>,
    pub arrows: Vec<Arrow>,
    /// A file, and how strongly it shows under the grid.
    pub picture: Option<(crate::spec::Typed, f64)>,
}

impl Field {
    pub(super) fn new(spec: &FieldSpec, counts: Counts, visited: &mut usize) -> Result<Self> {
        let whole = counts.board(spec, false);
        let addressing = Addressing::new(&spec.labels.scheme, &whole);
        check_addresses(spec, &whole, &addressing)?;
        // Holes take cells away but move no label, and a range may still end on one.
        let selector = Selector { board: &whole, addressing: &addressing };
        let holes: std::collections::BTreeSet<Cell> = selector.many(&spec.holes, visited)?.into_iter().collect();
        let Some(board) = whole.part(|cell| !holes.contains(&cell)) else {
            return Err(
                spec.holes[0].error(say!("the holes leave no cell", "после пропусков не осталось ни одной соты"))
            );
        };
        let mut field = Self {
            frame: Frame::round(&whole, &addressing, spec),
            inside_labels: spec.labels.inside,
            corner_cells: counts.shape(spec).map(|shape| shape.corner_cells(spec.orientation)).unwrap_or_default(),
            picture: spec.picture.clone(),
            ..Self::blank(board)
        };
        for (look, &cell) in field.looks.iter_mut().zip(field.board.cells()) {
            look.fill = spec.fill[spec.orientation.third(cell)];
        }
        for paint in &spec.paints {
            let mut cells = selector.many(&paint.at, visited)?;
            if let (Outline::Map(map), Some(character)) = (&spec.outline, paint.character) {
                cells.extend(map.iter().filter(|(_, drawn)| *drawn == character).map(|(cell, _)| *cell));
            }
            let text: Option<Arc<str>> = paint.text.as_deref().map(Arc::from);
            field.paint(cells, |look| {
                look.fill = paint.fill.unwrap_or(look.fill);
                look.mark = paint.mark.or(look.mark);
                look.color = paint.color.or(look.color);
                look.text = text.clone().or(look.text.take());
            });
        }
        field.addressing = Some(Arc::new(addressing));
        Ok(field)
    }

    /// A board with nothing on or round it.
    pub fn blank(board: Board) -> Self {
        Self {
            frame: Frame::bare(&board),
            looks: vec![Look::default(); board.cells().len()],
            board,
            addressing: None,
            inside_labels: false,
            corner_cells: Vec::new(),
            arrows: Vec::new(),
            picture: None,
        }
    }

    /// A part of this field, blank, with the field's own labels on its left and underneath.
    pub(super) fn excerpt(&self, part: Board) -> Self {
        let mut excerpt = Self::blank(part);
        if let Some(addressing) = &self.addressing {
            excerpt.frame.labels = frame::labels(&excerpt.board, addressing, &[Side::Left, Side::Bottom]);
        }
        excerpt
    }

    pub(super) fn selector(&self) -> Selector<'_> {
        Selector { board: &self.board, addressing: self.addressing.as_ref().expect("a field read from a file") }
    }

    pub(super) fn address(&self, cell: Cell) -> String {
        self.selector().addressing.write(cell)
    }

    /// Changes the look of those of `cells` that are on the board.
    pub(super) fn paint(&mut self, cells: impl IntoIterator<Item = Cell>, change: impl Fn(&mut Look)) {
        for index in cells.into_iter().filter_map(|cell| self.board.index(cell)) {
            change(&mut self.looks[index]);
        }
    }

    pub(super) fn mark(&mut self, cells: impl IntoIterator<Item = Cell>, mark: Mark) {
        self.paint(cells, |look| look.mark = Some(mark));
    }

    pub fn cells(&self) -> impl Iterator<Item = (Cell, &Look)> {
        self.board.cells().iter().copied().zip(&self.looks)
    }
}

fn check_addresses(spec: &FieldSpec, board: &Board, addressing: &Addressing) -> Result<()> {
    let error = |message| match &spec.labels.letters {
        Some(letters) => letters.error(message),
        None => Diagnostic::error(message).about("separator"),
    };
    for (index, axis) in spec.labels.scheme.axes.iter().enumerate() {
        let needed = axis.start + addressing.labels(index).len() - 1;
        if let Some(letters) = axis.letters.as_ref().and_then(|it| it.limit()).filter(|&letters| letters < needed) {
            return Err(error(say!(
                "the alphabet is too short: it has {letters} letters, and the board needs {needed}",
                "алфавит слишком короткий: букв в нём {letters}, а нужно {needed}"
            ))
            .hint(say!(
                "add letters, or use one that runs on past its end: russian, russian-short or latin",
                "добавьте буквы или возьмите бесконечный алфавит: russian, russian-short или latin"
            )));
        }
    }
    match addressing.clash(board).as_deref().map(excerpt) {
        Some(address) => {
            Err(error(say!("two cells would share the address `{address}`", "у двух сот один адрес «{address}»"))
                .hint(say!("set a separator, such as separator = \"-\"", "задайте разделитель: separator = \"-\"")))
        }
        None => Ok(()),
    }
}
