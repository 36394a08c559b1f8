//! Pages of things to cut out. A front and its back are joined at a fold, so that nothing need
//! depend on two-sided printing, or stand mirrored on facing pages.

mod offset;

use std::sync::Arc;

use super::{
    Context,
    blank_page::BlankPage,
    figure::{self, Sizer, marks},
    parts::Drawn,
    problem::{PagesOf, Problem, Result, check_pages},
    theme,
};
use crate::{
    book::{BackOffset, Backs, Cutouts, Figure, Layer, LineStyle, Look},
    geom::{Color, Path, Point, Rect, Size},
    hex::{Board, Cell, Lattice},
    page::{Drawing, Flip, Item, PrintLayer, Sharing, Stamp, Stroke},
    wording::say,
};

/// The side of the largest square that stands inside a cell, as a share of the cell's width.
const SQUARE: f64 = 0.72;
const CUT_WIDTH: f64 = 0.25;

pub fn pages(
    context: &Context<'_>,
    cutouts: &Cutouts,
    cell: f64,
    page: &BlankPage,
) -> Result<Vec<Drawn>> {
    let lang = context.setup.lang;
    let mut cutter = Cutter {
        context,
        cutouts,
        cell,
        room: page.room,
        middle: page.size.w / 2.0 - page.printable.left,
    };
    let style = page.scale.style(theme::CUTTING_INSTRUCTIONS);
    let width = page.room.size().w.min(theme::WIDEST_TEXT_EMS * style.size);
    let flip = match Flip::sideways(page.size) {
        _ if !cutter.is_duplex() => String::new(),
        Flip::LongEdge if !context.setup.is_booklet => say!(flip_on_long_edge).of(lang),
        _ => say!(flip_on_short_edge).of(lang),
    };
    // The words at the top of a page, and the room under them.
    let instructed = |text: &str| {
        let how = context.paragraph(
            "instructions",
            format!("{flip} {text}").trim(),
            style,
            width,
        );
        let top = page.room.top + how.size.h + style.size / 2.0;
        let corner = page.room.corner() - Point::new(0.0, style.size / 2.0);
        (how.drawing.moved(corner), Rect { top, ..page.room })
    };
    let (how, room) = instructed(&cutouts.instructions);
    cutter.room = room;
    let mut pages = if cutouts.is_square {
        cutter.squares()?
    } else {
        cutter.hexagons()?
    };
    for page in &mut pages {
        page.drawing.place(how.clone(), Point::ZERO);
    }
    if cutter.is_duplex() && cutouts.back_offset == BackOffset::ToMeasure {
        let (how, room) = instructed(&say!(offset_instructions).of(lang));
        let centre = Point::new(cutter.middle, room.centre().y);
        let sides = offset::sheet(context, centre).map(|mut side| {
            side.drawing.place(how.clone(), Point::ZERO);
            side
        });
        pages.splice(..0, sides);
    }
    Ok(pages)
}

struct Cutter<'a> {
    context: &'a Context<'a>,
    cutouts: &'a Cutouts,
    cell: f64,
    room: Rect,
    /// How far across the middle of the paper lies, about which a back is mirrored.
    middle: f64,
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

    fn is_duplex(&self) -> bool {
        self.has_backs() && self.cutouts.backs == Backs::Duplex
    }

    fn add_lines(&self, drawing: &mut Drawing, cuts: Path, folds: Path, dash: f64) {
        let stroke = |color: Color| {
            let ink = self.context.palette.ink(color);
            Stroke::new(
                CUT_WIDTH,
                ink.legible_on(&[self.context.ground()], Color::FOR_LINES),
            )
        };
        let folds = Item::Stroke(folds, stroke(theme::FOLD_BLUE).dashed(dash, dash));
        drawing.add(PrintLayer::Fold, "fold-lines", [folds]);
        drawing.add(
            PrintLayer::Cut,
            "cut-lines",
            [Item::Stroke(cuts, stroke(Color::BLACK))],
        );
    }

    /// The part of the room whose mirror image, moved by `offset`, lies in the room too.
    fn two_sided_room(&self, offset: Point) -> Rect {
        let mirrored = |x: f64| 2.0 * self.middle - x + offset.x;
        Rect {
            left: self.room.left.max(mirrored(self.room.right)),
            right: self.room.right.min(mirrored(self.room.left)),
            top: self.room.top - offset.y.min(0.0),
            bottom: self.room.bottom - offset.y.max(0.0),
        }
    }

    fn rows(&self, room: Rect, one: Size, gap: f64) -> Result<Rows> {
        let fitting =
            |room: f64, one: f64| ((room - CUT_WIDTH + gap) / (one + gap)).max(0.0) as usize;
        let across = fitting(room.size().w, one.w);
        let on_a_page = across * fitting(room.size().h, one.h);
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
        let Rows { across, pages } = self.rows(self.room, one, 0.0)?;
        let at = |column: usize, row: f64| {
            let x = column as f64 * one.w + CUT_WIDTH / 2.0;
            self.room.corner() + Point::new(x, row * one.h + CUT_WIDTH / 2.0)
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
                sharing: Sharing::Nothing,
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

        let cells = [Cell::new(0, 0), orientation.cell(0, 2)];
        let faces = cells.into_iter().take(if is_folded { 2 } else { 1 });
        let board = Arc::new(Board::from_cells(faces, orientation).expect("a cell or two"));
        let mut blank = Figure::blank(board.clone());
        blank.frame.lines.style = LineStyle::None;
        blank.frame.lines.outline = Some(0.0);
        // A lone cell with a gap round it has its whole bleed, pictures included.
        blank.frame.lines.gap = if is_folded { 0.0 } else { 2.0 * bleed };
        let sizer = Sizer::to_cut(blank.frame.clone(), self.context);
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
        let offset = match self.cutouts.back_offset {
            BackOffset::By(offset) => offset,
            BackOffset::ToMeasure => Point::ZERO,
        };
        let room = if self.is_duplex() {
            self.two_sided_room(offset)
        } else {
            self.room
        };
        // The bleed of the outer tiles stays inside the margins too.
        let room = room.grown(-measure.bleed * GAP_IN_BLEEDS / 2.0);
        let Rows { across, pages } = self.rows(room, cover.size(), gap)?;
        let left = room.centre().x - (across as f64 * pitch.w - gap) / 2.0;
        let top = room.top + CUT_WIDTH / 2.0;
        let side = |kinds: &[usize], sharing: Sharing| {
            let is_back = sharing == Sharing::Previous;
            let mut page = Drawn {
                sharing,
                ..Drawn::default()
            };
            for (slot, &kind) in kinds.iter().enumerate() {
                let kind = &self.cutouts.kinds[kind];
                let x = left + (slot % across) as f64 * pitch.w;
                let mut corner = Point::new(x, top + (slot / across) as f64 * pitch.h);
                let mut looks = vec![&kind.front];
                if is_back {
                    corner.x = 2.0 * self.middle - x - cover.size().w;
                    corner = corner + offset;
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
                let origin = corner - cover.corner();
                page.drawing.place(drawing, origin);
                let mut place = figure::place(slot, &tile, &measure, origin);
                place.lattice = lattice;
                page.places.push(place);
            }
            page
        };
        let mut sides = Vec::new();
        for kinds in pages {
            if self.is_duplex() {
                sides.extend([side(&kinds, Sharing::Next), side(&kinds, Sharing::Previous)]);
            } else {
                sides.push(side(&kinds, Sharing::Nothing));
            }
        }
        Ok(sides)
    }
}
