//! A game's pieces, as squares that stand inside the board's cells.

use super::{CUT_WIDTH, Cutter, SQUARE};
use crate::{
    content::Look,
    geom::{Color, Path, Point, Size},
    layout::{
        figure::marks,
        problem::{PagesOf, Problem, Result, check_pages},
        runs::Drawn,
    },
    page::{Drawing, Item, PrintLayer, Sharing, Stamp, Stroke},
};

impl Cutter<'_> {
    /// One face of a square piece. Its centre is `down` side lengths below the piece's top.
    fn square_face(&self, look: &Look, down: f64) -> Vec<Item> {
        let Some(mark) = look.mark else {
            return Vec::new();
        };
        let side = SQUARE * self.cell;
        let centre = Point::new(0.5, down) * side;
        let color = look.color.map(|color| self.context.palette.ink(color));
        let mut items = marks::draw(mark, centre, 0.43 * side, color);
        // A ring tells the plain face from the crowned one.
        if self.cutouts.has_backs()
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
    pub(super) fn pieces(&self) -> Result<Vec<Drawn>> {
        let side = SQUARE * self.cell;
        let faces = if self.cutouts.has_backs() { 2.0 } else { 1.0 };
        let one = Size::new(side, faces * side);
        let fitting = |room: f64, one: f64| ((room - CUT_WIDTH) / one).max(0.0) as usize;
        let across = fitting(self.room.size().w, one.w);
        let on_a_page = across * fitting(self.room.size().h, one.h);
        if on_a_page == 0 {
            return Err(Problem::PieceTooLarge(self.cell));
        }
        // For each piece, the index of its kind.
        let mut all = Vec::new();
        for (index, kind) in self.cutouts.kinds.iter().enumerate() {
            all.extend(std::iter::repeat_n(index, kind.count));
        }
        check_pages(all.len().div_ceil(on_a_page), PagesOf::Cutouts)?;
        let at = |column: usize, row: f64| {
            let x = column as f64 * one.w + CUT_WIDTH / 2.0;
            self.room.corner() + Point::new(x, row * one.h + CUT_WIDTH / 2.0)
        };
        let mut stamps = Vec::new();
        for kind in &self.cutouts.kinds {
            let mut items = self.square_face(&kind.front.look, 0.5);
            if let Some(back) = &kind.back {
                items.extend(self.square_face(&back.look, 1.5));
            }
            let name = match kind.front.look.mark.and_then(|mark| mark.as_piece()) {
                Some((true, _)) => "dark-piece",
                _ => "light-piece",
            };
            stamps.push((name, Stamp::new(items)));
        }
        let page = |kinds: &[usize]| {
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
                if self.cutouts.has_backs() {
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
        Ok(all.chunks(on_a_page).map(page).collect())
    }
}
