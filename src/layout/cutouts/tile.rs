//! One tile or counter: its outline, the patterns that it packs in, and its faces.

use std::sync::Arc;

use super::{SQUARE, face::FacePainter, packing::Pattern};
use crate::{
    content::{Cutout, Face, TileShape},
    geom::{Path, Point, Rect, SQRT_3, Size},
    hex::{Board, Cell, Lattice, Orientation},
    page::{Drawing, Place},
};

/// The gap between tiles that share no cuts: room for scissors, or for the bleed of both.
const USUAL_GAP: f64 = 2.0;
pub const GAP_IN_BLEEDS: f64 = 2.4;
/// The rim of a face that is left empty for a cut that strays, as a share of its shorter side.
const RIM: f64 = 0.055;

/// Everything that decides the room that a tile takes. The origin is the centre of the tile's front.
#[derive(Clone, Copy, PartialEq)]
pub struct TileGeometry {
    pub shape: TileShape,
    /// The two differ only for a rectangle.
    pub size: Size,
    pub gap: Size,
    pub orientation: Orientation,
    /// Whether the back is joined to the front at a fold.
    pub is_folded: bool,
}

impl TileGeometry {
    /// `cell` sizes a kind that has no size. If `is_on_board`, a square shrinks to stand inside that cell.
    pub fn new(kind: &Cutout, cell: f64, is_on_board: bool, bleed: f64) -> Self {
        let is_square = matches!(kind.shape, TileShape::Square | TileShape::Rectangle);
        let usual_size = if is_square && is_on_board {
            SQUARE * cell
        } else {
            cell
        };
        let usual_gap = if is_square && bleed == 0.0 {
            0.0
        } else {
            USUAL_GAP.max(GAP_IN_BLEEDS * bleed)
        };
        Self {
            shape: kind.shape,
            size: kind.size.unwrap_or(Size::new(usual_size, usual_size)),
            gap: kind.gap.unwrap_or(Size::new(usual_gap, usual_gap)),
            orientation: Orientation::Flat,
            is_folded: false,
        }
    }

    pub fn shorter_side(self) -> f64 {
        self.size.w.min(self.size.h)
    }

    pub fn narrower_gap(self) -> f64 {
        self.gap.w.min(self.gap.h)
    }

    /// The outline of one face, grown by `by` on every side.
    pub fn face(self, by: f64) -> Path {
        let flats = self.size.w + 2.0 * by;
        match self.shape {
            TileShape::Round => Path::circle(Point::ZERO, flats / 2.0),
            TileShape::Hexagon => Path::polygon(
                Lattice {
                    flats,
                    ..self.lattice()
                }
                .corners(Cell::new(0, 0)),
            ),
            _ => Path::polygon(Rect::centred(Point::ZERO, self.size).grown(by).corners()),
        }
    }

    /// Half the width of a face inside its rim, at `y` above or below its centre.
    pub fn half_width(self, y: f64) -> f64 {
        let inner = self.size.w / 2.0 - RIM * self.shorter_side();
        match (self.shape, self.orientation) {
            (TileShape::Round, _) => (inner * inner - y * y).max(0.0).sqrt(),
            (TileShape::Hexagon, Orientation::Flat) => (2.0 * inner - y) / SQRT_3,
            (TileShape::Hexagon, Orientation::Pointy) => inner.min(2.0 * inner - y * SQRT_3),
            _ => inner,
        }
    }

    /// How far above or below the centre a face is `width` wide inside its rim. Negative if it is nowhere.
    pub fn reach(self, width: f64) -> f64 {
        let (inner, half) = (self.size.h / 2.0 - RIM * self.shorter_side(), width / 2.0);
        match (self.shape, self.orientation) {
            _ if half > self.half_width(0.0) => -inner,
            (TileShape::Round, _) => self.half_width(half),
            (TileShape::Hexagon, Orientation::Flat) => inner.min(2.0 * inner - half * SQRT_3),
            (TileShape::Hexagon, Orientation::Pointy) => (2.0 * inner - half) / SQRT_3,
            _ => inner,
        }
    }

    fn lattice(self) -> Lattice {
        Lattice {
            orientation: self.orientation,
            flats: self.size.w,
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
        let mut bounds = Rect::centred(Point::ZERO, self.size);
        if self.is_folded {
            bounds.right += self.size.w;
        }
        bounds
    }

    /// The corners of the outline. A round tile has none.
    pub fn corners(self) -> Vec<Point> {
        match self.shape {
            TileShape::Round => Vec::new(),
            TileShape::Square | TileShape::Rectangle => self.bounds().corners().to_vec(),
            TileShape::Hexagon => {
                let corners = self.board().outline().into_iter().flatten();
                corners.map(|corner| self.lattice().point(corner)).collect()
            }
        }
    }

    /// The line to cut along. A round tile is cut after folding, so only its front has one.
    pub fn outline(self) -> Path {
        match self.shape {
            TileShape::Round => self.face(0.0),
            _ => Path::polygon(self.corners()),
        }
    }

    /// The whole area that is kept after cutting, including a folded back.
    pub fn area(self) -> Path {
        let mut area = self.outline();
        if self.is_folded && self.shape == TileShape::Round {
            area.append(&self.face(0.0).mapped(|at| at + self.back()));
        }
        area
    }

    pub fn fold(self) -> Path {
        let corner = Point::new(self.size.w, self.size.h) * 0.5;
        match self.shape {
            _ if !self.is_folded => Path::default(),
            TileShape::Hexagon => {
                let board = self.board();
                let shared = board.inner_edges(board.cells());
                Path::of_lines(shared.map(|edge| self.lattice().edge(edge)))
            }
            _ => Path::line(Point::new(corner.x, -corner.y), corner),
        }
    }

    /// The patterns that the tile packs in. With `keeps_columns`, none is staggered.
    pub fn patterns(self, keeps_columns: bool) -> Vec<Pattern> {
        let one = self.bounds().size();
        let plain = Pattern {
            step: Size::new(one.w + self.gap.w, one.h + self.gap.h),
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
        let pitch = self.size.w + self.gap.w;
        let [in_rows, in_columns] = both_ways(pitch, pitch * SQRT_3 / 2.0);
        // Hexagons corner to corner, with waste triangles between them, so that every cut runs straight on.
        let [level_strips, upright_strips] = both_ways(self.size.w * 2.0 / SQRT_3, self.size.w);
        match (self.shape, self.orientation) {
            _ if keeps_columns || self.is_folded || self.gap.w != self.gap.h => vec![plain],
            (TileShape::Square | TileShape::Rectangle, _) => vec![plain],
            (TileShape::Round, _) => vec![plain, in_rows, in_columns],
            (_, Orientation::Flat) if self.gap.w == 0.0 => vec![level_strips],
            (_, Orientation::Pointy) if self.gap.w == 0.0 => vec![upright_strips],
            (_, Orientation::Flat) => vec![plain, in_columns],
            (_, Orientation::Pointy) => vec![plain, in_rows],
        }
    }

    /// The centre of a folded back.
    fn back(self) -> Point {
        match self.cells()[..] {
            [_, back] => self.lattice().centre(back),
            _ => Point::new(self.size.w, 0.0),
        }
    }

    pub fn place(self) -> Place {
        Place {
            figure: 0,
            board: Arc::new(self.board()),
            addressing: None,
            lattice: self.lattice(),
            origin: Point::ZERO,
            is_rotated: false,
        }
    }

    /// A tile of `faces`: its front and, if it folds, its back. `draw` draws one with its `bleed`.
    pub fn draw<'a>(
        self,
        faces: &[&Face],
        bleed: f64,
        painter: &FacePainter<'a>,
        draw: fn(&FacePainter<'a>, &Face, f64) -> Drawing,
    ) -> Drawing {
        let mut drawing = Drawing::default();
        let centres = [Point::ZERO, self.back()];
        for (index, face) in faces
            .iter()
            .take(1 + usize::from(self.is_folded))
            .enumerate()
        {
            let mut face = draw(painter, face, bleed);
            // Neither face may bleed over the fold.
            if self.is_folded && bleed > 0.0 {
                let away = (centres[index] - centres[1 - index]).unit();
                let clip = self.face(2.0 * bleed).bounds().moved(away * (2.0 * bleed));
                face.groups.iter_mut().for_each(|it| it.clip = Some(clip));
            }
            drawing.place(face, centres[index]);
        }
        drawing.part_of("tile")
    }
}
