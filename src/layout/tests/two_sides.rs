//! A model of a duplex printer, a fold and a cut. It knows only the pages and the words on them.

use super::*;

const FRONT: Color = Color::hex(0xff0000);
const BACK: Color = Color::hex(0x0000ff);
const TILES: &str = "tiles=[{count=5,fill='red',back-fill='blue'}]";
const PUPILS: [&str; 3] = ["Anna", "Boris", "Vera"];

/// One side of a sheet of paper.
#[derive(Default)]
struct Side {
    size: Size,
    words: String,
    groups: Vec<String>,
    /// The centres of tiles' faces.
    fronts: Vec<Point>,
    backs: Vec<Point>,
}

impl Side {
    fn of(page: &crate::page::Page) -> Self {
        let mut side = Self {
            size: page.size,
            ..Self::default()
        };
        for part in &page.drawings {
            side.groups
                .extend(part.drawing.groups.iter().map(|group| group.name.clone()));
            for item in part.drawing.items() {
                let centre = part.rect(item.ink()).centre();
                match item {
                    Item::Text(run) => side.words += &format!("{} ", run.text().trim()),
                    Item::Fill(_, FRONT) => side.fronts.push(centre),
                    Item::Fill(_, BACK) => side.backs.push(centre),
                    _ => {}
                }
            }
        }
        side
    }

    fn has(&self, group: &str) -> bool {
        self.groups.iter().any(|name| name.contains(group))
    }
}

/// The edge that the pages say to flip on, if they say so. The PDF must tell the printer the same.
fn edge(document: &Document, sides: &[Side]) -> Option<&'static str> {
    let is_said = |edge: &&str| {
        sides.iter().any(|side| {
            side.words
                .contains(&format!("on the {} edge", edge.to_lowercase()))
        })
    };
    let said = Vec::from_iter(["Long", "Short"].into_iter().filter(is_said));
    let pdf = String::from_utf8_lossy(&document.pdf().unwrap()).into_owned();
    let set = ["Long", "Short"]
        .into_iter()
        .find(|edge| pdf.contains(&format!("/DuplexFlip{edge}Edge")));
    assert!(
        said.iter().all(|edge| Some(*edge) == set),
        "{said:?}, {set:?}"
    );
    set
}

/// Where a point of the back is seen from the front. The long edge of an upright page is its side.
fn through(point: Point, size: Size, edge: &str) -> Point {
    if (edge == "Long") == (size.h >= size.w) {
        Point::new(size.w - point.x, point.y)
    } else {
        Point::new(point.x, size.h - point.y)
    }
}

/// Prints `document` with a printer that puts each back `drift` off, and cuts it up.
fn print(document: &Document, drift: Point, keys: &str) {
    let mut sides = Vec::from_iter(document.pages.iter().map(Side::of));
    let Some(edge) = edge(document, &sides) else {
        return assert!(
            !keys.contains("duplex") && !keys.contains("booklet"),
            "{keys}"
        );
    };
    sides.resize_with(sides.len().next_multiple_of(2), Side::default);
    let mut landed = 0;
    for sheet in sides.chunks(2) {
        let [front, back] = sheet else { unreachable!() };
        let words = format!("{}{}", front.words, back.words);
        let pupils = PUPILS.iter().filter(|name| words.contains(*name)).count();
        if words.contains("for the teacher") {
            assert!(
                sheet.iter().all(|side| !side.has("field-1")),
                "{keys}: the key is behind a fleet"
            );
        } else {
            assert!(pupils <= 1, "{keys}: {words}");
        }
        assert!(
            back.fronts.is_empty() && !back.has("piece") && !back.has("trim-lines"),
            "{keys}"
        );
        if keys.contains("duplex") && !front.fronts.is_empty() {
            assert_eq!(front.fronts.len(), back.backs.len(), "{keys}");
            for &centre in &back.backs {
                let seen = through(centre + drift, back.size, edge);
                assert!(
                    front
                        .fronts
                        .iter()
                        .any(|&front| (front - seen).length() < 0.1),
                    "{keys}"
                );
                landed += 1;
            }
        } else if front.has("cut-lines")
            || front.has("trim-lines")
            || (pupils == 1 && front.has("field-1"))
        {
            assert!(
                back.groups.is_empty(),
                "{keys}: {} has {} behind it",
                front.words,
                back.words
            );
            assert!(!front.has("section"), "{keys}");
        }
    }
    assert_eq!(
        landed,
        if keys.contains("duplex") { 5 } else { 0 },
        "{keys}"
    );
}

#[test]
fn every_back_lands_on_its_front_and_what_is_cut_or_handed_out_has_its_own_sheet() {
    let contents = [
        ("grid", "cell=30"),
        ("grid", "cell=30;size=2;bleed=3"),
        ("checkers-1", "cell=30;tile=true"),
        ("checkers-1", "pieces=true;rules=true"),
        (
            "sea-battle",
            "seed=1;names=Anna,Boris,Vera;size=5;fleet=2,1",
        ),
    ];
    for (template, content) in contents {
        for backs in ["fold", "duplex"] {
            for booklet in ["", "booklet=true"] {
                for margin in ["", "margin=10,10,10,25"] {
                    for turn in ["portrait", "landscape"] {
                        let keys = format!(
                            "lang=en;{content};{TILES};backs={backs};{booklet};{margin};{turn}=true"
                        );
                        print(&made(template, &keys), Point::ZERO, &keys);
                    }
                }
            }
        }
    }
}

#[test]
fn the_offset_that_is_read_from_its_sheet_mends_a_printers_drift() {
    let drift = Point::new(-2.0, 1.0);
    for paper in ["", "landscape=true;margin=10,10,10,25", "booklet=true"] {
        let keys = format!("lang=en;cell=30;{TILES};backs=duplex;{paper}");
        let pages = made("grid", &format!("{keys};back-offset=measure")).pages();
        let size = pages[0].size;
        let cross = items(&pages[0], "offset-cross")
            .next()
            .unwrap()
            .ink()
            .centre();
        // The cross, as it is seen among the scales of the back.
        let seen = Point::new(size.w - cross.x, cross.y) - drift;
        let zeros = runs(&pages[1], "offset-scales")
            .into_iter()
            .filter(|run| run.text() == "0");
        let zeros = Vec::from_iter(zeros.map(|run| run.ink().centre()));
        let reading = format!("{:.0}mm, {:.0}mm", seen.x - zeros[0].x, seen.y - zeros[1].y);
        let mended = made("grid", &format!("{keys};back-offset={reading}"));
        assert!(mended.warnings().is_empty(), "{paper}");
        print(&mended, drift, &keys);
    }
}

#[test]
fn only_what_is_cut_bleeds_and_its_lines_show() {
    let tiles = made("grid", &format!("cell=30;paper=letter;bleed=3;{TILES}"));
    assert_eq!(tiles.page_size(), (215.9, 279.4));
    assert!(tiles.warnings().is_empty());
    let puzzle = |keys: &str| {
        let pages = made(
            "sea-battle-puzzles",
            &format!("puzzles=1;size=6;level=easy;{keys}"),
        )
        .pages();
        Rect::of_all(items(&pages[2], "card-1-fills").map(Item::ink)).size()
    };
    assert!((puzzle("bleed=3").w - puzzle("").w).abs() < 1e-6);
    let pieces = made("checkers-1", "pieces=true;background=black").pages();
    let is_white =
        |item: &Item| matches!(item, Item::Stroke(_, stroke) if stroke.color == Color::WHITE);
    assert!(items(&pieces[1], "cut-lines").any(is_white));
}

#[test]
fn one_edge_serves_a_whole_file() {
    let tiles = |size: usize| {
        format!(
            "backs = 'duplex'\ntiles = [{{ count = 200, size = {size}, fill = 'red', back-fill = 'blue' }}]\n"
        )
    };
    let rules = "rules = true\nsection = [{ text = 'Take turns.' }]\n";
    let mut turns_alone = false;
    for size in [20, 25, 30, 35, 40] {
        let layout = |text: &str| Sheet::from_toml("a.toml", text).unwrap().layout().unwrap();
        let alone = layout(&tiles(size)).pages[0].size;
        turns_alone |= alone.w > alone.h;
        for text in [
            format!("[[part]]\n{}[[part]]\n{}", tiles(25), tiles(size)),
            format!(
                "[[part]]\n{}[[part]]\nlandscape = true\n{}",
                tiles(25),
                tiles(size)
            ),
            format!("{rules}{}", tiles(size)),
        ] {
            let document = layout(&text);
            let sides = Vec::from_iter(document.pages.iter().map(Side::of));
            assert_eq!(edge(&document, &sides), Some("Long"), "{text}");
            assert!(sides.iter().all(|side| side.size.w < side.size.h), "{text}");
        }
    }
    assert!(turns_alone);
}
