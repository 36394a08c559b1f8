//! The description of a board, whose numbers of columns and rows may still be open, to fit the page.

use std::sync::Arc;

use super::{Frame, Side, Width};
use crate::{
    diagnostic::{Diagnostic, Result},
    geom::Color,
    hex::{self, Addressing, Board, Cell, Orientation, Scheme, Shape},
    i18n::{choices, say},
    limits,
};

/// A board drawn as text: each cell with its character. The leftmost and the topmost lie on line 0.
pub type Map = Vec<(Cell, char)>;

#[derive(Clone, Debug)]
pub enum Outline {
    /// A regular shape with its columns and rows; `None` is as many as fit.
    Shape(hex::Outline, [Option<u16>; 2]),
    Map(Arc<Map>),
}

#[derive(Clone, Debug)]
pub struct Labels {
    pub sides: Vec<Side>,
    pub inside: bool,
    /// The max font size (em), in millimetres.
    pub size: Option<f64>,
    pub scheme: Scheme,
}

choices!(LineStyle in line_styles { Solid = solid, Dashed = dashed, Corners = corners, Centres = centres, None = none });

/// How the grid's lines are drawn. Lengths are those that the user asked for, in millimetres, and a `None`
/// follows from the cell's size.
#[derive(Clone, Debug)]
pub struct Lines {
    pub style: LineStyle,
    pub width: Option<f64>,
    pub color: Option<Color>,
    /// The width of the board's outline. Zero draws the outer edges like the inner ones.
    pub outline: Option<f64>,
    pub half_cells: bool,
    pub gap: f64,
    /// The colour of each side of the board, clockwise from the top; empty for a plain outline.
    pub sides: Vec<Option<Color>>,
    /// The widths of walls, borders and paths, which need room where they stick out past the board's edge.
    pub overhangs: Vec<Width>,
}

impl Lines {
    pub const USUAL: Self = Self {
        style: LineStyle::Solid,
        width: None,
        color: None,
        outline: None,
        half_cells: false,
        gap: 0.0,
        sides: Vec::new(),
        overhangs: Vec::new(),
    };
}

#[derive(Clone, Debug)]
pub struct Grid {
    pub outline: Outline,
    pub orientation: Orientation,
    pub labels: Labels,
    pub lines: Lines,
    pub caption: Option<String>,
    pub scale: FieldScale,
}

/// A field's cell size, as a share of the sheet's cell size.
#[derive(Clone, Copy, Debug)]
pub struct FieldScale {
    pub share: f64,
    /// The share rises, as far as 1, to keep the cell at least this many millimetres wide.
    pub min_cell: f64,
}

impl FieldScale {
    pub const WHOLE: Self = Self {
        share: 1.0,
        min_cell: 0.0,
    };

    pub fn cell(self, of_sheet: f64) -> f64 {
        (of_sheet * self.share).max(self.min_cell.min(of_sheet))
    }
}

/// Columns and rows for the grids that leave them open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counts {
    pub values: [u16; 2],
    /// `values` also override the counts that a grid gives. This is for asking what size would fit.
    pub forced: bool,
}

impl Counts {
    /// For grids that leave nothing open.
    pub const UNUSED: Self = Self::open([2, 2]);

    pub const fn open(values: [u16; 2]) -> Self {
        Self {
            values,
            forced: false,
        }
    }
}

impl Grid {
    /// Which of columns and rows are left to fit the page.
    pub fn open_counts(&self) -> [bool; 2] {
        if let Outline::Shape(_, counts) = self.outline {
            counts.map(|count| count.is_none())
        } else {
            [false; 2]
        }
    }

    pub fn is_open(&self) -> bool {
        self.open_counts().contains(&true)
    }

    /// The grid's shape, with `counts` for what it leaves open. `None` for a board drawn as a map.
    pub fn shape(&self, counts: Counts) -> Option<Shape> {
        let Outline::Shape(outline, given) = self.outline else {
            return None;
        };
        let [columns, rows] = [0, 1].map(|axis| match given[axis] {
            Some(count) if !counts.forced => count,
            _ => counts.values[axis],
        });
        Some(Shape {
            outline,
            columns,
            rows: if outline.is_regular() { columns } else { rows },
        })
    }

    /// How many cells the board has before any holes are cut.
    pub fn count(&self, counts: Counts) -> u64 {
        match &self.outline {
            Outline::Map(map) => map.len() as u64,
            Outline::Shape(..) => self
                .shape(counts)
                .map_or(0, |shape| shape.count(self.orientation)),
        }
    }

    /// The board before any holes are cut.
    pub fn board(&self, counts: Counts) -> Board {
        let board = match &self.outline {
            Outline::Map(map) => {
                Board::from_cells(map.iter().map(|(cell, _)| *cell), self.orientation)
            }
            _ => self.shape(counts).and_then(|shape| {
                Board::from_cells(shape.cells(self.orientation), self.orientation)
            }),
        };
        board.expect("a map has a cell, and counts are at least 1")
    }

    /// The frame, made without visiting a shape's inner cells.
    pub fn frame(&self, counts: Counts) -> Frame {
        let rim = self
            .shape(counts)
            .and_then(|shape| Board::from_cells(shape.rim(self.orientation), self.orientation));
        let rim = rim.unwrap_or_else(|| self.board(counts));
        self.frame_round(&rim, &Addressing::new(&self.labels.scheme, &rim))
    }

    pub fn frame_round(&self, board: &Board, addressing: &Addressing) -> Frame {
        self.dress(Frame::labelled(board, addressing, &self.labels.sides))
    }

    /// `frame` with this grid's lines, caption and sizes.
    pub fn dress(&self, frame: Frame) -> Frame {
        Frame {
            label_size: self.labels.size,
            lines: self.lines.clone(),
            caption: self.caption.clone(),
            scale: self.scale,
            ..frame
        }
    }

    /// The same board turned by 90°.
    pub fn turned(&self) -> Self {
        let outline = match &self.outline {
            Outline::Shape(outline, [columns, rows]) => Outline::Shape(*outline, [*rows, *columns]),
            Outline::Map(map) => Outline::Map(Arc::new(
                map.iter()
                    .map(|(at, c)| (Cell::new(at.y, at.x), *c))
                    .collect(),
            )),
        };
        Self {
            outline,
            orientation: self.orientation.turned(),
            ..self.clone()
        }
    }
}

/// Refuses more than [`limits::CELLS`] cells.
pub fn check_cells(cells: u64) -> Result<()> {
    let max = limits::CELLS;
    let error =
        || Diagnostic::error(say!(too_many_cells, cells, max)).hint(say!(too_many_cells_hint));
    if cells <= max { Ok(()) } else { Err(error()) }
}
