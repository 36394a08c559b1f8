//! Cell sizes, counts, and what is said when a board does not fit.

use super::*;
use crate::{Lang, geom::PT};

fn cell(document: &Document) -> f64 {
    document.fields()[0].across_flats
}

fn after<'a>(text: &'a str, words: &str) -> &'a str {
    text.split_once(words)
        .unwrap_or_else(|| panic!("no `{words}` in {text}"))
        .1
        .split_whitespace()
        .next()
        .unwrap()
}

fn warnings(document: &Document) -> String {
    document
        .warnings()
        .iter()
        .map(|warning| warning.message(Lang::En))
        .collect()
}

#[test]
fn the_books_sheets_have_their_promised_sizes_and_parts() {
    for lang in ["lang=ru", "lang=en"] {
        let sea = made("sea-battle", lang);
        let page = &sea.pages()[0];
        let fields = sea.fields();
        assert!(
            fields[0].across_flats >= 15.0
                && fields[1].across_flats >= 11.0
                && sea.smallest_label().unwrap() >= 9.0
        );
        assert!(ink(page, "field-1-outline").right + 5.0 < ink(page, "field-2-labels").left);
        assert_near(
            ink(page, "field-1-lines").top,
            ink(page, "field-2-lines").top,
            3.0,
        );
        assert_eq!(
            (sea.page_size(), warnings(&sea)),
            ((297.0, 210.0), String::new())
        );
        // Twenty cells to tick off have 20 × 6 edges, less the ten that they share.
        assert_eq!(lines(page, "fleet").len(), 110);
        for part in ["fleet", "key"] {
            assert!(
                ink(page, part).top > ink(page, "field-2-labels").bottom
                    && ink(page, part).left > ink(page, "field-2-labels").left
            );
        }
        assert_near(ink(page, "name-line").right, 280.0, 0.3);

        let [one, two] = ["checkers-1", "checkers-2"].map(|name| made(name, lang));
        assert!(cell(&one) >= 28.0 && cell(&one) == cell(&two));
        assert_eq!(
            [one.page_size(), two.page_size()],
            [(210.0, 297.0), (297.0, 210.0)]
        );
        for page in [page, &one.pages()[0], &two.pages()[0]] {
            assert_printable(page, None, lang);
            assert_clear(page, lang);
            let rule = lines(page, "ruler");
            assert_near(
                Rect::around(rule.iter().map(|line| line.1)).size().w,
                50.0,
                1e-9,
            );
            assert_eq!(rule.len(), 7);
            assert!(
                runs(page, "credit")[0]
                    .text()
                    .contains(if lang == "lang=ru" {
                        "Литвиненко"
                    } else {
                        "Litvinenko"
                    })
            );
            assert!((14.0..=18.0).contains(&(runs(page, "title")[0].size / PT)));
        }
    }
}

#[test]
fn a_size_is_exact_however_it_is_given() {
    let root = 3.0_f64.sqrt();
    for (keys, flats) in [
        ("cell=25", 25.0),
        ("cell=1in", 25.4),
        ("cell-side=1cm", 10.0 * root),
        ("cell-corners=72pt", 12.7 * root),
    ] {
        let page = first("grid", &format!("columns=3;rows=4;{keys}"));
        assert_near(
            Rect::around(edges(&page, 1).iter().map(|edge| edge.0))
                .size()
                .h,
            4.5 * flats,
            1e-9,
        );
    }
}

#[test]
fn with_counts_alone_cells_are_the_largest_that_fit() {
    // Ten flat columns are 7.75 corners wide; ten cells and a half are tall. 190 × 277 mm is left.
    let bare = "ruler=false;margin=10;columns=10";
    assert_near(
        cell(&made("grid", &format!("{bare};rows=10"))),
        190.0 / (15.5 / 3.0_f64.sqrt()),
        0.12,
    );
    let wide = made("grid", &format!("{bare};rows=3"));
    assert_near(cell(&wide), 277.0 / (15.5 / 3.0_f64.sqrt()), 0.15);
    assert_eq!(wide.page_size(), (297.0, 210.0));
    let centre = ink(&wide.pages()[0], "outline").centre();
    assert!((centre - Point::new(148.5, 105.0)).length() < 0.01);
    assert_eq!(
        made("grid", &format!("{bare};rows=3;portrait=true")).page_size(),
        (210.0, 297.0)
    );
    assert_eq!(
        made("grid", "columns=2;rows=20;paper=300x200").page_size(),
        (300.0, 200.0)
    );
    assert_eq!(
        made("sea-battle", "columns=5;rows=20").page_size(),
        (210.0, 297.0)
    );
}

#[test]
fn with_a_size_alone_as_many_cells_as_fit() {
    let count = |keys: &str| {
        made("grid", &format!("ruler=false;margin=10;cell=20;{keys}")).fields()[0].cells
    };
    // 190 mm holds 10 columns 17.32 apart, and 277 mm holds 13 cells and a half; turned, 15 columns
    // of 8.
    assert_eq!(
        [
            count("portrait=true"),
            count("landscape=true"),
            count(""),
            count("columns=3")
        ],
        [130, 120, 130, 39]
    );
    // A hexagon of side 5 is 161.7 × 180 mm, and one of side 6 is 196.3 × 220 mm.
    assert_eq!(
        [
            count("shape=hexagon"),
            count("shape=triangle"),
            count("shape=rhombus")
        ],
        [61, 55, 81]
    );
    assert_eq!(cell(&made("grid", "")), 10.0);
    assert_eq!(
        made("grid", "ruler=false;margin=10;portrait=true;columns=10").fields()[0].cells,
        120
    );
    let sea = made("sea-battle", "columns=auto;rows=auto;cell=10");
    assert!(sea.fields()[0].cells > 200 && !runs(&sea.pages()[0], "key").is_empty());
}

#[test]
fn a_board_that_does_not_fit_is_told_what_would() {
    for (template, keys) in [
        ("grid", "columns=12;rows=12;cell=25"),
        ("sea-battle", "cell=20"),
        ("checkers-1", "cell=45"),
    ] {
        let text = refusal(template, keys);
        let with = |more: String| sheet(template, &format!("{keys};{more}")).layout();
        let largest: f64 = after(&text, "largest cell that fits is").parse().unwrap();
        assert!(
            with(format!("cell={largest}")).is_ok()
                && with(format!("cell={}", largest + 0.02)).is_err(),
            "{text}"
        );
        let [columns, rows] =
            ["--columns", "--rows"].map(|flag| after(&text, flag).parse::<u16>().unwrap());
        let fleet = if template == "sea-battle" {
            "fleet=1"
        } else {
            ""
        };
        assert!(
            with(format!("columns={columns};rows={rows};{fleet}")).is_ok(),
            "{text}"
        );
        assert!(
            with(format!("columns={};rows={}", columns + 1, rows + 1)).is_err(),
            "{text}"
        );
        assert!(
            with(format!("paper={}", after(&text, "that holds it is"))).is_ok(),
            "{text}"
        );
        assert_eq!(
            with("tile=true".into()).unwrap().page_count().to_string(),
            after(&text, "true size on")
        );
    }
    assert!(refusal("grid", "columns=12;rows=12;cell=25").contains("holds it is A3\n"));
    // 224 × 263 mm is too wide for Legal.
    assert!(refusal("grid", "size=10;cell=25").contains("holds it is B4 (of the A sizes, A3)"));
    assert!(
        refusal("grid", "shape=hexagon;size=9;cell=20;margin=10;ruler=false").contains("--size 5")
    );
    assert!(refusal("grid", "columns=50;rows=50;cell=50").contains("no standard paper"));
    assert!(refusal("grid", "columns=28;rows=8;cell=10;paper=200x300").ends_with("on 1 page"));
    assert!(refusal("grid", "margin=110").contains("margins leave no room on A4"));
    assert!(refusal("grid", "paper=12x12;margin=4;columns=99;rows=99").contains("smallest cells"));
}

#[test]
fn a_page_that_lies_the_worse_way_is_told_to_turn() {
    let advice = |template, keys| -> String {
        let document = made(template, keys);
        let warnings = document.warnings().iter();
        assert_ne!(warnings.len(), 0, "{keys}");
        warnings.flat_map(|it| it.hints(Lang::En)).collect()
    };
    let told = advice("sea-battle", "paper=6x9in;per-page=4");
    let turned = made("sea-battle", "paper=6x9in;per-page=4;landscape=true");
    assert!(told.starts_with("--landscape"), "{told}");
    assert_eq!(after(&told, "cells of").parse(), Ok(cell(&turned)));
    let tall = "columns=20;rows=250;landscape=true";
    assert!(advice("grid", tall).starts_with("--portrait"));
    for keys in [
        "columns=20;rows=400;portrait=true",
        "columns=20;rows=400",
        "columns=300;rows=260;landscape=true",
    ] {
        assert!(!advice("grid", keys).contains("turns the page"), "{keys}");
    }
    // 12 flat cells of 20 mm are 214 mm wide: too much for 210 mm, and not for 297.
    let wide = "columns=12;rows=3;cell=20;portrait=true";
    assert!(refusal("grid", wide).contains("--landscape, without --portrait, turns the page"));
    let too_wide = refusal("grid", &format!("{wide};columns=20"));
    assert!(too_wide.find("largest cell").unwrap() < too_wide.find("turns the page").unwrap());
    assert!(!refusal("grid", &format!("{wide};rows=20")).contains("turns the page"));
}

#[test]
fn small_print_gives_way_before_labels_are_too_small() {
    let has = |document: &Document, part: &str| items(&document.pages()[0], part).next().is_some();
    let roomy = made("sea-battle", "paper=a5");
    let tight = made("sea-battle", "paper=a6");
    assert!(
        has(&roomy, "key")
            && has(&roomy, "fleet")
            && has(&roomy, "name-line")
            && warnings(&roomy).is_empty()
    );
    assert!(
        !has(&tight, "key")
            && has(&tight, "name-line")
            && has(&tight, "credit")
            && has(&tight, "ruler")
    );
    assert!(tight.smallest_label().unwrap() >= 6.0 && warnings(&tight).contains("board: the key"));
    assert!(has(&made("sea-battle", "cell=5"), "key"));
    let fine = made("grid", "columns=150;rows=150;labels=left");
    assert!(fine.smallest_label().unwrap() < 6.0 && warnings(&fine).contains("under 6 pt"));
    assert!(
        warnings(&made("grid", "size=3;labels=left;label-size=5.57pt"))
            .contains("labels are 5.5 pt")
    );
    assert_eq!(
        warnings(&made("grid", "size=3;labels=left;label-size=6pt")),
        ""
    );
    assert!(warnings(&made("grid", "paper=50x50;margin=1")).contains("the ruler"));
    assert!(warnings(&made("grid", "columns=300;rows=300")).contains("under 1 mm"));
    assert!(warnings(&made("grid", "tile=true")).contains("no effect"));
}

#[test]
fn a_note_gives_way_only_if_it_would_crowd_the_board_out() {
    let with_words = |count: usize| {
        made(
            "grid",
            &format!("size=3;paper=a6;note={}", "honeycomb ".repeat(count)),
        )
    };
    let short = with_words(40);
    let long = with_words(230);
    assert!(warnings(&short).is_empty() && !runs(&short.pages()[0], "note").is_empty());
    assert_eq!(
        warnings(&long),
        "moved to the next page to make room for the board: the note"
    );
    let words = |page: &Page| {
        String::from_iter(
            page.items()
                .filter_map(Item::as_text)
                .map(|it| it.text().replace(['-', ' '], "")),
        )
    };
    assert_eq!(
        String::from_iter(long.pages()[1..].iter().map(words))
            .matches("honeycomb")
            .count(),
        230
    );
    assert_eq!(cell(&long), cell(&made("grid", "size=3;paper=a6")));
}

#[test]
fn a_board_of_any_shape_has_the_same_cells_when_turned() {
    let cells = [
        ("checkers-1", "columns=5;rows=11"),
        ("checkers-2", "columns=11;rows=5"),
    ]
    .map(|(name, keys)| cell(&made(name, keys)));
    // Eleven cells in a line have 263 mm, less their labels and the sheet's wording.
    assert!(cells[0] == cells[1] && cells[0] > 20.0, "{cells:?}");
}

#[test]
fn ships_to_tick_off_are_smaller_in_a_large_fleet_and_a_long_one() {
    let many = ["1"; 13].join(",");
    for (fleet, flats) in [
        ("4,3,2,1", 5.0),
        ("5,4,3,2,1", 4.0),
        (&many, 4.0),
        (&many[2..], 5.0),
        ("14", 4.0),
        ("28", 2.5),
    ] {
        let page = first("sea-battle", &format!("columns=8;rows=28;fleet={fleet}"));
        let (from, to, _) = lines(&page, "fleet")[0];
        assert_near((from - to).length() * 3.0_f64.sqrt(), flats, 0.011);
    }
}

#[test]
fn the_search_for_the_largest_keeps_to_its_range() {
    let up_to_five = |min, max| crate::layout::largest(min, max, |number| number <= 5);
    assert_eq!(
        [(1, 9), (1, 4), (3, 3), (4, 3), (6, 9)].map(|(a, b)| up_to_five(a, b)),
        [Some(5), Some(4), Some(3), None, None]
    );
}

#[test]
fn labels_too_close_for_one_line_stand_in_two() {
    for keys in ["columns=9;rows=9;cell=3", "cell=3;paper=a6"] {
        let document = made("grid", &format!("{keys};labels=left"));
        let page = &document.pages()[0];
        let labels = runs(page, "labels");
        assert!(
            document.smallest_label().unwrap() >= 6.0
                && labels[1].ink().right < labels[0].ink().left,
            "{keys}"
        );
        assert_clear(&document.pages()[0], keys);
    }
}

#[test]
fn limits_are_refused() {
    assert!(refusal("grid", "columns=1000;rows=501").contains("501000 cells"));
    assert!(refusal("grid", "cell=0.2").contains("limit of 500000"));
    assert!(refusal("grid", "cell=0.5;rows=1;paper=5000x100").contains("limit of 5000"));
    assert!(refusal("checkers-1", "cell=2m;tile=true").contains("limit of 1000"));
    assert_eq!(
        made("checkers-1", "copies=1000;rules=true").page_count(),
        1001
    );
    assert!(refusal("checkers-1", "cell=45;tile=true;copies=251").contains("1004 pages"));
    assert_eq!(
        made("checkers-1", "copies=999;rules=true").page_count(),
        1000
    );
}
