//! One tile or counter: its outline, the patterns that it packs in, and its faces.

use std::sync::Arc;

use super::{SQUARE, packing::Pattern};
use crate::{
    content::{Cutout, Figure, Layer, LineStyle, Look, TileShape},
    geom::{Path, Point, Rect, SQRT_3, Size},
    hex::{Board, Cell, Lattice, Orientation},
    layout::{
        Context,
        figure::{
            Sizer, {self},
        },
    },
    page::{Drawing, Place},
};

/// The gap between tiles that share no cuts: room for scissors, or for the bleed of both.
const USUAL_GAP: f64 = 2.0;
pub const GAP_IN_BLEEDS: f64 = 2.4;
/// The share of a round or a square face that is free for signs and words.
const INSIDE_ROUND: f64 = 0.86;
const INSIDE_SQUARE: f64 = 0.9;

/// Everything that decides the room that a tile takes. The origin is the centre of the tile's front.
#[derive(Clone, Copy, PartialEq)]
pub struct TileGeometry {
    pub shape: TileShape,
    pub size: f64,
    pub gap: f64,
    pub orientation: Orientation,
    /// Whether the back is joined to the front at a fold.
    pub is_folded: bool,
}

impl TileGeometry {
    /// `cell` sizes a kind that has no size. If `is_on_board`, a square shrinks to stand inside that cell.
    pub fn new(kind: &Cutout, cell: f64, is_on_board: bool, bleed: f64) -> Self {
        let is_square = kind.shape == TileShape::Square;
        let usual_size = cell
            * if is_square && is_on_board {
                SQUARE
            } else {
                1.0
            };
        let usual_gap = if is_square && bleed == 0.0 {
            0.0
        } else {
            USUAL_GAP.max(GAP_IN_BLEEDS * bleed)
        };
        Self {
            shape: kind.shape,
            size: kind.size.unwrap_or(usual_size),
            gap: kind.gap.unwrap_or(usual_gap),
            orientation: Orientation::Flat,
            is_folded: false,
        }
    }

    fn lattice(self) -> Lattice {
        Lattice {
            orientation: self.orientation,
            flats: self.size,
        }
    }

    /// The cell of the front and, for a folded hexagon, that of the back.
    fn cells(self) -> Vec<Cell> {
        let mut cells = vec![Cell::new(0, 0)];
        if self.is_folded && self.shape == TileShape::Hexagon {
            cells.push(self.orientation.cell(0, 2));
        }
        cells
    }

    fn board(self) -> Board {
        Board::from_cells(self.cells(), self.orientation).expect("a cell or two")
    }

    pub fn bounds(self) -> Rect {
        if self.shape == TileShape::Hexagon {
            return self.lattice().cover(self.board().bounds());
        }
        let mut bounds = Rect::centred(Point::ZERO, Size::new(self.size, self.size));
        if self.is_folded {
            bounds.right += self.size;
        }
        bounds
    }

    /// The corners of the outline. A round tile has none.
    pub fn corners(self) -> Vec<Point> {
        match self.shape {
            TileShape::Round => Vec::new(),
            TileShape::Square => self.bounds().corners().to_vec(),
            TileShape::Hexagon => {
                let corners = self.board().outline().into_iter().flatten();
                corners.map(|corner| self.lattice().point(corner)).collect()
            }
        }
    }

    /// The line to cut along. A round tile is cut after folding, so only its front has one.
    pub fn outline(self) -> Path {
        match self.shape {
            TileShape::Round => Path::circle(Point::ZERO, self.size / 2.0),
            _ => Path::polygon(self.corners()),
        }
    }

    /// The whole area that is kept after cutting, including a folded back.
    pub fn area(self) -> Path {
        let mut area = self.outline();
        if self.is_folded && self.shape == TileShape::Round {
            area.append(&Path::circle(Point::new(self.size, 0.0), self.size / 2.0));
        }
        area
    }

    pub fn fold(self) -> Path {
        let half = self.size / 2.0;
        match self.shape {
            _ if !self.is_folded => Path::default(),
            TileShape::Hexagon => {
                let board = self.board();
                let shared = board.inner_edges(board.cells());
                Path::of_lines(shared.map(|edge| self.lattice().edge(edge)))
            }
            _ => Path::line(Point::new(half, -half), Point::new(half, half)),
        }
    }

    pub fn patterns(self) -> Vec<Pattern> {
        let one = self.bounds().size();
        let plain = Pattern {
            step: Size::new(one.w + self.gap, one.h + self.gap),
            is_staggered: false,
        };
        // Two staggered patterns: rows that nest, and the same rotated a quarter.
        let both_ways = |along: f64, between: f64| {
            let steps = [
                Size::new(along, between),
                Size::new(2.0 * between, along / 2.0),
            ];
            steps.map(|step| Pattern {
                step,
                is_staggered: true,
            })
        };
        let pitch = self.size + self.gap;
        let [in_rows, in_columns] = both_ways(pitch, pitch * SQRT_3 / 2.0);
        // Hexagons corner to corner, with waste triangles between them, so that every cut runs straight on.
        let [level_strips, upright_strips] = both_ways(self.size * 2.0 / SQRT_3, self.size);
        match (self.shape, self.orientation) {
            _ if self.is_folded => vec![plain],
            (TileShape::Square, _) => vec![plain],
            (TileShape::Round, _) => vec![plain, in_rows, in_columns],
            (_, Orientation::Flat) if self.gap == 0.0 => vec![level_strips],
            (_, Orientation::Pointy) if self.gap == 0.0 => vec![upright_strips],
            (_, Orientation::Flat) => vec![plain, in_columns],
            (_, Orientation::Pointy) => vec![plain, in_rows],
        }
    }

    /// Draws the tile. `looks` are those of its front and, if it folds, of its back.
    pub fn draw(self, context: &Context<'_>, looks: &[&Look]) -> (Drawing, Place) {
        let (mut drawing, place) = self.draw_cells(context, looks);
        if self.is_folded && self.shape != TileShape::Hexagon {
            let (mut back, _) = self.draw_cells(context, &looks[1..]);
            // Neither face may bleed over the fold.
            if context.setup.bleed > 0.0 {
                let reach = self.bounds().grown(context.setup.bleed);
                let fold = self.size / 2.0;
                let of_front = Rect {
                    right: fold,
                    ..reach
                };
                let of_back = of_front.moved(Point::new(context.setup.bleed, 0.0));
                for (face, clip) in [(&mut drawing, of_front), (&mut back, of_back)] {
                    face.groups.iter_mut().for_each(|it| it.clip = Some(clip));
                }
            }
            drawing.place(back, Point::new(self.size, 0.0));
        }
        (drawing.part_of("tile"), place)
    }

    /// The fill and picture of a tile with their full bleed, for a gap that is too narrow to hold it. This is
    /// painted under all the tiles, and so shows only where the tile has no neighbour.
    pub fn outer_bleed(self, context: &Context<'_>, looks: &[&Look]) -> Drawing {
        let ground = |look: &&Look| Look {
            fill: look.fill,
            picture: look.picture.clone(),
            ..Look::default()
        };
        let grounds = Vec::from_iter(looks.iter().map(ground));
        let gap = 2.0 * context.setup.bleed;
        let (drawing, _) = Self { gap, ..self }.draw(context, &Vec::from_iter(&grounds));
        drawing
    }

    fn draw_cells(self, context: &Context<'_>, looks: &[&Look]) -> (Drawing, Place) {
        let cells = self.cells();
        let bleed = context.setup.bleed.min(self.gap / 2.0);
        let mut tile = Figure::blank(Arc::new(self.board()));
        tile.cell_shape = self.shape;
        tile.frame.lines.style = LineStyle::None;
        tile.frame.lines.outline = Some(0.0);
        // A lone cell with a gap round it has its whole bleed, pictures included.
        tile.frame.lines.gap = if cells.len() == 1 { 2.0 * bleed } else { 0.0 };
        for (cell, &look) in cells.into_iter().zip(looks) {
            tile.layers.push(Layer::cells([cell], look.clone()));
        }
        let sizer = Sizer::to_cut(tile.frame.clone(), context);
        let mut measure = sizer.at(self.size, false);
        measure.bleed = bleed;
        match self.shape {
            TileShape::Round => measure.free = INSIDE_ROUND * self.size,
            TileShape::Square => measure.free = INSIDE_SQUARE * self.size,
            TileShape::Hexagon => {}
        }
        let (drawing, _) = figure::draw(context, &tile, &sizer, &measure, measure.grid);
        let mut place = figure::place(0, &tile, &measure, Point::ZERO);
        place.lattice = self.lattice();
        (drawing, place)
    }
}
