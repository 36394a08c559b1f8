//! Transparency flattening, for a press that takes none. A see-through colour on bare paper becomes
//! the solid colour that it looks. Where it lies over other things, that area becomes a picture.

use std::{collections::HashMap, sync::Arc};

use crate::{
    content::PressRules,
    geom::{Color, Rect},
    layout::problem::{Problem, Result},
    limits,
    page::{Drawing, Group, Item, Page, Picture, Stamp},
    render::png,
};

/// Also takes out bookmarks and links, and brings lines and greys to the press's least.
pub fn flatten(pages: &mut [Page], rules: &'static PressRules, ground: Color) -> Result<()> {
    let is_grey = pages.iter().flat_map(Page::items).all(Item::is_grey);
    let mut flattener = Flattener {
        rules,
        ground,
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

/// What pages share stays shared, so each thing is changed once and found by its address. The old
/// one is kept beside the new, so that its address is not used again.
struct Flattener {
    rules: &'static PressRules,
    ground: Color,
    palest_grey: u8,
    /// In the pictures made so far.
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

    /// A picture of the area where see-through things lie over others, and the last group in it.
    fn patch(&mut self, groups: &[Group]) -> Result<Option<(usize, Item)>> {
        let inks = Vec::from_iter(groups.iter().map(Group::ink));
        let mut covering = Vec::from_iter(0..groups.len());
        covering.retain(|&at| self.covers_something(&groups[at], &inks[..at]));
        let Some(&last) = covering.last() else {
            return Ok(None);
        };
        let area = Rect::of_all(covering.into_iter().map(|at| inks[at]));
        // One more, so that rounding leaves no less than the press asks.
        let dpi = self.rules.min_dpi + 1.0;
        let (width, height) = png::pixels(area.size(), dpi);
        self.pixels += u64::from(width) * u64::from(height);
        if self.pixels > limits::PICTURE_PIXELS {
            return Err(Problem::TooMuchToFlatten);
        }
        // What is solid looks the same inside the picture and around it.
        let mut groups = groups[..=last].to_vec();
        for item in groups.iter_mut().flat_map(|group| &mut group.items) {
            if !self.is_see_through(item) {
                self.item(item);
            }
        }
        let picture = png::picture(&groups, area, dpi, self.ground);
        Ok(picture.map(|it| (last, Item::Picture(Arc::new(it), area, None))))
    }

    /// Whether a see-through item of `group` may lie over another, or over the ink of those `below`.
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

    /// Words are left out: they stay text, and hide little.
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
