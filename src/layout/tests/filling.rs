//! Pages of rules, instructions and puzzles are full, and can be read.

use super::*;
use crate::{Template, page::Role};

/// Pixels in a millimetre.
const FINENESS: f64 = 2.0;

/// For each row of pixels, whether each has ink.
fn inked(document: &Document, page: usize) -> Vec<Vec<bool>> {
    let size = document.pages[page].size;
    let pixels = in_grey(document, page, (size.w.max(size.h) * FINENESS) as u32);
    let rows = pixels.chunks(pixels.width() as usize);
    rows.map(|row| row.iter().map(|&grey| grey < 245).collect())
        .collect()
}

/// The area of the largest rectangle with no ink.
fn largest_blank<'a>(rows: impl Iterator<Item = &'a [bool]>) -> usize {
    let mut heights = Vec::new();
    let mut largest = 0;
    for row in rows {
        // For each pixel, how many blank ones stand on it. The last stays zero, to end every bar.
        heights.resize(row.len() + 1, 0);
        for (height, &has_ink) in heights.iter_mut().zip(row) {
            *height = if has_ink { 0 } else { *height + 1 };
        }
        let mut bars: Vec<(usize, usize)> = Vec::new();
        for (x, &height) in heights.iter().enumerate() {
            let mut left = x;
            while let Some((start, tall)) = bars.pop_if(|(_, tall)| *tall >= height) {
                largest = largest.max(tall * (x - start));
                left = start;
            }
            bars.push((left, height));
        }
    }
    largest
}

#[test]
fn the_largest_blank_lies_beside_a_dot() {
    let mut rows = [[false; 10]; 4];
    rows[1][3] = true;
    assert_eq!(largest_blank(rows.iter().map(|row| &row[..])), 6 * 4);
}

/// The largest blank of each page after the board or the cover, as a share of what their ink spans.
fn blanks(document: &Document) -> Vec<f64> {
    let pages = Vec::from_iter((1..document.page_count()).map(|page| inked(document, page)));
    let (mut left, mut right, mut top, mut bottom) = (usize::MAX, 0, usize::MAX, 0);
    for (y, row) in pages.iter().flat_map(|page| page.iter().enumerate()) {
        if let Some(x) = row.iter().position(|&has_ink| has_ink) {
            left = left.min(x);
            right = right.max(row.iter().rposition(|&has_ink| has_ink).unwrap());
            top = top.min(y);
            bottom = bottom.max(y);
        }
    }
    let area = (right + 1 - left) * (bottom + 1 - top);
    let blank = |page: &Vec<Vec<bool>>| {
        largest_blank(page[top..=bottom].iter().map(|row| &row[left..=right]))
    };
    pages
        .iter()
        .map(|page| blank(page) as f64 / area as f64)
        .collect()
}

/// Every template that has rules or puzzles, with them, in both languages.
fn books(paper: &str) -> Vec<(String, Document)> {
    let mut books = Vec::new();
    for template in Template::all()
        .iter()
        .map(Template::name)
        .filter(|&name| name != "grid")
    {
        let is_puzzles = template.ends_with("puzzles") || template == "address-practice";
        let kinds: &[&str] = if is_puzzles {
            &["", "level=starter"]
        } else {
            &["rules=true"]
        };
        for (lang, more) in kinds.iter().flat_map(|more| [("ru", more), ("en", more)]) {
            let keys = format!("paper={paper};lang={lang};{more}");
            books.push((format!("{template} {keys}"), made(template, &keys)));
        }
    }
    books
}

fn assert_full_and_readable(paper: &str, max_blank: f64) {
    for (what, document) in books(paper) {
        assert!(
            document.warnings().is_empty(),
            "{what}: {:?}",
            document.warnings()
        );
        for (page, blank) in (1..).zip(blanks(&document)) {
            let starts_a_part = |page: usize| {
                document
                    .pages
                    .get(page)
                    .is_none_or(|next| !next.bookmarks.is_empty())
            };
            let is_last_of_several = !starts_a_part(page) && starts_a_part(page + 1);
            let max = if is_last_of_several { 0.35 } else { max_blank };
            assert!(
                blank <= max,
                "{what}: {blank:.2} of page {} is blank",
                page + 1
            );
        }
        for page in &document.pages()[1..] {
            for paragraph in page.groups().filter(|group| group.role == Role::Section) {
                let lines = paragraph.items.iter().filter_map(Item::as_text);
                let lengths = Vec::from_iter(lines.map(|line| line.text().chars().count()));
                assert!(
                    lengths.iter().all(|&length| length <= 75),
                    "{what}: {lengths:?}"
                );
                // One line may end early before a long word, and the last one anywhere.
                let full = &lengths[..lengths.len() - 1];
                assert!(
                    full.iter().sum::<usize>() >= 40 * full.len(),
                    "{what}: {lengths:?}"
                );
            }
        }
        if paper == "a4" && document.puzzles.is_empty() {
            assert_eq!(document.page_count(), 2, "{what}");
            assert_diagrams_are_large(&document.pages()[1], &what);
        }
    }
}

/// A whole board has more edges than any part of one that the rules show.
fn assert_diagrams_are_large(page: &Page, what: &str) {
    for group in page.groups().filter(|group| group.role == Role::GridLines) {
        let of = |item: &Item| match item {
            Item::Stroke(path, _) => path.lines().unwrap(),
            _ => Vec::new(),
        };
        let edges = Vec::from_iter(group.items.iter().flat_map(of));
        let cell = (edges[0].0 - edges[0].1).length() * 3_f64.sqrt();
        assert!(
            cell > 7.999 || edges.len() > 50,
            "{what}: a diagram has cells of {cell} mm"
        );
    }
}

#[test]
fn a4_is_full() {
    assert_full_and_readable("a4", 0.15);
}

#[test]
fn letter_is_full() {
    assert_full_and_readable("letter", 0.15);
}

#[test]
fn a5_is_full() {
    assert_full_and_readable("a5", 0.2);
}

#[test]
fn six_by_nine_inches_is_full() {
    assert_full_and_readable("6x9in", 0.2);
}

#[test]
fn a_long_text_runs_on_with_every_word_and_no_heading_at_the_foot_of_a_page() {
    let words =
        |count: usize| Vec::from_iter((0..count).map(|number| format!("w{number}"))).join(" ");
    let counts = [700, 30, 410, 395, 380, 5, 900];
    let sections = counts.map(|count| format!("{{heading='Heading',text='{}'}}", words(count)));
    let pages = made(
        "grid",
        &format!(
            "paper=a6;size=2;rules=true;section=[{}]",
            sections.join(",")
        ),
    )
    .pages();
    let mut printed = Vec::new();
    for page in &pages[1..] {
        let lines = runs(page, "section");
        assert_ne!(lines.last().unwrap().text(), "Heading");
        printed.extend(lines.into_iter().map(Run::text));
    }
    assert_eq!(
        printed.join(" "),
        counts
            .map(|count| format!("Heading {}", words(count)))
            .join(" ")
    );
}

#[test]
fn a_puzzle_has_the_size_that_was_asked_for_or_is_refused() {
    for (keys, cell) in [
        ("cell=6", 6.0),
        ("cell=12.345", 12.345),
        ("cell=13;landscape=true", 13.0),
    ] {
        let document = made(
            "address-practice",
            &format!("puzzles=4;answers=false;{keys}"),
        );
        let places = document.pages.iter().flat_map(|page| &page.places);
        assert_eq!(
            Vec::from_iter(places.map(|place| place.lattice.flats)),
            [cell; 4]
        );
    }
    assert!(refusal("address-practice", "puzzles=1;cell=30").contains("cells of 30 mm do not fit"));
}

#[test]
fn a_cover_is_one_page_however_low_the_paper() {
    for keys in [
        "paper=a5;landscape=true",
        "paper=a5;columns=5;rows=20",
        "paper=a5;booklet=true",
    ] {
        let document = made("address-practice", &format!("puzzles=1;cell=3;{keys}"));
        assert_eq!(runs(&document.pages()[0], "name-line").len(), 1, "{keys}");
    }
}

#[test]
fn words_stand_level_with_the_figures_in_their_line() {
    let mut lines = 0;
    for page in made("sea-battle-puzzles", "lang=en;puzzles=1;level=hard").pages() {
        let is_fleet = |item: &&Item| matches!(item, Item::Text(run) if run.text().starts_with("The fleet in"));
        for words in items(&page, "caption").filter(is_fleet).map(Item::ink) {
            let is_beside = |ink: &Rect| {
                (words.right..words.right + 10.0).contains(&ink.left)
                    && ink.top < words.bottom
                    && ink.bottom > words.top
            };
            let ship = page.items().map(Item::ink).find(is_beside).unwrap();
            assert_near(ship.centre().y, words.centre().y, 0.5);
            lines += 1;
        }
    }
    assert!(lines > 0);
}
