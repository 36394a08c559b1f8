//! Loose tiles and counters on their pages.

use std::collections::HashMap;

use super::{
    CUT_WIDTH, Cutter, cuts,
    packing::{
        Batch, Slot, {self},
    },
    tile::{GAP_IN_BLEEDS, TileGeometry},
};
use crate::{
    content::{BackOffset, Look, TileShape},
    geom::{Path, Point, Rect},
    layout::{problem::Result, runs::Drawn},
    page::{Drawing, Item, Place, PrintLayer, Sharing},
};

/// The tiles of one geometry.
struct TilesAlike {
    geometry: TileGeometry,
    /// For each tile, the index of its kind.
    kinds: Vec<usize>,
}

/// The tiles in groups of one geometry, and their slots on each page.
pub struct Packed {
    groups: Vec<TilesAlike>,
    pub pages: Vec<Vec<Slot>>,
}

/// The drawn faces, cached by the index of the kind and by whether the face is the back.
type Faces = HashMap<(usize, bool), (Drawing, Place)>;

impl Cutter<'_> {
    fn offset(&self) -> Point {
        match self.cutouts.back_offset {
            BackOffset::By(offset) => offset,
            BackOffset::ToMeasure => Point::ZERO,
        }
    }

    /// The part of the room whose mirror image, moved by the offset, lies in the room too.
    fn two_sided_room(&self) -> Rect {
        let offset = self.offset();
        let mirrored = |x: f64| 2.0 * self.middle - x + offset.x;
        Rect {
            left: self.room.left.max(mirrored(self.room.right)),
            right: self.room.right.min(mirrored(self.room.left)),
            top: self.room.top - offset.y.min(0.0),
            bottom: self.room.bottom - offset.y.max(0.0),
        }
    }

    pub(super) fn pack(&self) -> Result<Packed> {
        let bleed = self.context.setup.bleed;
        let mut groups: Vec<TilesAlike> = Vec::new();
        for (number, kind) in self.cutouts.kinds.iter().enumerate() {
            let geometry = TileGeometry {
                orientation: self.cutouts.grid.orientation,
                is_folded: self.cutouts.is_folded(),
                ..TileGeometry::new(kind, self.cell, self.is_on_board, bleed)
            };
            let known = groups.iter().rposition(|group| group.geometry == geometry);
            let index = known.unwrap_or(groups.len());
            if known.is_none() {
                let kinds = Vec::new();
                groups.push(TilesAlike { geometry, kinds });
            }
            let tiles = std::iter::repeat_n(number, kind.count);
            groups[index].kinds.extend(tiles);
        }
        let batch = |group: &TilesAlike| Batch {
            size: group.geometry.bounds().size(),
            // Bleed needs room between batches, even if the tiles within a batch have no gap.
            gap: group.geometry.gap.max(GAP_IN_BLEEDS * bleed),
            count: group.kinds.len(),
            patterns: group.geometry.patterns(),
            named_size: group.geometry.size,
        };
        let room = if self.cutouts.is_duplex() {
            self.two_sided_room()
        } else {
            self.room
        };
        // The lines and the bleed of the outer tiles stay inside the margins too.
        let room = room.grown(-(CUT_WIDTH + bleed * GAP_IN_BLEEDS) / 2.0);
        let pages = packing::pack(&Vec::from_iter(groups.iter().map(batch)), room)?;
        Ok(Packed { groups, pages })
    }

    pub(super) fn tiles(&self) -> Result<Vec<Drawn>> {
        let Packed { groups, pages } = self.pack()?;
        let sharings: &[Sharing] = if self.cutouts.is_duplex() {
            &[Sharing::Next, Sharing::Previous]
        } else {
            &[Sharing::Nothing]
        };
        let mut sides = Vec::new();
        for slots in &pages {
            for &sharing in sharings {
                sides.push(self.side(&groups, slots, sharing));
            }
        }
        Ok(sides)
    }

    fn side(&self, groups: &[TilesAlike], slots: &[Slot], sharing: Sharing) -> Drawn {
        let is_back = sharing == Sharing::Previous;
        let mut page = Drawn {
            sharing,
            ..Drawn::default()
        };
        let mut faces = Faces::new();
        let mut bleeds = HashMap::new();
        let mut under_all = Drawing::default();
        let mut areas = Path::default();
        let mut shared_cuts = Vec::new();
        for slot in slots {
            let TilesAlike { geometry, kinds } = &groups[slot.batch];
            let number = kinds[slot.number];
            let mut origin = slot.corner - geometry.bounds().corner();
            if is_back {
                origin = Point::new(2.0 * self.middle - origin.x, origin.y) + self.offset();
            }
            let shares_cuts = geometry.gap == 0.0 && geometry.shape != TileShape::Round;
            let kind = &self.cutouts.kinds[number];
            let mut looks: Vec<&Look> = Vec::from_iter((!is_back).then_some(&kind.front));
            looks.extend(&kind.back);
            if geometry.gap < 2.0 * self.context.setup.bleed {
                let draw = || geometry.outer_bleed(self.context, &looks);
                under_all.place(bleeds.entry(number).or_insert_with(draw).clone(), origin);
                areas.append(&geometry.area().mapped(|point| point + origin));
            }
            let (drawing, place) = faces.entry((number, is_back)).or_insert_with(|| {
                let (mut drawing, place) = geometry.draw(self.context, &looks);
                let cut = if is_back || shares_cuts {
                    Path::default()
                } else {
                    geometry.outline()
                };
                self.add_lines(
                    &mut drawing,
                    cut,
                    geometry.fold(),
                    place.lattice.side() / 10.0,
                );
                (drawing, place)
            });
            page.drawing.place(drawing.clone(), origin);
            let mut place = place.moved(origin);
            place.figure = page.places.len();
            page.places.push(place);
            if shares_cuts && !is_back {
                let corners = geometry.corners();
                let sides = corners.iter().zip(corners.iter().cycle().skip(1));
                shared_cuts.extend(sides.map(|(&from, &to)| (from + origin, to + origin)));
            }
        }
        if !areas.is_empty() {
            // No bleed may show through a neighbour that has no colour.
            let paper = Item::Fill(areas, self.context.ground());
            under_all.add(PrintLayer::Artwork, "tile-paper", [paper]);
        }
        page.drawing.groups.splice(..0, under_all.groups);
        let cuts = cuts::joined(shared_cuts);
        self.add_lines(&mut page.drawing, cuts, Path::default(), 0.0);
        page
    }
}
