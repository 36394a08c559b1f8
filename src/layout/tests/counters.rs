//! Loose tiles and counters: their sizes, their cuts, and how full their pages are.

use super::*;
use crate::{Lang, geom::SQRT_3};

const LETTER: &str = "paper=letter;margin=5;cell=1.5in";

/// The bounds of each tile's colour.
fn faces(page: &Page) -> Vec<Rect> {
    items(page, "tile-fills").map(Item::ink).collect()
}

fn length((from, to, _): &(Point, Point, f64)) -> f64 {
    (*to - *from).length()
}

#[test]
fn letter_holds_28_hexagons_in_strips_however_it_lies() {
    for keys in ["", "orientation=pointy", "portrait=true", "landscape=true"] {
        let tiles = "gap=0;tiles=[{count=56,fill='red'}]";
        let pages = made("grid", &format!("{LETTER};{tiles};{keys}")).pages();
        assert_eq!(pages.len(), 2, "{keys}");
        let page = &pages[0];
        assert_printable(page, Some([5.0; 4]), keys);
        let centres = Vec::from_iter(faces(page).into_iter().map(Rect::centre));
        assert_eq!(centres.len(), 28, "{keys}");
        let cuts = lines(page, "cut-lines");
        // Hexagons touch only at their corners, so the cuts are as long as all their sides.
        let all: f64 = cuts.iter().map(length).sum();
        assert_near(all, 28.0 * 6.0 * 38.1 / SQRT_3, 0.01);
        // A knife may run on along any cut, right across the page.
        for (from, to, _) in &cuts {
            for &centre in &centres {
                let aside = (centre - *from).dot((*to - *from).unit().across());
                assert!(aside.abs() > 38.1 / 2.0 - 0.001, "{keys}");
            }
        }
    }
    let spaced = first("grid", &format!("{LETTER};tiles=[{{count=56,fill='red'}}]"));
    assert!(faces(&spaced).len() >= 28);
}

#[test]
fn squares_share_cuts_that_run_right_across() {
    // Nine of 20 mm stand in the 196 mm of A4, in three rows.
    let page = first(
        "grid",
        "tiles=[{count=27,shape='square',size=20,fill='red'}]",
    );
    let mut lengths = Vec::from_iter(lines(&page, "cut-lines").iter().map(length));
    lengths.sort_by(f64::total_cmp);
    assert_eq!(lengths.len(), 10 + 4);
    lengths[..10]
        .iter()
        .for_each(|&it| assert_near(it, 60.0, 0.001));
    lengths[10..]
        .iter()
        .for_each(|&it| assert_near(it, 180.0, 0.001));
}

#[test]
fn tiles_of_any_sizes_keep_them_and_stay_apart() {
    let mut random = fastrand::Rng::with_seed(20);
    for _ in 0..30 {
        let mut wanted = Vec::new();
        let mut tables = Vec::new();
        for _ in 0..random.usize(1..6) {
            let shape = random.choice(["round", "square", "hexagon"]).unwrap();
            let (size, count) = (random.u32(8..70), random.usize(1..25));
            tables.push(format!(
                "{{shape='{shape}',size={size},count={count},fill='red'}}"
            ));
            wanted.extend(std::iter::repeat_n(100 * i64::from(size), count));
        }
        let gap = random.choice(["", "gap=0", "gap=5"]).unwrap();
        let keys = format!("{gap};tiles=[{}]", tables.join(","));
        let mut heights = Vec::new();
        for page in made("grid", &keys).pages() {
            assert_printable(&page, None, &keys);
            let outlines = Vec::from_iter(items(&page, "tile-fills"));
            for (index, outline) in outlines.iter().enumerate() {
                let Item::Fill(path, _) = outline else {
                    panic!()
                };
                let centre = path.bounds().centre();
                heights.push((path.bounds().size().h * 100.0).round() as i64);
                let rim = Vec::from_iter(path.chords().map(|(at, _)| at.toward(centre, 0.001)));
                for (_, other) in outlines.iter().enumerate().filter(|(at, _)| *at != index) {
                    let Item::Fill(other, _) = other else {
                        panic!()
                    };
                    let is_near = other.bounds().meets(path.bounds());
                    assert!(
                        !is_near || !rim.iter().any(|&at| other.covers(at)),
                        "{keys}"
                    );
                }
            }
        }
        wanted.sort();
        heights.sort();
        assert_eq!(heights, wanted, "{keys}");
    }
}

#[test]
fn small_counters_take_the_room_that_large_tiles_leave() {
    // Four squares of 85 mm leave a strip beside them and one below, and neither alone holds all.
    let tiles = "[{count=4,shape='square',size=85},{count=44,shape='square',size=20}]";
    assert_eq!(
        made("grid", &format!("portrait=true;tiles={tiles}")).page_count(),
        1
    );
}

#[test]
fn tiles_that_share_cuts_bleed_past_their_outer_edges() {
    let tiles = "tiles=[{count=2,shape='square',size=20,gap=0,fill='gold'}]";
    let width = |keys: &str| ink(&first("grid", keys), "tile-fills").size();
    assert_near(width(tiles).area(), 40.0 * 20.0, 1.0);
    assert_near(width(&format!("{tiles}; bleed=2")).area(), 44.0 * 24.0, 1.0);
}

#[test]
fn a_black_counter_keeps_its_cut_lines_and_stays_out_of_its_neighbour() {
    for shape in ["square", "round", "hexagon"] {
        let tile = format!("shape='{shape}',size=20,gap=0");
        let page = first(
            "grid",
            &format!("tiles=[{{{tile},fill='black'}},{{{tile}}}];bleed=3"),
        );
        let colour_at = |point: Point| {
            let painted = page.items().filter_map(|item| match item {
                Item::Fill(path, colour) if path.covers(point) => Some(*colour),
                _ => None,
            });
            painted.last().unwrap_or(Color::WHITE)
        };
        let black = faces(&page)[0].centre();
        let both = ink(&page, "tile-paper").centre();
        let toward_white = (both - black).unit();
        assert_eq!(
            colour_at(black - toward_white * 12.0),
            Color::BLACK,
            "{shape}"
        );
        assert_eq!(
            colour_at(both + toward_white * 1.0),
            Color::WHITE,
            "{shape}"
        );
        let cut = super::look::pens(&page, "cut-lines")[0].color;
        assert!(
            cut.min_contrast(&[Color::BLACK, Color::WHITE]) > 3.0,
            "{shape}"
        );
    }
}

#[test]
fn words_stay_inside_a_round_counter() {
    for text in ["7", "4-3-6", "Heavy horse", "Очень длинное имя"] {
        for sign in ["", ",symbol='castle'"] {
            let tile = format!("{{shape='round',size=22,fill='gold',text='{text}'{sign}}}");
            let page = first("grid", &format!("tiles=[{tile}]"));
            let centre = faces(&page)[0].centre();
            for item in items(&page, "tile-text").chain(items(&page, "tile-marks")) {
                let corners = item.ink().corners();
                assert!(
                    corners.iter().all(|&at| (at - centre).length() < 11.0),
                    "{tile}"
                );
            }
        }
    }
}

fn from_table(table: &str) -> crate::diagnostic::Result<Document> {
    let sheet = sheet("grid", "tiles=[{from='a.csv',shape='round',size=20}]");
    sheet.layout_with(|_| Ok(table.into()))
}

#[test]
fn a_spreadsheet_gives_the_same_pages_as_its_tables() {
    let tables = "[{count=3,fill='gold',symbol='castle',text='Keep',back-text='Ruin',shape='round',size=20},\
                  {mark='star',shape='square',size=25}]";
    let typed = made("grid", &format!("tiles={tables}")).pdf().unwrap();
    for table in [
        "count,fill,symbol,mark,text,back-text,shape,size\n3,gold,castle,,Keep,Ruin,,\n,,,star,,,square,25mm",
        "My game;;\n\nQty;Background;Sign;Name;Back;Shape;Size (mm)\n3;gold;castle;Keep;Ruin;;\n\
         0;red;;Spare;;;\n1;;star;;;square;25,0\nTotal;4",
        "Count,Fill,Sign,Text,Back,Shape,Size\n3,gold,castle,Keep,Ruin\n1,,star,,,square,25\n4,,,Total",
        "Count,Colour,Sign,Words,Back,Shape,Size\n3,Gold,castle,Keep,Ruin\n1,,star,,,square,25",
        "Сколько\tЦвет\tЗнак\tТекст\tОборот\tФорма\tРазмер\n3\tgold\tзамок\tKeep\tRuin\n1\t\tзвезда\t\t\tквадрат\t25",
    ] {
        let document = from_table(table).unwrap();
        assert!(
            document.warnings().is_empty() && document.pdf().unwrap() == typed,
            "{table}"
        );
    }
}

#[test]
fn counters_under_unknown_headings_are_asked_about() {
    let typed = made(
        "grid",
        "tiles=[{count=3,text='Keep',shape='round',size=20}]",
    );
    for table in [
        "Unit,Pieces\nKeep,3",
        "Keep,3",
        "Count,Unit\n3,Keep",
        "Count in box,Text\n3,Keep",
    ] {
        let question = from_table(table).unwrap_err();
        let answer = question.remedies()[0].remedy[0].1.as_ref().unwrap();
        let sheet = sheet("grid", "tiles=[{from='a.csv',shape='round',size=20}]");
        let answered = sheet
            .set("headings", answer)
            .unwrap()
            .layout_with(|_| Ok(table.into()));
        assert!(
            answered.unwrap().pdf().unwrap() == typed.pdf().unwrap(),
            "{question}"
        );
    }
}

#[test]
fn a_spreadsheets_faults_are_told_at_their_lines() {
    let error = from_table("count,fill\n2,gold\n3,golden brown").unwrap_err();
    assert_eq!((error.code(), error.line()), ("bad-value", Some(3)));
    assert_eq!(from_table("2,gold").unwrap_err().code(), "no-tile-heading");
    assert_eq!(from_table("count\n0").unwrap_err().code(), "no-tile-rows");
    assert_eq!(
        from_table("count\n9000\n9000").unwrap_err().code(),
        "too-many-tiles"
    );
    let document = from_table("count,text,Cost\n2,A,5\n,,ask Tom").unwrap();
    let [columns, row] = document.warnings() else {
        panic!()
    };
    assert!(columns.message(Lang::En).ends_with("“Cost”"));
    assert_eq!((row.code(), row.line()), ("tile-row-skipped", Some(3)));
}
