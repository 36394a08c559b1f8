//! Tiles, several sheets to a page, copies, rules and pieces.

use std::collections::BTreeSet;

use super::*;
use crate::{geom::PT, page::PrintLayer};

/// Each tile's row and column, from its printed caption.
fn place(page: &Page) -> (f64, f64) {
    let caption = runs(page, "tile-caption")[0].text();
    let numbers: Vec<f64> = caption
        .split(|c: char| !c.is_ascii_digit())
        .filter_map(|it| it.parse().ok())
        .collect();
    (numbers[2] - 1.0, numbers[3] - 1.0)
}

#[test]
fn tiles_put_together_are_the_untiled_board() {
    for (template, keys, overlap) in [
        ("checkers-1", "cell=45", 10.0),
        ("sea-battle", "cell=31;seed=1", 0.0),
        ("grid", "shape=triangle;size=20;cell=40", 25.0),
    ] {
        let tiled = made(template, &format!("{keys};tile=true;overlap={overlap}"));
        let mut middles = Vec::new();
        let mut marks = Vec::new();
        let mut labels = BTreeSet::new();
        let mut ships = BTreeSet::new();
        let pages = tiled.pages();
        for page in &pages {
            assert_printable(page, None, keys);
            assert!(page.size == Size::new(210.0, 297.0) || page.size == Size::new(297.0, 210.0));
            let ((row, column), window) = (
                place(page),
                page.groups().find_map(|group| group.clip).unwrap(),
            );
            let shift = Point::new(
                column * (window.size().w - overlap),
                row * (window.size().h - overlap),
            );
            for (a, b, width) in edges(page, 1) {
                assert!(
                    Rect::around([a, b]).grown(width).meets(window),
                    "a page holds a line that does not reach it"
                );
                middles.extend(
                    holds(window, Rect::around([a.toward(b, 0.5)]))
                        .then(|| a.toward(b, 0.5) + shift),
                );
            }
            labels.extend(runs(page, "field-1-labels").iter().map(|run| run.text()));
            ships.extend(items(page, "ships").map(|item| spot(item.ink().corner() + shift)));
            for (a, b, _) in lines(page, "trim-lines") {
                assert!(
                    [window.size().w, window.size().h]
                        .iter()
                        .any(|side| ((a - b).length() - side).abs() < 1e-6)
                );
                assert!(holds(window.grown(0.2), Rect::around([a, b])));
            }
            // A page whose seams lie wholly in cells has no marks.
            if let Some(Item::Stroke(path, _)) = items(page, "alignment-marks").next() {
                let circles = path.figures().into_iter().step_by(2);
                marks.extend(circles.map(|circle| spot(circle.bounds().centre() + shift)));
            }
            assert!(ink(page, "tile-map").top > window.bottom && lines(page, "ruler").len() >= 7);
        }
        let from_corner = |points: &[Point]| {
            let corner = Rect::around(points.iter().copied()).corner();
            points
                .iter()
                .map(|point| spot(*point - corner))
                .collect::<BTreeSet<_>>()
        };
        let whole = first(template, &format!("{keys};paper=a0"));
        let expected: Vec<Point> = edges(&whole, 1)
            .iter()
            .map(|(a, b, _)| a.toward(*b, 0.5))
            .collect();
        assert_eq!(from_corner(&middles), from_corner(&expected), "{keys}");
        assert_eq!(
            labels,
            runs(&whole, "field-1-labels")
                .iter()
                .map(|run| run.text())
                .collect()
        );
        assert_eq!(ships.is_empty(), template != "sea-battle");
        if template == "checkers-1" {
            // No mark lies in a cell, so each seam has one at its outer end, on both of its pages.
            assert_eq!(
                (marks.len(), marks.iter().collect::<BTreeSet<_>>().len()),
                (8, 4)
            );
        }
    }
}

#[test]
fn tiles_take_the_fewest_pages_and_show_their_place() {
    // 520 × 140 mm: two pages of 263 mm are too few with their overlap, and 500 mm is not.
    let strip = |cell: f64| {
        made(
            "grid",
            &format!("orientation=pointy;columns=10;rows=1;cell={cell};tile=true"),
        )
    };
    assert_eq!(
        (
            strip(50.0).page_count(),
            strip(50.0).page_size(),
            strip(52.0).page_count()
        ),
        (2, (297.0, 210.0), 3)
    );
    let pages = made("checkers-1", "cell=45;tile=true").pages();
    assert_eq!(
        pages.iter().map(place).collect::<Vec<_>>(),
        [(0.0, 0.0), (0.0, 1.0), (1.0, 0.0), (1.0, 1.0)]
    );
    for page in &pages {
        let here = items(page, "tile-map").next().unwrap().ink();
        let map = ink(page, "tile-map");
        assert_eq!(
            (
                f64::from(here.centre().y > map.centre().y),
                f64::from(here.centre().x > map.centre().x)
            ),
            place(page)
        );
        assert_near(
            here.size().w * here.size().h,
            map.size().w * map.size().h / 4.0,
            1.0,
        );
    }
    let triangle = made("grid", "shape=triangle;size=20;cell=40;tile=true").pages();
    let (rows, columns) = triangle
        .iter()
        .map(place)
        .fold((0.0, 0.0), |(a, b), (row, column)| {
            (row.max(a), column.max(b))
        });
    assert!(
        (triangle.len() as f64) < (rows + 1.0) * (columns + 1.0),
        "blank corners are not printed"
    );
    assert!(refusal("checkers-1", "cell=45;tile=true;overlap=200").contains("overlap of 200 mm"));
}

#[test]
fn several_to_a_page_are_readable_and_parted_by_cut_lines() {
    for (count, template) in [2, 4, 6, 8]
        .into_iter()
        .flat_map(|count| [(count, "sea-battle"), (count, "checkers-1")])
    {
        let document = made(template, &format!("per-page={count}"));
        let page = &document.pages()[0];
        assert!(
            document.smallest_label().unwrap() >= 6.0,
            "{count} {template}"
        );
        assert_printable(page, None, template);
        assert_clear(page, template);
        assert_eq!(
            page.groups().filter(|group| group.name == "ruler").count(),
            1
        );
        let cuts = lines(page, "cut-lines");
        let upright = cuts.iter().filter(|(a, b, _)| a.x == b.x).count();
        assert_eq!((upright + 1) * (cuts.len() - upright + 1), count);
        for (a, b, _) in cuts {
            let crossed = page.groups().filter(|group| {
                group.name != "ruler"
                    && group
                        .items
                        .iter()
                        .any(|it| it.ink().meets(Rect::around([a, b]).grown(2.5)))
            });
            assert_eq!(
                crossed.map(|group| group.name.as_str()).collect::<Vec<_>>(),
                ["cut-lines"]
            );
        }
    }
}

#[test]
fn four_sea_battle_sheets_to_a_page_keep_cells_for_a_pencil() {
    for keys in [
        "lang=ru",
        "lang=en",
        "paper=letter",
        "paper=letter;lang=en",
        "seed=1",
    ] {
        let document = made("sea-battle", &format!("per-page=4;{keys}"));
        let [ships, shots] = document.fields()[..] else {
            panic!("two fields")
        };
        assert!(
            shots.across_flats >= 6.0 && ships.across_flats >= shots.across_flats,
            "{keys}"
        );
        let ruler = lines(&document.pages()[0], "ruler");
        assert_near((ruler[0].1 - ruler[0].0).length(), 50.0, 1e-9);
    }
    for asked in ["cell=5", "field.2.scale=0.72"] {
        let fields = made("sea-battle", &format!("per-page=4;{asked}")).fields();
        assert_near(fields[1].across_flats, 0.72 * fields[0].across_flats, 1e-9);
    }
}

#[test]
fn panels_give_way_to_the_fields_on_small_shares_too() {
    for keys in [
        "paper=a5;lang=ru",
        "paper=a5;lang=en",
        "paper=6x9in;lang=ru",
    ] {
        let shots = |more: &str| {
            made("sea-battle", &format!("per-page=4;{keys}{more}")).fields()[1].across_flats
        };
        assert!(
            shots("") >= 0.95 * shots(";key=none;fleet-panel=false"),
            "{keys}"
        );
    }
}

#[test]
fn sheets_are_counted_however_many_share_a_page() {
    let on_pages = |keys: &str| {
        let pages = made("sea-battle", keys).pages();
        Vec::from_iter(pages.iter().map(|page| runs(page, "title").len()))
    };
    assert_eq!(on_pages("sheets=10;per-page=4"), [4, 4, 2]);
    assert_eq!(on_pages("copies=2;per-page=4"), [4, 4]);
    assert_eq!(on_pages("sheets=3"), [1, 1, 1]);
    let class = made("sea-battle", "sheets=5;per-page=2;seed=1");
    assert_eq!(class.pages.last().unwrap().places.len(), 5, "a key to each");
    assert_eq!(
        made("address-practice", "puzzles=1;sheets=3").puzzles.len(),
        3
    );
    assert!(refusal("grid", "sheets=2;copies=2").contains("both"));
}

#[test]
fn copies_share_their_drawing_and_have_their_own_fleets() {
    let size = |keys: &str| made("sea-battle", keys).pdf().unwrap().len();
    // A page that only points at the drawing takes well under a kilobyte.
    assert!(size("copies=100") - size("") < 800 * 100);
    let document = made(
        "sea-battle",
        "copies=3;per-page=2;seed=9;rules=true;answers=false",
    );
    assert_eq!(document.page_count(), 4);
    let mut fleets = BTreeSet::new();
    for page in &document.pages()[..3] {
        let fields = page
            .groups()
            .filter(|group| group.name == "field-1-outline")
            .map(|group| group.items[0].ink());
        for field in fields {
            let own = items(page, "ships")
                .map(Item::ink)
                .filter(|ink| holds(field, *ink));
            let fleet: Vec<_> = own.map(|ink| spot(ink.centre() - field.corner())).collect();
            assert!(fleet.len() >= 10 && fleets.insert(fleet));
        }
    }
    assert_eq!(fleets.len(), 6);
    assert_eq!(
        made("checkers-1", "cell=45;tile=true;per-page=2;copies=2").page_count() % 2,
        0
    );
}

#[test]
fn rules_take_one_page_in_type_of_ten_points() {
    for template in ["sea-battle", "checkers-1", "checkers-2"] {
        for keys in [
            "lang=ru",
            "lang=en",
            "paper=letter",
            "paper=letter;lang=en",
            "paper=a6",
        ] {
            let pages = made(template, &format!("rules=true;{keys}")).pages();
            assert_eq!(pages.len() == 2, keys != "paper=a6", "{template} {keys}");
            let prose = pages[1..]
                .iter()
                .flat_map(|page| runs(page, "section"))
                .filter(|run| run.glyphs().count() > 4);
            assert!(prose.map(|run| run.size / PT).fold(99.0, f64::min) >= 10.0 - 1e-9);
            assert!(ink(&pages[1], "section").size().w > 0.8 * (pages[1].size.w - 34.0));
        }
    }
    let page = made(
        "sea-battle",
        "rules=true;lang=en;columns=7;rows=7;fleet=3,2,2,1",
    )
    .pages()
    .remove(1);
    let text = runs(&page, "section")
        .iter()
        .map(|run| run.text())
        .collect::<Vec<_>>()
        .join(" ")
        .replace(' ', "\u{a0}");
    assert!(
        text.contains("49\u{a0}cells")
            && text.contains("2\u{a0}destroyers")
            && !text.contains("battleship"),
        "{text}"
    );
    assert!(refusal("sea-battle", "rules=true;paper=60x60;margin=10").contains("too small"));
}

#[test]
fn rules_and_pieces_stay_on_the_page_however_tight_it_is() {
    let caption = "word ".repeat(40);
    let section = format!(
        "section=[{{text='Move.',diagram=[{{columns=1,rows=9,caption='{caption}'}}]}},{{diagram=[{{size=2}},{{size=9}}]}}]"
    );
    for (width, height) in [40, 64, 75, 130]
        .into_iter()
        .flat_map(|width| (66..130).step_by(7).map(move |it| (width, it)))
    {
        let keys = format!(
            "paper={width}x{height};margin=3;size=2;cell=12;cells=[{{at='1A',mark='dark'}},{{at='2D',mark='light'}}]"
        );
        for page in &made(
            "grid",
            &format!("{keys};credit=Mine;rules=true;pieces=true;{section}"),
        )
        .pages()[1..]
        {
            assert_printable(page, Some([3.0; 4]), &keys);
            assert_clear(page, &keys);
        }
    }
    for paper in ["paper=35x200", "paper=200x50"] {
        assert!(
            refusal("grid", &format!("{paper};margin=3;rules=true;{section}"))
                .contains("too small"),
            "{paper}"
        );
    }
}

#[test]
fn pieces_fit_their_cells_and_share_straight_cuts() {
    for (keys, cell) in [("cell=20", 20.0), ("cell=30;field=[{scale=0.5}]", 15.0)] {
        let page = made("checkers-1", &format!("{keys};pieces=true"))
            .pages()
            .pop()
            .unwrap();
        let of = |print_layer| {
            page.drawing
                .print_layer(print_layer)
                .flat_map(|group| lines(&page, &group.name))
                .collect::<Vec<_>>()
        };
        let cuts = of(PrintLayer::Cut);
        let folds = of(PrintLayer::Fold);
        let upright: BTreeSet<i64> = cuts
            .iter()
            .filter(|(a, b, _)| a.x == b.x)
            .map(|(a, ..)| spot(*a).0)
            .collect();
        let width = (upright.last().unwrap() - upright.first().unwrap()) as f64
            / 100.0
            / (upright.len() - 1) as f64;
        assert!(
            cuts.len() < 25 && !folds.is_empty() && (0.6 * cell..cell).contains(&width),
            "{} cuts, {width} mm",
            cuts.len()
        );
    }
    assert!(refusal("checkers-1", "cell=300;tile=true;pieces=true").contains("300 mm"));
}

#[test]
fn a_booklet_is_in_folding_order() {
    let booklet = made("address-practice", "puzzles=4;per-page=1;booklet=true");
    let numbers = |page: &Page| {
        runs(page, "page-number")
            .iter()
            .filter_map(|run| run.text().parse().ok())
            .collect::<Vec<u8>>()
    };
    // A cover, which has no number, how to solve, four puzzles, their answers, and a blank.
    assert_eq!(
        booklet.pages().iter().map(numbers).collect::<Vec<_>>(),
        [&[][..], &[2, 7], &[6, 3], &[4, 5]]
    );
    assert!(
        booklet.page_size() == (297.0, 210.0)
            && booklet.fields()[0].across_flats >= 8.0
            && booklet.warnings().is_empty()
    );
}

#[test]
fn a_tiles_footer_that_cannot_be_read_draws_a_warning() {
    let tiled = "columns=5;rows=10;labels=sides;tile=true;cell=30;bleed=3;copies=3";
    let is_warned = |keys: &str| {
        let document = made("grid", &format!("{tiled};{keys}"));
        let is_small = runs(&document.pages()[0], "tile-caption")[0].size < 6.0 * crate::geom::PT;
        let mut codes = document.warnings().iter().map(|warning| warning.code());
        assert_eq!(codes.any(|code| code == "small-words"), is_small, "{keys}");
        is_small
    };
    assert!(is_warned("paper=a6;margin=3;per-page=6") && !is_warned("paper=a5"));
}
