//! One face of a tile, about its centre: its ground, its art and its words.

use std::sync::Arc;

use super::{
    places::{self, TypeSizes},
    tile::TileGeometry,
    unit,
};
use crate::{
    content::{Face, Figure, Layer, LineStyle, Look},
    geom::{Color, Path, Point, Rect, Size},
    hex::{Board, Cell},
    layout::{
        Context,
        figure::{self, Sizer, covering},
        palette::hatching,
    },
    page::{Drawing, Item, Picture, PrintLayer, Role, Stroke},
};

/// The widest that a unit's symbol grows, as a share of the tile's shorter side.
const WIDEST_UNIT: f64 = 0.58;

/// What all the faces of one kind of tile are drawn with.
pub struct FacePainter<'a> {
    pub context: &'a Context<'a>,
    pub geometry: TileGeometry,
    pub sizes: &'a TypeSizes,
    pub text_size: Option<f64>,
}

impl FacePainter<'_> {
    fn picture(&self, face: &Face) -> Option<Arc<Picture>> {
        self.context.pictures.get(face.look.picture.as_ref()?, 1.0)
    }

    /// A picture of pixels covers a face that has no words and no unit.
    fn cover(&self, face: &Face) -> Option<Arc<Picture>> {
        let is_bare = face.unit.is_none() && face.words().next().is_none();
        self.picture(face).filter(|it| is_bare && !it.is_vector())
    }

    /// The number of the pattern that stands in for the face's colour, with `mono`.
    fn pattern(&self, face: &Face) -> Option<usize> {
        let palette = &self.context.palette;
        palette.pattern(face.look.fill.filter(|&it| !palette.is_ground(it))?)
    }

    /// The fill, a picture that covers the face, and a pattern. The first two run `bleed` past the cut.
    pub fn ground(&self, face: &Face, bleed: f64) -> Drawing {
        let outline = self.geometry.face(bleed);
        let fill = face.look.fill.map(|it| self.context.palette.fill(it));
        let mut items = Vec::from_iter(fill.map(|it| Item::Fill(outline.clone(), it)));
        if let Some(picture) = self.cover(face) {
            let rect = covering(&picture, outline.bounds());
            items.push(Item::Picture(picture, rect, Some(Box::new(outline))));
        }
        if let Some(pattern) = self.pattern(face) {
            let side = self.geometry.shorter_side();
            let corners = self
                .geometry
                .face(-0.05 * side)
                .chords()
                .map(|it| it.0)
                .collect::<Vec<_>>();
            let pen = Stroke::printable(0.008 * side, Color::grey(150));
            items.push(Item::Stroke(hatching(pattern, &corners), pen));
        }
        Drawing::on(PrintLayer::Artwork, "fills", items)
    }

    pub fn draw(&self, face: &Face, bleed: f64) -> Drawing {
        let Self {
            context, geometry, ..
        } = *self;
        let fill = face.look.fill.map(|it| context.palette.fill(it));
        let ground = fill.map_or(context.ground(), |it| it.over(context.ground()));
        let chosen = face.look.color.map(|it| context.palette.ink(it));
        let ink = match chosen {
            // `mono` may have changed the fill that this colour was chosen for.
            Some(color) if context.palette.is_mono() => {
                color.legible_on(&[ground], Color::FOR_WORDS)
            }
            Some(color) => color,
            None if Color::WHITE.contrast(ground) > Color::BLACK.contrast(ground) => Color::WHITE,
            None => Color::BLACK,
        };
        let shared = places::share(context, geometry, face, self.text_size, self.sizes);
        let mut drawing = self.ground(face, bleed);
        if face.words().next().is_none()
            && face.unit.is_none()
            && self.picture(face) == self.cover(face)
        {
            drawing.place(self.signs(&face.look, geometry.shorter_side()), Point::ZERO);
            return drawing;
        }
        let art = self.art(face, shared.art, ink, ground);
        if self.pattern(face).is_some() && !art.ink().is_empty() {
            let clearing = Item::Fill(Path::polygon(art.ink().corners()), ground);
            drawing.add(PrintLayer::Artwork, "clearing", [clearing]);
        }
        drawing.place(art, Point::ZERO);
        let mut clearings = Path::default();
        let mut words = shared.words;
        for line in &mut words {
            (line.color, line.has_own_color) = (ink, chosen.is_some());
            if self.pattern(face).is_some() {
                line.halo = Some(ground);
                clearings.append(&Path::polygon(line.ink().grown(0.1 * line.size).corners()));
            }
        }
        drawing.add(
            PrintLayer::Labels,
            Role::Halos,
            [Item::Fill(clearings, ground)],
        );
        drawing.add(
            PrintLayer::Labels,
            Role::CellText,
            words.into_iter().map(Item::Text),
        );
        drawing
    }

    /// The unit, the picture and the signs, side by side in `room`.
    fn art(&self, face: &Face, room: Rect, ink: Color, ground: Color) -> Drawing {
        let picture = self.picture(face);
        let has = [
            face.unit.is_some(),
            picture.is_some(),
            face.look.has_signs(),
        ];
        let width = room.size().w / has.iter().filter(|&&it| it).count().max(1) as f64;
        let mut slot = Rect {
            right: room.left,
            left: room.left - width,
            ..room
        };
        let mut next = || {
            slot = slot.moved(Point::new(width, 0.0));
            slot
        };
        let side = self.geometry.shorter_side();
        let mut drawing = Drawing::default();
        if let Some(arm) = face.unit {
            let items = unit::draw(arm, face.echelon, next(), WIDEST_UNIT * side, ink);
            drawing.add(PrintLayer::Artwork, "unit", items);
        }
        if let Some(picture) = picture {
            let slot = next();
            let rect = Rect::centred(slot.centre(), picture.size().scaled_into(slot.size()));
            drawing.add(
                PrintLayer::Artwork,
                "picture",
                Picture::items_in_ink(&picture, rect, ink, ground),
            );
        }
        if face.look.has_signs() {
            let slot = next();
            let look = Look {
                picture: None,
                text: face.held_text().cloned(),
                ..face.look.clone()
            };
            // A sign takes about this share of its cell.
            let cell = (slot.size().h / 0.6).min(side);
            let size = self.signs(&look, cell).ink().size();
            let Size { w, .. } = size.scaled_into(slot.grown(-0.02 * cell).size());
            drawing.place(
                self.signs(&look, cell * (w / size.w).clamp(0.01, 1.0)),
                slot.centre(),
            );
        }
        drawing
    }

    /// The symbols, the mark and the disc of `look`, as a cell that is `cell` across shows them.
    fn signs(&self, look: &Look, cell: f64) -> Drawing {
        if !look.has_signs() {
            return Drawing::default();
        }
        let only = Cell::new(0, 0);
        let board = Board::from_cells(vec![only], self.geometry.orientation).expect("one cell");
        let mut figure = Figure::blank(Arc::new(board));
        figure.frame.lines.style = LineStyle::None;
        figure.frame.lines.outline = Some(0.0);
        figure.layers.push(Layer::cells([only], look.clone()));
        let sizer = Sizer::new(figure.frame.clone(), self.context);
        let measure = sizer.at(cell, false);
        let (mut drawing, _) = figure::draw(self.context, &figure, &sizer, &measure, measure.grid);
        drawing.groups.retain(|group| group.role != "fills".into());
        drawing
    }
}
