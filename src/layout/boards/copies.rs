//! One drawn sheet on its pages: split into tiles, several to a page, and copied.

use std::sync::Arc;

use super::{Sheet, sizing::Choice};
use crate::{
    book::{Boards, Heading},
    diagnostic::Result,
    geom::{Point, Rect},
    input::keys::{ClassKeys, PageKeys},
    layout::{
        Context, Layout, Leaf, check_pages,
        figure::{self, Sizer},
        heading::VARIANT,
        proof,
    },
    page::{Drawing, Item, Page, Placed, PrintLayer},
    text::Style,
};

pub fn pages(
    context: &Context<'_>,
    heading: &Heading,
    boards: &Boards,
    sizers: &[Sizer],
    choice: &Choice,
    mut sheet: Sheet,
    layout: &mut Layout,
) -> Result<()> {
    let (division, copies) = (choice.fit.division, boards.sheets / context.setup.per_page);
    let (size, slots) = match context.setup.paper.is_fit {
        true => super::cropped(context, &sheet.drawing).map(|(size, at)| (size, vec![at]))?,
        false => (division.page, division.slots()),
    };
    let printed = choice.tiling.map_or(vec![0], |tiling| {
        tiling.printed(&choice.fit, boards, sizers)
    });
    check_pages(printed.len() * copies, &[ClassKeys::copies, PageKeys::tile])?;

    // The header kept room for the longest name of a variant.
    let name_room = sheet
        .drawing
        .groups
        .iter()
        .position(|group| group.name == VARIANT)
        .map(|at| sheet.drawing.groups.remove(at).items.remove(0));
    let own = |number: usize, warnings: &mut Vec<_>| {
        let layers = boards.variants.get(number).map_or(&[][..], Vec::as_slice);
        let mut drawing = figure::extra(context, &boards.figures[0], &sheet.first, layers)
            .moved(sheet.places[0].origin);
        if let (Some(Item::Text(room)), Some(name)) = (&name_room, heading.variants.get(number)) {
            let line = context
                .typesetter
                .line(name, Style::bold(room.size).colored(room.color));
            drawing.add(
                PrintLayer::Wording,
                VARIANT,
                [Item::Text(
                    line.starting(Point::new(room.ink().left, room.origin.y)),
                )],
            );
            proof::check(
                context,
                &mut drawing,
                Rect::new(Point::ZERO, choice.fit.arrangement.area),
                &[],
                warnings,
            )?;
        }
        Ok(drawing)
    };
    let split = |drawing: Drawing| match choice.tiling {
        Some(tiling) => tiling.cut(&drawing, &printed),
        None => vec![drawing],
    };
    let guides = choice
        .tiling
        .map(|tiling| tiling.guides(context, &sheet.drawing, &printed));
    let mut shared = split(std::mem::take(&mut sheet.drawing));
    shared
        .iter_mut()
        .zip(guides.into_iter().flatten())
        .for_each(|(tile, guides)| tile.groups.extend(guides.groups));
    let shared: Vec<Arc<Drawing>> = shared.into_iter().map(Arc::new).collect();
    let mut cuts = Drawing::default();
    cuts.add(PrintLayer::Cut, "cut-lines", [division.cut_lines()]);
    let cuts = Placed::new(cuts, Point::ZERO);

    for copy in 0..copies {
        let first = layout.leaves.len();
        for (drawing, &tile) in shared.iter().zip(&printed) {
            let parts = slots
                .iter()
                .map(|&at| Placed::new(drawing.clone(), at))
                .chain([cuts.clone()])
                .collect();
            let shift = choice
                .tiling
                .map_or(Point::ZERO, |tiling| tiling.shift(tile));
            let places = slots
                .iter()
                .flat_map(|&at| {
                    sheet
                        .places
                        .iter()
                        .map(move |place| place.moved(at + shift))
                })
                .collect();
            layout.leaves.push(Leaf {
                page: Page {
                    size,
                    parts,
                    ..Page::default()
                },
                places,
                ..Leaf::default()
            });
        }
        for (slot, &at) in slots
            .iter()
            .enumerate()
            .filter(|_| !boards.variants.is_empty())
        {
            let parts = split(own(copy * slots.len() + slot, &mut layout.warnings)?);
            layout.leaves[first..]
                .iter_mut()
                .zip(parts)
                .for_each(|(leaf, part)| leaf.page.parts.push(Placed::new(part, at)));
        }
    }
    Ok(())
}
