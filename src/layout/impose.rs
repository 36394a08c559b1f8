//! One drawn sheet on its pages: split into tiles, several to a page, and copied.

use std::sync::Arc;

use super::{Desk, choose::Choice, compose::Composed};
use crate::{
    diagnostic::Result,
    games::fleet::Ship,
    page::{Drawing, Page},
};

/// `fleets` has one fleet for each printed sheet, or none. `extras` more pages will follow these.
pub fn pages(
    desk: &Desk<'_>,
    choice: &Choice<'_>,
    mut sheet: Composed,
    fleets: &[Vec<Ship>],
    extras: usize,
) -> Result<Vec<Page>> {
    let (stock, copies, slots) = (choice.fit.stock, desk.spec.printing.copies, choice.fit.stock.slots());
    let split = |drawing: Drawing| match choice.tiling {
        Some(tiling) => tiling.cut(&drawing),
        None => vec![drawing],
    };
    let mut parts = split(std::mem::take(&mut sheet.drawing));
    // The corners of a hexagon or a triangle may leave whole tiles blank.
    let printed: Vec<usize> =
        (0..parts.len()).filter(|&part| parts.len() == 1 || !parts[part].groups.is_empty()).collect();
    super::check_pages(desk.spec, (printed.len() * copies + extras) as u64, &["copies", "tile", "rules"])?;

    let shared = |(page, &part): (usize, &usize)| {
        let mut drawing = std::mem::take(&mut parts[part]);
        drawing.groups.extend(choice.tiling.iter().flat_map(|tiling| tiling.guides(desk, &printed, page).groups));
        let mut layer = Drawing::default();
        std::iter::repeat_n(drawing, slots.len()).zip(&slots).for_each(|(drawing, slot)| layer.place(drawing, *slot));
        layer.add("cut-lines", [stock.cut_lines()]);
        Page { size: stock.page, layers: vec![Arc::new(layer)] }
    };
    let copy: Vec<Page> = printed.iter().enumerate().map(shared).collect();

    let mut pages: Vec<Page> = std::iter::repeat_n(copy, copies).flatten().collect();
    for (pages, fleets) in pages.chunks_mut(printed.len()).zip(fleets.chunks(slots.len())) {
        let mut layers = vec![Drawing::default(); printed.len()];
        for (fleet, slot) in fleets.iter().zip(&slots) {
            let mut ships = split(sheet.ships(fleet));
            layers
                .iter_mut()
                .zip(&printed)
                .for_each(|(layer, &part)| layer.place(std::mem::take(&mut ships[part]), *slot));
        }
        pages.iter_mut().zip(layers).for_each(|(page, layer)| page.layers.push(Arc::new(layer)));
    }
    Ok(pages)
}
