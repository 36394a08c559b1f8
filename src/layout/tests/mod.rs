//! Finished pages, measured as geometry.

mod counters;
mod faces;
mod files;
mod filling;
mod look;
mod maps;
mod pages;
mod proof;
mod properties;
mod prose;
mod reference_pictures;
mod size;
mod two_sides;

use std::collections::BTreeSet;

use crate::{
    Document, Sheet,
    geom::{Color, Path, Point, Rect, Size},
    page::{Drawing, Group, Item},
    text::Run,
};

/// A page as one drawing in the page's own coordinates, with its stamps written out.
struct Page {
    size: Size,
    drawing: Drawing,
}

impl Page {
    fn groups(&self) -> impl Iterator<Item = &Group> {
        self.drawing.groups.iter()
    }

    fn items(&self) -> impl Iterator<Item = &Item> {
        self.drawing.items()
    }
}

impl Document {
    fn pages(&self) -> Vec<Page> {
        let unstamped = |item: Item| match item {
            Item::Stamps(stamp, places) => places
                .iter()
                .flat_map(|&at| stamp.items.iter().map(move |item| item.clone().moved(at)))
                .collect(),
            item => vec![item],
        };
        let page = |page: &crate::page::Page| {
            let mut drawing = Drawing::default();
            page.drawings.iter().for_each(|part| {
                let mut upright = (*part.drawing).clone();
                // What is turned is stood in for by the outline of its ink.
                for group in upright.groups.iter_mut().filter(|_| part.is_rotated) {
                    let ink = part.rect(group.ink()).moved(Point::ZERO - part.at);
                    group.items = vec![Item::Fill(Path::polygon(ink.corners()), Color::BLACK)];
                }
                drawing.place(upright, part.at);
            });
            drawing.groups.iter_mut().for_each(|group| {
                group.items = std::mem::take(&mut group.items)
                    .into_iter()
                    .flat_map(unstamped)
                    .collect()
            });
            Page {
                size: page.size,
                drawing,
            }
        };
        self.pages.iter().map(page).collect()
    }
}

/// `keys` are `key=value` pairs parted by `;`, as flags would give them.
fn sheet(template: &str, keys: &str) -> Sheet {
    let pairs = keys.split(';').filter_map(|pair| pair.split_once('='));
    pairs.fold(Sheet::template(template).unwrap(), |sheet, (key, value)| {
        sheet.set(key.trim(), value).unwrap()
    })
}

fn made(template: &str, keys: &str) -> Document {
    sheet(template, keys)
        .layout()
        .unwrap_or_else(|error| panic!("{template} {keys}: {error}"))
}

fn refusal(template: &str, keys: &str) -> String {
    sheet(template, keys).layout().expect_err(keys).to_string()
}

fn first(template: &str, keys: &str) -> Page {
    made(template, keys).pages().remove(0)
}

/// A page's picture, with `side` pixels on its longer side.
fn in_grey(document: &Document, page: usize, side: u32) -> image::GrayImage {
    let png = document.preview(page, side);
    match image::load_from_memory(&png).unwrap() {
        image::DynamicImage::ImageLuma8(grey) => grey,
        // The crate's own conversions are not optimised here, and take longer than the drawing.
        image::DynamicImage::ImageRgb8(coloured) => {
            let luma = |&[r, g, b]: &[u8; 3]| {
                ((2126 * r as u32 + 7152 * g as u32 + 722 * b as u32) / 10_000) as u8
            };
            let levels = coloured.as_chunks().0.iter().map(luma);
            image::GrayImage::from_vec(coloured.width(), coloured.height(), levels.collect())
                .unwrap()
        }
        other => panic!("a preview is never {:?}", other.color()),
    }
}

/// The items of every group whose name ends in `name`.
fn items<'a>(page: &'a Page, name: &'a str) -> impl Iterator<Item = &'a Item> {
    page.groups()
        .filter(move |group| group.name.ends_with(name))
        .flat_map(|group| &group.items)
}

fn runs<'a>(page: &'a Page, name: &'a str) -> Vec<&'a Run> {
    items(page, name)
        .filter_map(|item| {
            if let Item::Text(run) = item {
                Some(run)
            } else {
                None
            }
        })
        .collect()
}

fn ink(page: &Page, name: &str) -> Rect {
    items(page, name)
        .map(Item::ink)
        .fold(Rect::EMPTY, Rect::union)
}

/// Every straight stroked line, with its width.
fn lines(page: &Page, name: &str) -> Vec<(Point, Point, f64)> {
    let of = |item: &Item| match item {
        Item::Stroke(path, stroke) => path
            .lines()
            .unwrap_or_default()
            .into_iter()
            .map(|(a, b)| (a, b, stroke.width))
            .collect(),
        _ => Vec::new(),
    };
    items(page, name).flat_map(of).collect()
}

fn edges(page: &Page, field: usize) -> Vec<(Point, Point, f64)> {
    [
        lines(page, &format!("field-{field}-lines")),
        lines(page, &format!("field-{field}-outline")),
    ]
    .concat()
}

/// A place, to a hundredth of a millimetre. The offset keeps round numbers off the boundaries.
fn spot(point: Point) -> (i64, i64) {
    (
        (point.x * 100.0 + 0.123).round() as i64,
        (point.y * 100.0 + 0.123).round() as i64,
    )
}

fn holds(outer: Rect, inner: Rect) -> bool {
    outer.grown(1e-6).union(inner) == outer.grown(1e-6)
}

#[track_caller]
fn assert_near(actual: f64, expected: f64, within: f64) {
    assert!(
        (actual - expected).abs() <= within,
        "{actual} is not within {within} of {expected}"
    );
}

/// Ink stays inside `margins` (top, right, bottom, left), or the default ones, and no line is too
/// thin.
#[track_caller]
fn assert_printable(page: &Page, margins: Option<[f64; 4]>, what: &str) {
    let usual = if page.size.w > page.size.h {
        [7.0, 17.0, 7.0, 17.0]
    } else {
        [17.0, 7.0, 17.0, 7.0]
    };
    let [top, right, bottom, left] = margins.unwrap_or(usual);
    let allowed = Rect {
        left,
        top,
        right: page.size.w - right,
        bottom: page.size.h - bottom,
    };
    for group in page.groups() {
        for item in &group.items {
            assert!(
                holds(allowed, group.clip.unwrap_or(item.ink())),
                "{what}: {} leaves the margins: {:?}",
                group.name,
                item.ink()
            );
            assert!(
                !matches!(item, Item::Stroke(_, stroke) if stroke.width < 0.2),
                "{what}: {} is too thin",
                group.name
            );
        }
    }
}

/// No two texts overlap, no label touches an edge, and no part of the sheet lies on another.
#[track_caller]
fn assert_clear(page: &Page, what: &str) {
    let texts = runs(page, "");
    for (index, run) in texts.iter().enumerate() {
        let other = texts[..index]
            .iter()
            .find(|other| other.ink().meets(run.ink()));
        assert!(
            other.is_none(),
            "{what}: `{}` overlaps `{}`",
            run.text(),
            other.unwrap().text()
        );
    }
    let strokes = [
        lines(page, "-lines"),
        lines(page, "-outline"),
        lines(page, "-leaders"),
    ]
    .concat();
    for run in ["-labels", "-addresses", "-caption", "-text"]
        .into_iter()
        .flat_map(|name| runs(page, name))
    {
        let ink = run.ink();
        let touches = |&(a, b, width): &(Point, Point, f64)| {
            let distance = |at: Point| {
                Point::new(
                    at.x - at.x.clamp(ink.left, ink.right),
                    at.y - at.y.clamp(ink.top, ink.bottom),
                )
                .length()
            };
            Rect::around([a, b]).grown(width).meets(ink)
                && (0..=40).any(|n| distance(a.toward(b, f64::from(n) / 40.0)) < width / 2.0)
        };
        assert!(
            run.size < 1.0 || !strokes.iter().any(touches),
            "{what}: `{}` touches a line",
            run.text()
        );
    }
    // Pieces stand between their cuts, and a diagram's groups lie on one another.
    let is_part = |group: &&Group| {
        !["ships", "lines", "piece"]
            .iter()
            .any(|end| group.name.ends_with(end))
            && !group.name.starts_with("diagram")
    };
    let is_of_figure = |name: &str| name.starts_with("field-") || name.starts_with("card-");
    let mut parts: Vec<(String, Rect)> = Vec::new();
    let mut of_last_figure = BTreeSet::new();
    for group in page.groups().filter(is_part) {
        // A name comes again where the next sheet on the page starts.
        let goes_on = of_last_figure.insert(&group.name);
        if !goes_on {
            of_last_figure = BTreeSet::from([&group.name]);
        }
        let name: String = if is_of_figure(&group.name) {
            group.name.split('-').take(2).collect::<Vec<_>>().join("-")
        } else {
            group.name.clone()
        };
        let ink = group
            .items
            .iter()
            .map(Item::ink)
            .fold(Rect::EMPTY, Rect::union);
        match parts
            .last_mut()
            .filter(|(last, _)| goes_on && *last == name && is_of_figure(&name))
        {
            Some((_, all)) => *all = all.union(ink),
            None => parts.push((name, ink)),
        }
    }
    for (index, (name, ink)) in parts.iter().enumerate() {
        let other = parts[..index].iter().find(|(_, other)| other.meets(*ink));
        assert!(
            other.is_none(),
            "{what}: {name} overlaps {}",
            other.unwrap().0
        );
    }
}
