//! What a text shows between its paragraphs: a sheet as a figure, a picture, or some tiles.

use super::{
    block::{Block, CENTRE, END, START},
    cutouts, figure, largest,
    measure::{Frame, Measurer},
    proof, theme,
};
use crate::{
    content::{AskedSize, Exhibit, Figure, File, Illustration, Node, Purpose},
    geom::{Point, Rect, Size},
    limits,
};

impl Measurer<'_> {
    /// An exhibit with its legend and caption. The body shrinks if that is needed to fit all in `room`.
    pub(super) fn exhibit<'n>(&self, exhibit: &'n Exhibit, room: Size, growth: f64) -> Frame<'n> {
        /// Growth is tried in twentieths.
        const STEPS: f64 = 20.0;
        let mut room = room;
        // Where text fills only the left of a wide column, an exhibit is centred under the text.
        let (text_left, text_width) = self.text_area(room.w);
        let shown = side_by_side(exhibit);
        if text_left == 0.0 && shown.is_empty() && self.width(&exhibit.body, growth) <= text_width {
            room.w = text_width;
        }
        // A row of exhibits is not spread wider than the text.
        let column = room.w;
        if !shown.is_empty() {
            let widest = super::greatest(shown.iter().map(|node| self.width(node, growth)));
            let row = shown.len() as f64 * (widest + self.gap()) - self.gap() + 1e-6;
            room.w = room.w.min(row.max(text_width));
        }
        let gap = theme::PARAGRAPH_GAP_EMS * self.em;
        let notes = self.notes(exhibit, room);
        let left = Size::new(room.w, (room.h - notes.size.h - gap).max(room.h / 4.0));
        let body = |growth: f64| {
            self.in_one_row(shown, left, growth)
                .unwrap_or_else(|| self.frame(&exhibit.body, left, growth))
        };
        let mut frame = body(growth);
        if !frame.size.fits(left) {
            let fits = |steps: u32| body(f64::from(steps) / STEPS).size.fits(left);
            frame = body(f64::from(largest(1, (growth * STEPS) as u32, fits).unwrap_or(1)) / STEPS);
        }
        let whole = Block::column([frame, notes], gap, CENTRE);
        match room.w < column && text_left > 0.0 {
            true => whole.centred_in(Size::new(column, 0.0)),
            false => whole,
        }
    }

    /// The legend and the caption, which stand under an exhibit's body.
    fn notes<'n>(&self, exhibit: &'n Exhibit, room: Size) -> Frame<'n> {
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
        Block::column(panels.chain(caption), gap, CENTRE)
    }

    /// The frames of `cells`, each in its own room, side by side. Exhibits stand on one line, and their
    /// captions hang from it. Any other nodes are level at the top.
    pub(super) fn in_row<'n>(
        &self,
        cells: &[(&'n Node, Size)],
        gap: f64,
        growth: f64,
    ) -> Frame<'n> {
        let hanging = |&(node, room): &(&Node, Size)| match node {
            Node::Exhibit(it) if it.caption.is_some() || !it.legend.is_empty() => {
                theme::PARAGRAPH_GAP_EMS * self.em + self.notes(it, room).size.h
            }
            _ => 0.0,
        };
        let hanging = Vec::from_iter(cells.iter().map(hanging));
        let longest = super::greatest(hanging.iter().copied());
        let frame = |(&(node, room), own): (&(&'n Node, Size), &f64)| {
            let mut frame = self.frame(node, room, growth);
            frame.size.h += longest - own;
            frame
        };
        let align = if matches!(cells[0].0, Node::Exhibit(_)) {
            END
        } else {
            START
        };
        Block::row(cells.iter().zip(&hanging).map(frame), gap, align)
    }

    /// The minimum width at which an exhibit that stands beside others is still legible.
    fn narrowest(&self, node: &Node) -> f64 {
        let width = self.width(node, theme::MIN_CHAPTER_GROWTH);
        if node.illustrations().is_empty() {
            return theme::NARROWEST_PICTURE;
        }
        width.max(theme::NARROWEST_PICTURE)
    }

    /// What is left of `width` when `nodes` stand in one row at their narrowest.
    fn spare_width(&self, nodes: &[Node], width: f64) -> f64 {
        let taken = nodes.iter().map(|node| self.narrowest(node) + self.gap());
        width + self.gap() - taken.sum::<f64>()
    }

    /// Whether `exhibit` is a group of exhibits that one row of this `width` cannot hold.
    pub(super) fn needs_rows(&self, exhibit: &Exhibit, width: f64) -> bool {
        self.spare_width(side_by_side(exhibit), width) < 0.0
    }

    /// `nodes` narrowed to share a row. `None` if they fit as they are, or do not even at their narrowest.
    fn in_one_row<'n>(&self, nodes: &'n [Node], room: Size, growth: f64) -> Option<Frame<'n>> {
        let widest = super::greatest(nodes.iter().map(|node| self.width(node, growth)));
        let has_room = nodes.len() as f64 * (widest + self.gap()) <= room.w + self.gap();
        // The row is wider than the text only if it must be.
        let (mut left, mut width) = self.text_area(room.w);
        if self.spare_width(nodes, width) < 0.0 {
            (left, width) = (0.0, room.w);
        }
        let spare = self.spare_width(nodes, width) - 1e-6;
        if has_room || spare < 0.0 {
            return None;
        }
        let wish =
            |node: &Node| (self.width(node, growth).min(room.w) - self.narrowest(node)).max(1.0);
        let share = spare / nodes.iter().map(wish).sum::<f64>();
        let cell = |node: &'n Node| {
            let width = self.narrowest(node) + share * wish(node);
            (node, Size::new(width, room.h))
        };
        let row = self.in_row(&Vec::from_iter(nodes.iter().map(cell)), self.gap(), growth);
        Some(row.centred_in(Size::new(2.0 * left + width, 0.0)))
    }

    /// The width, the height or the cell that `size` asks for, in millimetres.
    pub(super) fn asked_length(&self, size: AskedSize) -> f64 {
        match size {
            AskedSize::Share(share) => share * self.text_area(self.column_width).1,
            AskedSize::Width(length) | AskedSize::Height(length) | AskedSize::Cell(length) => {
                length
            }
        }
    }

    /// The room that a picture or a figure of this `size` fills, one way or the other.
    fn asked_room(&self, size: AskedSize) -> Size {
        let length = self.asked_length(size);
        match size {
            AskedSize::Height(_) => Size::new(limits::PAPER, length),
            _ => Size::new(length, limits::PAPER),
        }
    }

    pub(super) fn asked_cell(&self, figure: &Figure, size: AskedSize) -> f64 {
        if let AskedSize::Cell(cell) = size {
            return cell;
        }
        let largest = self
            .sizer(figure)
            .largest_in(self.asked_room(size), self.asked_length(size));
        largest.unwrap_or(limits::SMALLEST_CELL)
    }

    /// The size that is asked for, or else the largest that the picture's pixels allow. A growth under
    /// 1 shrinks it.
    pub(super) fn picture_size(&self, file: &File, asked: Option<AskedSize>, growth: f64) -> Size {
        let pixels = self.context.pictures.in_text(file).map(|it| it.size());
        let pixels = pixels.unwrap_or(Size::new(1.0, 1.0));
        let usual = 25.4 / self.context.min_dpi();
        let pixel = asked.map_or(usual, |it| {
            pixels.scaled_into(self.asked_room(it)).w / pixels.w
        });
        let pixel = pixel * growth.min(1.0);
        Size::new(pixels.w * pixel, pixels.h * pixel)
    }

    pub(super) fn picture(
        &self,
        file: &File,
        asked: Option<AskedSize>,
        mut room: Size,
        growth: f64,
    ) -> Block {
        let Some(picture) = self.context.pictures.in_text(file) else {
            return Block::default();
        };
        let mut size = self.picture_size(file, asked, growth);
        if asked.is_none() {
            room.w = room.w.min(self.text_area(self.column_width).1);
            room.h = room.h.min(theme::TALLEST_PICTURE * room.w);
        }
        if !size.fits(room) {
            size = size.scaled_into(room);
        }
        let rect = Rect::new(Point::ZERO, size);
        Block::framed(
            crate::page::Drawing::of("picture", crate::page::Picture::items(&picture, rect)),
            rect,
        )
    }

    /// A sample of each kind of tile in a `Node::Tiles`.
    pub(super) fn tiles(&self, node: &Node, width: f64) -> Block {
        let Node::Tiles(tiles, cell) = node else {
            return Block::default();
        };
        let gap = theme::PARAGRAPH_GAP_EMS * self.em;
        let faces = cutouts::samples(self.context, tiles, *cell, width.min(theme::LARGEST_SAMPLE));
        Block::wrapped_level(faces, width + 1e-6, Size::new(gap, gap))
    }

    /// The first cell size, from `usual` up, at which a figure's words are readable. The search also stops at
    /// the first size that is too large for the page.
    pub(super) fn readable_cell(&self, illustration: &Illustration, usual: f64) -> f64 {
        const STEP: f64 = 1.08;
        let shown = &*illustration.figure;
        let search = || {
            let sizer = self.sizer(shown);
            let page = self.context.setup.paper.usual_room();
            let is_exhibit = illustration.purpose == Purpose::Exhibit;
            let mut min = self.context.min_em();
            if is_exhibit {
                min = min.max(theme::MIN_IN_FIGURE);
            }
            let mut cell = usual;
            loop {
                let measure = sizer.at(cell, false);
                if !measure.ink.size().fits(page) {
                    return cell;
                }
                let (drawing, _) =
                    figure::draw(self.context, shown, &sizer, &measure, measure.grid);
                let is_crowded =
                    || is_exhibit && proof::words_touch(&drawing, self.context.ground());
                if proof::has_no_type_under(&drawing, min) && !is_crowded() {
                    return cell;
                }
                cell *= STEP;
            }
        };
        let mut known = self.readable_cells.borrow_mut();
        *known.entry(shown).or_insert_with(search)
    }
}

/// The exhibits of one paragraph, if it has several.
fn side_by_side(exhibit: &Exhibit) -> &[Node] {
    match &exhibit.body {
        Node::Grid(nodes) if matches!(nodes.first(), Some(Node::Exhibit(_))) => nodes,
        _ => &[],
    }
}
