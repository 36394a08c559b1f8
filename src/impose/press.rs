//! The last step before a print-on-demand service: finished pages are brought to its rules, and
//! what cannot be is told.

use std::{collections::HashMap, sync::Arc};

use crate::{
    book::{Press, PressRules},
    geom::{Color, Point, Rect, Size},
    layout::problem::{Problem, Unmet},
    page::{Drawing, Item, Page, Picture, Stamp, Trim},
};

/// Of a rounded length or size, so much may be lost.
const LEEWAY: f64 = 1e-6;

/// Makes `page` larger by the bleed, with no crop marks.
pub fn add_bleed(page: &mut Page, rules: &PressRules) {
    let bleed = rules.bleed;
    let at_spine = if rules.bleeds_at_spine { bleed } else { 0.0 };
    let left = if page.number % 2 == 1 {
        at_spine
    } else {
        bleed
    };
    let rect = Rect::new(Point::new(left, bleed), page.size);
    super::shift(page, rect.corner());
    page.size = Size::new(page.size.w + bleed + at_spine, page.size.h + 2.0 * bleed);
    page.trim = Some(Trim { rect, bleed });
}

/// Changes what a press's rules forbid, and gives the rules that are still not met.
pub fn prepare(pages: &mut [Page], press: Press, ground: Color) -> Vec<Problem> {
    let rules = press.rules();
    let pages_with = |is_faulty: &dyn Fn(&[&Item]) -> bool| {
        let faulty = pages.iter().filter(|page| is_faulty(&all_items(page)));
        Vec::from_iter(faulty.map(|page| page.number))
    };
    let is_small = |item: &&Item| {
        item.as_text()
            .is_some_and(|run| run.size < rules.least_em - LEEWAY)
    };
    let is_coarse = |item: &&Item| match item {
        Item::Picture(picture, rect, _) => {
            picture.size().w / rect.size().w * 25.4 < rules.least_dpi - LEEWAY
        }
        _ => false,
    };
    let mut unmet = vec![
        (
            Unmet::SmallType,
            pages_with(&|items| items.iter().any(is_small)),
        ),
        (
            Unmet::CoarsePicture,
            pages_with(&|items| items.iter().any(is_coarse)),
        ),
        (
            Unmet::SeeThrough,
            pages_with(&|items| rules.is_flat && shows_through_picture(items)),
        ),
    ];
    unmet.retain(|(_, pages)| !pages.is_empty());
    if pages.len() < rules.least_pages {
        unmet.push((Unmet::TooFewPages(pages.len()), Vec::new()));
    }
    if rules.needs_even_count && pages.len() % 2 == 1 {
        unmet.push((Unmet::OddCount(pages.len()), Vec::new()));
    }
    if rules.is_flat {
        let is_grey = pages.iter().flat_map(Page::items).all(Item::is_grey);
        let mut flattener = Flattener {
            rules,
            ground,
            palest_grey: if is_grey { rules.palest_grey } else { 255 },
            stamps: HashMap::new(),
            pictures: HashMap::new(),
        };
        flattener.flatten(pages);
    }
    let problem = |(rule, pages)| Problem::PressUnmet { press, rule, pages };
    unmet.into_iter().map(problem).collect()
}

/// With those inside stamps.
fn all_items(page: &Page) -> Vec<&Item> {
    let mut items = Vec::new();
    for item in page.items() {
        match item {
            Item::Stamps(stamp, _) => items.extend(&stamp.items),
            _ => items.push(item),
        }
    }
    items
}

/// Whether flattening would hide something: a picture on a board that is see-through itself, or
/// lies under a see-through colour.
fn shows_through_picture(items: &[&Item]) -> bool {
    let has_clear_color = items.iter().any(|item| match item {
        Item::Fill(_, color) => !color.is_opaque(),
        Item::Stroke(_, stroke) => !stroke.color.is_opaque(),
        _ => false,
    });
    items.iter().any(|item| {
        matches!(item, Item::Picture(picture, _, Some(_)) if has_clear_color || !picture.is_opaque())
    })
}

/// What pages share stays shared, so each thing is changed once and found by its address. The old
/// one is kept beside the new, so that its address is not used again.
struct Flattener {
    rules: &'static PressRules,
    ground: Color,
    palest_grey: u8,
    stamps: HashMap<*const Stamp, [Arc<Stamp>; 2]>,
    pictures: HashMap<*const Picture, [Arc<Picture>; 2]>,
}

impl Flattener {
    fn flatten(&mut self, pages: &mut [Page]) {
        let mut shared: HashMap<*const Drawing, [Arc<Drawing>; 2]> = HashMap::new();
        for page in pages {
            page.bookmarks.clear();
            for part in &mut page.parts {
                if let Some([_, flat]) = shared.get(&Arc::as_ptr(&part.drawing)) {
                    part.drawing = flat.clone();
                    continue;
                }
                let old = (Arc::strong_count(&part.drawing) > 1).then(|| part.drawing.clone());
                let drawing = Arc::make_mut(&mut part.drawing);
                drawing.links.clear();
                for group in &mut drawing.groups {
                    group.items.iter_mut().for_each(|item| self.item(item));
                }
                shared.extend(old.map(|old| (Arc::as_ptr(&old), [old, part.drawing.clone()])));
            }
        }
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
                stroke.width = stroke.width.max(self.rules.least_line);
            }
            Item::Text(run) => run.color = self.color(run.color),
            Item::Picture(picture, ..) => {
                let ground = self.ground;
                let known = self.pictures.entry(Arc::as_ptr(picture));
                let [_, flat] = known.or_insert_with(|| {
                    let flat = (!picture.is_opaque()).then(|| Arc::new(picture.over(ground)));
                    [picture.clone(), flat.unwrap_or_else(|| picture.clone())]
                });
                *picture = flat.clone();
            }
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
