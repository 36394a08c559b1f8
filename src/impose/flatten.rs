//! Transparency flattening, for a press that accepts none. A translucent colour on bare paper becomes the
//! opaque colour that looks the same. Where it lies over other things, that area is rasterised.

use std::{collections::HashMap, sync::Arc};

use crate::{
    content::PressRules,
    env::Raster,
    geom::{Color, Rect},
    layout::problem::{Problem, Result},
    limits,
    page::{Drawing, Group, Item, Page, Picture, Stamp},
    render::png,
};

/// Flattens `pages`, removes bookmarks and links, and meets the press's limits on thin lines and pale greys.
pub fn flatten(
    pages: &mut [Page],
    rules: &'static PressRules,
    ground: Color,
    raster: Raster,
) -> Result<()> {
    let is_grey = pages.iter().flat_map(Page::items).all(Item::is_grey);
    let mut flattener = Flattener {
        rules,
        ground,
        raster,
        palest_grey: if is_grey { rules.palest_grey } else { 255 },
        pixels: 0,
        stamps: HashMap::new(),
        pictures: HashMap::new(),
    };
    let mut shared: HashMap<*const Drawing, [Arc<Drawing>; 2]> = HashMap::new();
    for page in pages {
        page.bookmarks.clear();
        for placed in &mut page.drawings {
            if let Some([_, flat]) = shared.get(&Arc::as_ptr(&placed.drawing)) {
                placed.drawing = flat.clone();
                continue;
            }
            let old = (Arc::strong_count(&placed.drawing) > 1).then(|| placed.drawing.clone());
            flattener.drawing(Arc::make_mut(&mut placed.drawing))?;
            shared.extend(old.map(|old| (Arc::as_ptr(&old), [old, placed.drawing.clone()])));
        }
    }
    Ok(())
}

/// Caches flattened stamps and pictures by address, so that what pages share stays shared. The original is
/// kept beside its replacement, so that its address cannot be reused.
struct Flattener {
    rules: &'static PressRules,
    ground: Color,
    raster: Raster,
    palest_grey: u8,
    /// The pixels rasterised so far, to check against the limit.
    pixels: u64,
    stamps: HashMap<*const Stamp, [Arc<Stamp>; 2]>,
    pictures: HashMap<*const Picture, [Arc<Picture>; 2]>,
}

impl Flattener {
    fn drawing(&mut self, drawing: &mut Drawing) -> Result<()> {
        drawing.links.clear();
        drawing.groups.sort_by_key(|group| group.print_layer);
        let patch = self.patch(&drawing.groups)?;
        for item in drawing.groups.iter_mut().flat_map(|group| &mut group.items) {
            self.item(item);
        }
        if let Some((last, picture)) = patch {
            let mut over = Drawing::on(drawing.groups[last].print_layer, "flattened", [picture]);
            drawing.groups.insert(last + 1, over.groups.remove(0));
        }
        Ok(())
    }

    /// Rasterises the area where translucent items overlap others. Also returns the last group drawn in it.
    fn patch(&mut self, groups: &[Group]) -> Result<Option<(usize, Item)>> {
        let inks = Vec::from_iter(groups.iter().map(Group::ink));
        let mut covering = Vec::from_iter(0..groups.len());
        covering.retain(|&at| self.covers_something(&groups[at], &inks[..at]));
        let Some(&last) = covering.last() else {
            return Ok(None);
        };
        let area = Rect::of_all(covering.into_iter().map(|at| inks[at]));
        // One extra dpi, so that rounding cannot take the resolution below the press's minimum.
        let dpi = self.rules.min_dpi + 1.0;
        let (width, height) = png::pixels(area.size(), dpi);
        self.pixels += u64::from(width) * u64::from(height);
        if self.pixels > limits::PICTURE_PIXELS {
            return Err(Problem::TooMuchToFlatten);
        }
        // Opaque items are adjusted first, so that they look the same inside the picture and around it.
        let mut groups = groups[..=last].to_vec();
        for item in groups.iter_mut().flat_map(|group| &mut group.items) {
            if !self.is_see_through(item) {
                self.item(item);
            }
        }
        let picture = (self.raster)(&groups, area, dpi, self.ground);
        Ok(picture.map(|it| (last, Item::Picture(Arc::new(it), area, None))))
    }

    /// Whether a translucent item of `group` may lie over another, or over the ink of the groups `below`.
    fn covers_something(&mut self, group: &Group, below: &[Rect]) -> bool {
        let mut before = Rect::EMPTY;
        group.items.iter().any(|item| {
            let ink = item.ink();
            // The fills of one group lie side by side.
            let is_over_own = !matches!(item, Item::Fill(..)) && before.meets(ink);
            before = before.union(ink);
            self.is_see_through(item) && (is_over_own || below.iter().any(|it| it.meets(ink)))
        })
    }

    /// Text never counts as translucent: it should stay text, and it hides little.
    fn is_see_through(&mut self, item: &Item) -> bool {
        match item {
            Item::Fill(_, color) => !color.is_opaque(),
            Item::Stroke(_, stroke) => !stroke.color.is_opaque(),
            Item::Text(_) => false,
            Item::Picture(picture, ..) => !Arc::ptr_eq(picture, &self.opaque(picture)),
            Item::Stamps(stamp, _) => stamp.items.iter().any(|it| self.is_see_through(it)),
        }
    }

    fn opaque(&mut self, picture: &Arc<Picture>) -> Arc<Picture> {
        let ground = self.ground;
        let known = self.pictures.entry(Arc::as_ptr(picture));
        let [_, flat] = known.or_insert_with(|| {
            let flat = (!picture.is_opaque()).then(|| Arc::new(picture.over(ground)));
            [picture.clone(), flat.unwrap_or_else(|| picture.clone())]
        });
        flat.clone()
    }

    fn color(&self, color: Color) -> Color {
        let flat = color.over(self.ground);
        if flat.is_grey() && flat != Color::WHITE {
            return Color::grey(flat.luma().min(self.palest_grey));
        }
        flat
    }

    fn item(&mut self, item: &mut Item) {
        match item {
            Item::Fill(_, color) => *color = self.color(*color),
            Item::Stroke(_, stroke) => {
                stroke.color = self.color(stroke.color);
                stroke.width = stroke.width.max(self.rules.min_line);
            }
            Item::Text(run) => run.color = self.color(run.color),
            Item::Picture(picture, ..) => *picture = self.opaque(picture),
            Item::Stamps(stamp, _) => {
                let address = Arc::as_ptr(stamp);
                if !self.stamps.contains_key(&address) {
                    let mut items = stamp.items.clone();
                    items.iter_mut().for_each(|item| self.item(item));
                    self.stamps
                        .insert(address, [stamp.clone(), Stamp::new(items)]);
                }
                *stamp = self.stamps[&address][1].clone();
            }
        }
    }
}
