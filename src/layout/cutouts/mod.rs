//! Pages of things to cut out. A front and its back are joined at a fold, so that nothing need
//! depend on two-sided printing, or stand mirrored on facing pages.

use std::sync::Arc;

use super::{
    Context,
    figure::{self, Sizer, marks},
    parts::Drawn,
    problem::{PagesOf, Problem, Result, check_pages},
    theme::{self, Scale},
};
use crate::{
    book::{Backs, Cutouts, Figure, Layer, LineStyle, Look},
    geom::{Color, Path, Point, Rect, Size},
    hex::{Board, Cell, Lattice},
    page::{Drawing, Item, PrintLayer, Stamp, Stroke},
};

/// The side of the largest square that stands inside a cell, as a share of the cell's width.
const SQUARE: f64 = 0.72;
const CUT: Stroke = Stroke {
    width: 0.25,
    color: Color::BLACK,
    dash: None,
};

pub fn pages(
    context: &Context<'_>,
    cutouts: &Cutouts,
    cell: f64,
    mut room: Rect,
    scale: Scale,
) -> Result<Vec<Drawn>> {
    let style = scale.style(theme::CUTTING_INSTRUCTIONS);
    let width = room.size().w.min(theme::WIDEST_TEXT_EMS * style.size);
    let how = context.paragraph("instructions", &cutouts.instructions, style, width);
    let corner = room.corner() - Point::new(0.0, style.size / 2.0);
    room.top += how.size.h + style.size / 2.0;
    let cutter = Cutter {
        context,
        cutouts,
        cell,
        room,
    };
    let mut pages = if cutouts.is_square {
        cutter.squares()?
    } else {
        cutter.hexagons()?
    };
    for page in &mut pages {
        page.drawing.place(how.drawing.clone(), corner);
    }
    Ok(pages)
}

struct Cutter<'a> {
    context: &'a Context<'a>,
    cutouts: &'a Cutouts,
    cell: f64,
    room: Rect,
}

/// Things of one size in rows.
struct Rows {
    across: usize,
    /// For each page, the number of each thing's kind.
    pages: Vec<Vec<usize>>,
}

impl Cutter<'_> {
    fn has_backs(&self) -> bool {
        self.cutouts.kinds.iter().any(|kind| kind.back.is_some())
    }

    fn add_lines(&self, drawing: &mut Drawing, cuts: Path, folds: Path, dash: f64) {
        let color = self.context.palette.ink(theme::FOLD_BLUE);
        let dashed = Stroke::new(CUT.width, color).dashed(dash, dash);
        drawing.add(
            PrintLayer::Fold,
            "fold-lines",
            [Item::Stroke(folds, dashed)],
        );
        drawing.add(PrintLayer::Cut, "cut-lines", [Item::Stroke(cuts, CUT)]);
    }

    fn rows(&self, one: Size, gap: f64) -> Result<Rows> {
        let fitting =
            |room: f64, one: f64| ((room - CUT.width + gap) / (one + gap)).max(0.0) as usize;
        let across = fitting(self.room.size().w, one.w);
        let on_a_page = across * fitting(self.room.size().h, one.h);
        if on_a_page == 0 {
            return Err(Problem::PieceTooLarge(self.cell));
        }
        let mut all = Vec::new();
        for (index, kind) in self.cutouts.kinds.iter().enumerate() {
            all.extend(std::iter::repeat_n(index, kind.count));
        }
        check_pages(all.len().div_ceil(on_a_page), PagesOf::Cutouts)?;
        let pages = all.chunks(on_a_page).map(<[usize]>::to_vec).collect();
        Ok(Rows { across, pages })
    }

    /// One face of a square piece, `down` sides from the top of the piece.
    fn square_face(&self, look: &Look, down: f64) -> Vec<Item> {
        let Some(mark) = look.mark else {
            return Vec::new();
        };
        let side = SQUARE * self.cell;
        let centre = Point::new(0.5, down) * side;
        let color = look.color.map(|color| self.context.palette.ink(color));
        let mut items = marks::draw(mark, centre, 0.43 * side, color);
        // A ring tells the plain face from the crowned one.
        if self.has_backs()
            && let Some((is_dark, false)) = mark.as_piece()
        {
            let color = if is_dark {
                Color::WHITE
            } else {
                Color::grey(60)
            };
            let ring = Path::circle(centre, 0.27 * side);
            items.push(Item::Stroke(ring, Stroke::printable(0.015 * side, color)));
        }
        items
    }

    /// Pieces in a block of squares, so that each cut runs straight across it.
    fn squares(&self) -> Result<Vec<Drawn>> {
        let side = SQUARE * self.cell;
        let one = Size::new(side, if self.has_backs() { 2.0 * side } else { side });
        let Rows { across, pages } = self.rows(one, 0.0)?;
        let at = |column: usize, row: f64| {
            let x = column as f64 * one.w + CUT.width / 2.0;
            self.room.corner() + Point::new(x, row * one.h + CUT.width / 2.0)
        };
        let mut stamps = Vec::new();
        for kind in &self.cutouts.kinds {
            let mut items = self.square_face(&kind.front, 0.5);
            if let Some(back) = &kind.back {
                items.extend(self.square_face(back, 1.5));
            }
            let name = match kind.front.mark.and_then(|mark| mark.as_piece()) {
                Some((true, _)) => "dark-piece",
                _ => "light-piece",
            };
            stamps.push((name, Stamp::new(items)));
        }
        let page = |kinds: Vec<usize>| {
            let mut drawing = Drawing::default();
            for (kind, (name, stamp)) in stamps.iter().enumerate() {
                let slots = (0..kinds.len()).filter(|&slot| kinds[slot] == kind);
                let places = slots.map(|slot| at(slot % across, (slot / across) as f64));
                let pieces = Item::Stamps(stamp.clone(), places.collect());
                drawing.add(PrintLayer::Artwork, *name, [pieces]);
            }
            let widest = kinds.len().min(across);
            let mut folds = Path::default();
            let mut cuts = Path::line(at(0, 0.0), at(widest, 0.0));
            for (row, pieces) in (1..).map(f64::from).zip(kinds.chunks(across)) {
                cuts.join(at(0, row), at(pieces.len(), row));
                if self.has_backs() {
                    folds.join(at(0, row - 0.5), at(pieces.len(), row - 0.5));
                }
            }
            for column in 0..=widest {
                let rows = kinds.chunks(across).filter(|row| row.len() >= column);
                cuts.join(at(column, 0.0), at(column, rows.count() as f64));
            }
            self.add_lines(&mut drawing, cuts, folds, side / 12.0);
            Drawn {
                drawing,
                ..Drawn::default()
            }
        };
        Ok(pages.into_iter().map(page).collect())
    }

    /// Whole cells, each with its own outline.
    fn hexagons(&self) -> Result<Vec<Drawn>> {
        /// Between tiles: room for scissors, or for the bleed of both.
        const USUAL_GAP: f64 = 2.0;
        const GAP_IN_BLEEDS: f64 = 2.4;
        let grid = &self.cutouts.grid;
        let orientation = grid.orientation;
        let bleed = self.context.setup.bleed;
        let is_folded = self.has_backs() && self.cutouts.backs == Backs::Fold;
        let is_duplex = self.has_backs() && !is_folded;
        let cells = [Cell::new(0, 0), orientation.cell(0, 2)];
        let faces = cells.into_iter().take(if is_folded { 2 } else { 1 });
        let board = Arc::new(Board::from_cells(faces, orientation).expect("a cell or two"));
        let mut blank = Figure::blank(board.clone());
        blank.frame.lines.style = LineStyle::None;
        blank.frame.lines.outline = Some(0.0);
        // A lone cell with a gap round it has its whole bleed, pictures included.
        blank.frame.lines.gap = if is_folded { 0.0 } else { 2.0 * bleed };
        let sizer = Sizer::new(blank.frame.clone(), self.context);
        let measure = sizer.at(self.cell, false);
        let lattice = Lattice {
            orientation,
            flats: self.cell,
        };
        let outline = board.outline().into_iter().flatten();
        let outline = Path::polygon(outline.map(|corner| lattice.point(corner)));
        let shared_edges = board.inner_edges(board.cells());
        let folds = Path::of_lines(shared_edges.map(|edge| lattice.edge(edge)));

        let cover = lattice.cover(board.bounds());
        let gap = if grid.lines.gap > 0.0 {
            grid.lines.gap
        } else {
            USUAL_GAP.max(GAP_IN_BLEEDS * bleed)
        };
        let pitch = Size::new(cover.size().w + gap, cover.size().h + gap);
        let Rows { across, pages } = self.rows(cover.size(), gap)?;
        // The block is centred on the paper, so that the backs lie behind their fronts.
        let left = self.room.centre().x - (across as f64 * pitch.w - gap) / 2.0;
        let top = self.room.top + CUT.width / 2.0;
        let side = |kinds: &[usize], is_back: bool| {
            let mut page = Drawn::default();
            for (slot, &kind) in kinds.iter().enumerate() {
                let kind = &self.cutouts.kinds[kind];
                let mut column = slot % across;
                let mut looks = vec![&kind.front];
                if is_back {
                    column = across - 1 - column;
                    looks.clear();
                }
                looks.extend(&kind.back);
                let mut tile = blank.clone();
                for (cell, look) in cells.into_iter().zip(looks) {
                    tile.layers.push(Layer::cells([cell], look.clone()));
                }
                let (drawing, _) =
                    figure::draw(self.context, &tile, &sizer, &measure, measure.grid);
                let mut drawing = drawing.part_of("tile");
                let cuts = if is_back {
                    Path::default()
                } else {
                    outline.clone()
                };
                self.add_lines(&mut drawing, cuts, folds.clone(), lattice.side() / 10.0);
                let y = top + (slot / across) as f64 * pitch.h;
                let origin = Point::new(left + column as f64 * pitch.w, y) - cover.corner();
                page.drawing.place(drawing, origin);
                let mut place = figure::place(slot, &tile, &measure, origin);
                place.lattice = lattice;
                page.places.push(place);
            }
            page
        };
        let mut sides = Vec::new();
        for kinds in pages {
            sides.push(side(&kinds, false));
            if is_duplex {
                sides.push(side(&kinds, true));
            }
        }
        Ok(sides)
    }
}
