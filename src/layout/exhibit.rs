//! What a text shows between its paragraphs: a sheet as a figure, a picture, or some tiles.

use super::{
    block::{Block, CENTRE},
    cutouts, figure, largest,
    measure::{Frame, Measurer},
    proof, theme,
};
use crate::{
    book::{Exhibit, Figure, File, Node},
    geom::{Point, Rect, Size},
    page::{Item, Role},
};

impl Measurer<'_> {
    /// Its body is made smaller, if that keeps it and its words inside `room`.
    pub(super) fn exhibit<'n>(&self, exhibit: &'n Exhibit, room: Size, growth: f64) -> Frame<'n> {
        /// Growth is tried in twentieths.
        const STEPS: f64 = 20.0;
        let gap = theme::PARAGRAPH_GAP_EMS * self.em;
        let panels = exhibit.legend.iter().map(|panel| {
            self.drawn(panel, room.w, &|| {
                let entries = super::panels::draw(self.context, panel, self.scale);
                Block::wrapped(entries, room.w, Size::new(2.0 * gap, gap / 2.0))
            })
        });
        let caption = exhibit.caption.iter().map(|text| {
            let (_, width) = self.text_area(room.w);
            self.drawn(text, width, &|| {
                self.caption(text, Size::new(width, room.h))
            })
        });
        let notes = Block::column(panels.chain(caption), gap, CENTRE);
        let left = Size::new(room.w, (room.h - notes.size.h - gap).max(room.h / 4.0));
        let body = |growth: f64| self.frame(&exhibit.body, left, growth);
        let mut frame = body(growth);
        if !frame.size.fits(left) {
            let fits = |steps: u32| body(f64::from(steps) / STEPS).size.fits(left);
            frame = body(f64::from(largest(1, (growth * STEPS) as u32, fits).unwrap_or(1)) / STEPS);
        }
        Block::column([frame, notes], gap, CENTRE)
    }

    /// As large as its pixels allow, unless it must shrink.
    pub(super) fn picture_size(&self, file: &File, growth: f64) -> Size {
        let pixels = self.context.pictures.get(file, 1.0).map(|it| it.size());
        let pixels = pixels.unwrap_or_default();
        let pixel = 25.4 / self.context.least_dpi() * growth.min(1.0);
        Size::new(pixels.w * pixel, pixels.h * pixel)
    }

    pub(super) fn picture(&self, file: &File, room: Size, growth: f64) -> Block {
        let Some(picture) = self.context.pictures.get(file, 1.0) else {
            return Block::default();
        };
        let mut size = self.picture_size(file, growth);
        let room = Size::new(room.w, room.h.min(theme::TALLEST_PICTURE * room.w));
        if !size.fits(room) {
            size = size.scaled_into(room);
        }
        let item = Item::Picture(picture, Rect::new(Point::ZERO, size), None);
        Block::tight(Role::Other("picture"), vec![item])
    }

    /// One of each kind.
    pub(super) fn tiles(&self, node: &Node, width: f64) -> Block {
        let Node::Tiles(tiles, cell) = node else {
            return Block::default();
        };
        let gap = theme::PARAGRAPH_GAP_EMS * self.em;
        let faces = cutouts::samples(self.context, tiles, *cell, width.min(theme::LARGEST_SAMPLE));
        let tallest = Size::new(0.0, super::greatest(faces.iter().map(|it| it.size.h)));
        let level = faces.into_iter().map(|face| face.centred_in(tallest));
        Block::wrapped(level.collect(), width + 1e-6, Size::new(gap, gap))
    }

    /// The first cell, from `usual` up, at which the words of `figure` can be read. If no page has
    /// room for that, it is one that fills the page.
    pub(super) fn readable_cell(&self, shown: &Figure, usual: f64) -> f64 {
        const STEP: f64 = 1.08;
        let search = || {
            let sizer = self.sizer(shown);
            let paper = &self.context.setup.paper;
            let page = paper.printable(paper.turns()[0]).size();
            let least = theme::LEAST_IN_FIGURE.max(self.context.least_em());
            let mut cell = usual;
            loop {
                let measure = sizer.at(cell, false);
                if !measure.ink.size().fits(page) {
                    return cell;
                }
                let (drawing, _) =
                    figure::draw(self.context, shown, &sizer, &measure, measure.grid);
                if proof::is_readable(&drawing, least, self.context.ground()) {
                    return cell;
                }
                cell *= STEP;
            }
        };
        let mut known = self.readable_cells.borrow_mut();
        *known.entry(shown).or_insert_with(search)
    }
}
