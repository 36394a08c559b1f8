//! Loose tiles and counters on their pages.

use std::collections::HashMap;

use super::{
    Cutter, cuts,
    face::FacePainter,
    marks,
    packing::{self, Batch, Slot},
    places::TypeSizes,
    tile::{GAP_IN_BLEEDS, TileGeometry},
};
use crate::{
    content::{BackOffset, CutLines, Cutout, TileShape},
    geom::{Color, Path, Point, Rect, Size},
    layout::{
        problem::{PagesOf, Result, check_pages},
        runs::Drawn,
    },
    limits,
    page::{Drawing, Item, PrintLayer, Sharing, Stroke},
};

/// The makers of labels round their figures, so the last label may pass the far margin by this much.
const LABEL_SLACK: f64 = 0.5;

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

    fn cut_lines(&self) -> CutLines {
        let is_fit = self.context.setup.paper.is_fit;
        let usual = if is_fit {
            CutLines::None
        } else {
            CutLines::Outline
        };
        self.cutouts.cutting.lines.unwrap_or(usual)
    }

    fn has_marks(&self, is_back: bool) -> bool {
        self.cutouts.cutting.has_crop_marks || (self.cut_lines() == CutLines::Marks && !is_back)
    }

    fn geometry(&self, kind: &Cutout) -> TileGeometry {
        let setup = &self.context.setup;
        let mut geometry = TileGeometry {
            orientation: self.cutouts.grid.orientation,
            is_folded: kind.back.is_some() && self.cutouts.is_folded() && !setup.paper.is_fit,
            ..TileGeometry::new(kind, self.cell, self.is_on_board, setup.bleed)
        };
        // Only hexagons that touch have cuts that run straight to the margins.
        if self.has_marks(false)
            && kind.shape == TileShape::Hexagon
            && kind.gap.is_none()
            && setup.bleed == 0.0
        {
            geometry.gap = Size::default();
        }
        geometry
    }

    fn type_sizes(&self) -> TypeSizes {
        let kinds = self.cutouts.kinds.iter();
        TypeSizes::of(self.context, kinds.map(|kind| (kind, self.geometry(kind))))
    }

    fn painter<'a>(&'a self, kind: &Cutout, sizes: &'a TypeSizes) -> FacePainter<'a> {
        FacePainter {
            context: self.context,
            geometry: self.geometry(kind),
            sizes,
            text_size: kind.text_size,
        }
    }

    /// For `paper = "fit"`: a page with the front of each kind, and then one with its back.
    pub(super) fn page_for_each_face(&self) -> Result<Vec<Drawn>> {
        let kinds = &self.cutouts.kinds;
        check_pages(
            kinds.iter().flat_map(Cutout::faces).count(),
            PagesOf::Cutouts,
        )?;
        let sizes = self.type_sizes();
        let centre = Point::new(limits::PAPER, limits::PAPER) * 0.5;
        let mut pages = Vec::new();
        for kind in kinds {
            let painter = self.painter(kind, &sizes);
            let outline = painter.geometry.outline();
            for face in kind.faces() {
                // The paper gives a piece with no fill its size, and its body in a transparent image.
                let paper = Item::Fill(outline.clone(), self.context.ground());
                let mut drawing = Drawing::on(PrintLayer::Artwork, "tile-paper", [paper]);
                drawing.place(painter.draw(face, 0.0).part_of("tile"), Point::ZERO);
                if self.cut_lines() == CutLines::Outline {
                    self.add_lines(&mut drawing, outline.clone(), Path::default(), 0.0);
                }
                let places = vec![painter.geometry.place().moved(centre)];
                pages.push(Drawn {
                    drawing: drawing.moved(centre),
                    places,
                    ..Drawn::default()
                });
            }
        }
        Ok(pages)
    }

    pub(super) fn pack(&self) -> Result<Packed> {
        let bleed = self.context.setup.bleed;
        let mut groups: Vec<TilesAlike> = Vec::new();
        for (number, kind) in self.cutouts.kinds.iter().enumerate() {
            let geometry = self.geometry(kind);
            let known = groups.iter().rposition(|group| group.geometry == geometry);
            let index = known.unwrap_or(groups.len());
            if known.is_none() {
                let kinds = Vec::new();
                groups.push(TilesAlike { geometry, kinds });
            }
            let tiles = std::iter::repeat_n(number, kind.count);
            groups[index].kinds.extend(tiles);
        }
        let are_labels = self.cutouts.are_labels(&self.context.setup);
        let batch = |TilesAlike { geometry, kinds }: &TilesAlike| {
            let is_marked_round = self.has_marks(false) && geometry.shape == TileShape::Round;
            Batch {
                size: geometry.bounds().size(),
                // Bleed needs room between batches, even if the tiles within a batch have no gap.
                gap: geometry
                    .gap
                    .w
                    .max(geometry.gap.h)
                    .max(GAP_IN_BLEEDS * bleed),
                count: kinds.len(),
                patterns: geometry.patterns(are_labels || is_marked_round),
                named_size: geometry.size.w.max(geometry.size.h),
            }
        };
        let batches = Vec::from_iter(groups.iter().map(batch));
        let mut room = self.room;
        if are_labels {
            room.right += LABEL_SLACK;
            room.bottom += LABEL_SLACK;
            let pages = packing::pack(&batches, room)?;
            return Ok(Packed { groups, pages });
        }
        if self.cutouts.is_duplex() {
            room = self.two_sided_room();
        }
        // The lines, the marks and the bleed of the outer tiles stay inside the margins too.
        let line = if self.is_flush {
            0.0
        } else {
            self.cut_pen.width
        };
        let marks = if self.has_marks(false) {
            marks::ROOM
        } else {
            0.0
        };
        room = room.grown(-(line + bleed * GAP_IN_BLEEDS) / 2.0 - marks);
        let mut pages = packing::pack(&batches, room)?;
        pages
            .iter_mut()
            .for_each(|slots| packing::centre(slots, &batches, room));
        Ok(Packed { groups, pages })
    }

    pub(super) fn tiles(&self) -> Result<Vec<Drawn>> {
        let Packed { groups, pages } = self.pack()?;
        let sharings: &[Sharing] = if self.cutouts.is_duplex() {
            &[Sharing::Next, Sharing::Previous]
        } else {
            &[Sharing::Nothing]
        };
        let sizes = self.type_sizes();
        let mut sides = Vec::new();
        for slots in &pages {
            for &sharing in sharings {
                sides.push(self.side(&groups, slots, sharing, &sizes));
            }
        }
        Ok(sides)
    }

    fn side(
        &self,
        groups: &[TilesAlike],
        slots: &[Slot],
        sharing: Sharing,
        sizes: &TypeSizes,
    ) -> Drawn {
        let is_back = sharing == Sharing::Previous;
        let full_bleed = self.context.setup.bleed;
        let mut page = Drawn {
            sharing,
            ..Drawn::default()
        };
        // The drawings of the tiles and of their outer bleed, by the index of the kind.
        let (mut tiles, mut bleeds) = (HashMap::new(), HashMap::new());
        let mut under_all = Drawing::default();
        let mut areas = Path::default();
        let mut placed = Vec::new();
        for slot in slots {
            let TilesAlike { geometry, kinds } = &groups[slot.batch];
            let number = kinds[slot.number];
            let mut origin = slot.corner - geometry.bounds().corner();
            if is_back {
                origin = Point::new(2.0 * self.middle - origin.x, origin.y) + self.offset();
            }
            let kind = &self.cutouts.kinds[number];
            let faces = Vec::from_iter(kind.faces().skip(is_back.into()));
            let painter = self.painter(kind, sizes);
            let bleed = full_bleed.min(geometry.narrower_gap() / 2.0);
            // Where the gap is too narrow for the bleed, it lies under all the tiles, and shows round them.
            if bleed < full_bleed {
                let draw = || geometry.draw(&faces, full_bleed, &painter, FacePainter::ground);
                under_all.place(bleeds.entry(number).or_insert_with(draw).clone(), origin);
                areas.append(&geometry.area().mapped(|point| point + origin));
            }
            let draw = || geometry.draw(&faces, bleed, &painter, FacePainter::draw);
            page.drawing
                .place(tiles.entry(number).or_insert_with(draw).clone(), origin);
            let mut place = geometry.place().moved(origin);
            place.figure = page.places.len();
            page.places.push(place);
            placed.push((*geometry, origin));
        }
        if !areas.is_empty() {
            // No bleed may show through a neighbour that has no colour.
            let paper = Item::Fill(areas, self.context.ground());
            under_all.add(PrintLayer::Artwork, "tile-paper", [paper]);
        }
        page.drawing.groups.splice(..0, under_all.groups);
        self.add_cuts(&mut page.drawing, &placed, is_back);
        page
    }

    /// The folds, the cuts and the marks of the tiles that are `placed` at these origins.
    fn add_cuts(&self, drawing: &mut Drawing, placed: &[(TileGeometry, Point)], is_back: bool) {
        let lines = if is_back {
            CutLines::None
        } else {
            self.cut_lines()
        };
        let mut shared = Vec::new();
        let mut outlines = Vec::new();
        for &(geometry, origin) in placed {
            let is_round = geometry.shape == TileShape::Round;
            let corners = if is_round {
                geometry.bounds().corners().to_vec()
            } else {
                geometry.corners()
            };
            let corners = Vec::from_iter(corners.into_iter().map(|it| it + origin));
            let mut own = Path::default();
            if lines == CutLines::Outline && (is_round || geometry.narrower_gap() > 0.0) {
                own = geometry.outline().mapped(|it| it + origin);
            } else if lines == CutLines::Outline {
                shared.extend(
                    corners
                        .iter()
                        .copied()
                        .zip(corners.iter().copied().cycle().skip(1)),
                );
            }
            let fold = geometry.fold().mapped(|it| it + origin);
            self.add_lines(drawing, own, fold, geometry.shorter_side() / 17.0);
            outlines.push(corners);
        }
        if self.has_marks(is_back) {
            let (marks, unmarked) = marks::around(&outlines, self.context.setup.bleed);
            let pen = Stroke::new(Stroke::THINNEST, self.context.ink(Color::BLACK));
            drawing.add(PrintLayer::Cut, "crop-marks", [Item::Stroke(marks, pen)]);
            shared.extend(unmarked.into_iter().filter(|_| lines == CutLines::Marks));
        }
        self.add_lines(drawing, cuts::joined(shared), Path::default(), 0.0);
    }
}
