//! How a puzzle's field, its counts and what is known of it are drawn.

use super::{
    generator::line_cells,
    solver::{Known, Line},
};
use crate::{
    content::{
        Band, Dashes, Figure, Frame, Layer, LineStyle, Look, Mark, Node, Pen, Purpose, Side,
        Symbol, Trace, Width,
    },
    games::sea_battle::{fleet::Ship, ships},
    geom::Color,
    hex::Cell,
    puzzles::book::{
        Order,
        cell_set::{Set, cells_of},
        lesson,
    },
};

/// Dark enough to survive a photocopier, and light enough for a pencil to show.
const SHADE: Color = Color::grey(226);
pub const SHIP: Color = Color::grey(88);
const WAVES: Color = Color::hex(0x1f5fae);
const ATTENTION: Color = Color::hex(0xc2410c);
const COUNTED_SIDES: [Side; 2] = [Side::Top, Side::Right];

/// A puzzle's field, with the order that decides its colours and labels.
pub struct Chart {
    pub field: Figure,
    pub order: Order,
}

impl Chart {
    /// A small board in the same style: see [`lesson::practice_field`].
    pub fn practice(&self, lanes: u16, length: u16) -> Self {
        Self {
            field: lesson::practice_field(&self.field, lanes, length),
            order: self.order.clone(),
        }
    }

    /// The axis of the cross lines, which run across the lanes: 1, the rows, if cells are flat.
    pub fn cross_axis(&self) -> usize {
        self.field.board.orientation().swap((0, 1)).1
    }

    /// Cross lines are hard to follow by eye, so every other one is shaded.
    pub fn is_shaded(&self, cell: Cell) -> bool {
        self.field.addresses().lines(cell)[self.cross_axis()] % 2 == 1
    }

    /// Whether a cross line has a cell only in every other lane, as with `Numbering::HalfRows`.
    pub fn has_skipping_lines(&self) -> bool {
        let board = &self.field.board;
        let line = |cell: Cell| self.field.addresses().lines(cell)[self.cross_axis()];
        let touches_its_line =
            |&cell: &Cell| board.neighbours(cell).any(|next| line(next) == line(cell));
        !board.cells().iter().any(touches_its_line)
    }

    pub fn cells(&self, set: Set) -> Vec<Cell> {
        cells_of(&self.field.board, set)
    }

    /// The shaded field, with nothing round it.
    pub fn bare(&self) -> Figure {
        let mut figure = self.field.clone();
        figure.frame.bands.clear();
        let shaded = self
            .field
            .board
            .cells()
            .iter()
            .copied()
            .filter(|&cell| self.is_shaded(cell));
        figure
            .layers
            .insert(0, Layer::cells(shaded, Look::filled(SHADE)));
        figure.layers.push(Layer::Hatched(self.field.board.holes()));
        figure
    }

    /// The shaded field, with the labels of its columns and rows.
    pub fn labelled(&self) -> Figure {
        let mut figure = self.bare();
        // A starter book uses no addresses, and a number under a column would be mistaken for its count.
        if !self.order.is_starter() {
            let sides = [Side::Left, Side::Bottom];
            figure.frame.bands =
                Frame::labelled(&self.field.board, self.field.addresses(), &sides).bands;
        }
        figure
    }

    /// `figure` with the count of each of `lines`, on a badge that is shaded like its cells.
    pub fn counted(&self, mut figure: Figure, lines: &[Line]) -> Figure {
        for side in COUNTED_SIDES {
            let mut band = Band::new(&self.field.board, self.field.addresses(), side);
            band.has_badges = true;
            for label in &mut band.labels {
                let cells = line_cells(&self.field, side.axis(), label.line);
                let line = lines.iter().find(|line| line.cells == cells);
                label.text = line.map_or(String::new(), |line| line.count.to_string());
                if self
                    .cells(cells)
                    .into_iter()
                    .all(|cell| self.is_shaded(cell))
                {
                    label.fill = SHADE;
                }
            }
            if band.labels.iter().any(|label| !label.text.is_empty()) {
                figure.frame.bands.push(band);
            }
        }
        figure
    }

    /// How many places round `figure` would hold two labels, with the counts added.
    fn shared_places(&self, mut figure: Figure) -> usize {
        let band = |side: Side| Band::new(&self.field.board, self.field.addresses(), side);
        figure.frame.bands.extend(COUNTED_SIDES.map(band));
        figure.frame.shared_places().len()
    }

    /// Whether the labels of the lines would compete with their counts for places.
    pub fn has_crowded_labels(&self) -> bool {
        self.shared_places(self.labelled()) > self.shared_places(self.bare())
    }

    /// Whether the counts of rows and of columns share places along a side, and not just at a corner or two.
    pub fn has_mingled_counts(&self) -> bool {
        self.shared_places(self.bare()) > 2
    }

    /// The layers for the known cells: waves for water, and a dark cell with a dot for a piece of a ship.
    pub fn known(&self, known: Known) -> [Layer; 2] {
        let deck = Look {
            mark: Some(Mark::Dot),
            color: Some(Color::WHITE),
            ..Look::filled(SHIP)
        };
        [
            Layer::cells(self.cells(known.water), waves(self.order.ink(WAVES))),
            Layer::cells(self.cells(known.ship), deck),
        ]
    }

    /// A broken line round `cells`.
    pub fn dashed(&self, cells: Set, dashes: Dashes) -> Layer {
        let pen = Pen::new(Some(self.order.ink(ATTENTION)), 0.1);
        Layer::Region(self.cells(cells), Pen { dashes, ..pen })
    }

    pub fn outlined(&self, mut figure: Figure, cells: Set) -> Figure {
        // Without colour, only a white casing parts the outline from a ship's dark cell.
        let pen = Pen::new(Some(Color::WHITE), 0.18);
        figure.frame.lines.overhangs.push(pen.width);
        let casing = Layer::Region(self.cells(cells), pen);
        lesson::outlined(
            figure.with([casing]),
            self.cells(cells),
            self.order.ink(ATTENTION),
        )
    }
}

pub fn waves(color: Color) -> Look {
    Look {
        symbols: Some([Symbol::Water].into()),
        color: Some(color),
        ..Look::default()
    }
}

pub fn hulls(fleet: &[Ship]) -> impl Iterator<Item = Layer> {
    fleet.iter().map(|ship| ships::hull(ship, Some(SHIP)))
}

/// Ships of these `lengths` in a line, white, to be crossed out.
pub fn fleet_line(lengths: &[usize], purpose: Purpose) -> Node {
    /// A ship's width, in cells. It can be broad, since no grid is drawn round it.
    const BEAM: f64 = 0.76;
    let ship = |&length: &usize| {
        let mut row = lesson::row_of_cells(length as u16);
        row.frame.lines.style = LineStyle::None;
        // So broad a ship has a bow that reaches past its cell.
        row.frame.lines.overhangs.push(Width::Share(0.2));
        let hull = Layer::through(
            row.board.cells(),
            Pen::new(Some(Color::WHITE), BEAM),
            Trace::Hull,
        );
        Node::figure(row.with([hull]), purpose, None)
    };
    Node::Wrap(lengths.iter().map(ship).collect())
}
