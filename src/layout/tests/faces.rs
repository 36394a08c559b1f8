//! The faces of pieces, and where pieces and their cuts lie.

use super::*;
use crate::geom::PT;

const UNIT: &str = "unit='infantry',top='XX',text='Guards',bottom='10-12-6'";

fn tiles(keys: &str, tables: &str) -> Document {
    made("grid", &format!("{keys};tiles=[{tables}]"))
}

fn size_of(page: &Page, text: &str) -> f64 {
    let all = runs(page, "");
    all.iter().find(|run| run.text() == text).unwrap().size
}

fn fills(page: &Page) -> Vec<Rect> {
    items(page, "tile-fills").map(Item::ink).collect()
}

#[test]
fn a_half_inch_counter_can_be_read() {
    let document = tiles("", &format!("{{shape='square',size='0.5in',{UNIT}}}"));
    assert!(document.warnings().is_empty());
    let page = &document.pages()[0];
    assert!(size_of(page, "10-12-6") >= 7.0 * PT);
    assert!(size_of(page, "Guards") >= 6.0 * PT);
    assert!(ink(page, "unit").size().w > 5.0);
}

#[test]
fn nothing_on_a_face_covers_anything_or_leaves_it() {
    let shapes = [
        ("square", "0.6in"),
        ("round", "20mm"),
        ("hexagon", "20mm"),
        ("rectangle", "38x63mm"),
        ("rectangle", "40x18mm"),
    ];
    for (shape, size) in shapes {
        for (art, group) in [
            ("unit='armour',top='II'", "unit"),
            ("symbol='castle',top='A'", "marks"),
        ] {
            let words = "text='Guards',left='1',right='2',bottom='4-4'";
            let table = format!("{{shape='{shape}',size='{size}',fill='gold',{art},{words}}}");
            let page = &tiles("", &table).pages()[0];
            let Some(Item::Fill(face, _)) = items(page, "tile-fills").next() else {
                panic!("{table}")
            };
            let mut parts = Vec::from_iter(runs(page, "tile-text").into_iter().map(Run::ink));
            assert!(parts.len() >= 4, "{table}");
            assert!(
                parts
                    .iter()
                    .flat_map(|it| it.corners())
                    .all(|at| face.covers(at)),
                "{table}"
            );
            parts.push(ink(page, group));
            for (index, part) in parts.iter().enumerate() {
                assert!(
                    !part.is_empty() && !parts[..index].iter().any(|it| it.meets(*part)),
                    "{table}"
                );
            }
        }
    }
}

#[test]
fn like_words_share_a_size_unless_one_is_given() {
    let table = |text: &str, more: &str| {
        format!("{{shape='round',size=24,symbol='tree',text='{text}'{more}}}")
    };
    let all = [
        table("Bee", ""),
        table("Bumblebee", ""),
        table("Ant", ",text-size='7pt'"),
    ];
    let page = &tiles("", &all.join(",")).pages()[0];
    assert_eq!(size_of(page, "Bee"), size_of(page, "Bumblebee"));
    assert_near(size_of(page, "Ant"), 7.0 * PT, 1e-9);
}

#[test]
fn each_piece_lands_on_its_label() {
    // A common sheet of 21 labels: three across and seven down.
    let table = "{shape='rectangle',size='63.5x38.1mm',gap='2.5mm, 0',count=22,fill='gold'}";
    let pages = tiles("margin=15.15,7.25;cut-lines=none", table).pages();
    assert_eq!(
        Vec::from_iter(pages.iter().map(|it| fills(it).len())),
        [21, 1]
    );
    for (index, label) in fills(&pages[0]).into_iter().enumerate() {
        assert_near(label.left, 7.25 + 66.0 * (index % 3) as f64, 0.01);
        assert_near(label.top, 15.15 + 38.1 * (index / 3) as f64, 0.01);
    }
    assert_eq!(items(&pages[0], "cut-lines").count(), 0);
}

#[test]
fn pieces_fill_a_page_with_no_margin() {
    let keys = "paper=4x6in;margin=0;ruler=false";
    assert_eq!(
        tiles(keys, "{shape='square',size='2in',count=6}").page_count(),
        1
    );
}

#[test]
fn marks_stand_outside_the_pieces_in_line_with_each_cut() {
    let page = &tiles(
        "cut-lines=marks",
        "{shape='square',size=20,count=2,fill='gold'}",
    )
    .pages()[0];
    let all = Rect::of_all(fills(page));
    let marks = lines(page, "crop-marks");
    // Two squares have three cuts one way and two the other, each with two ends.
    assert_eq!(marks.len(), 10);
    for (from, to, _) in marks {
        assert!(!Rect::around([from, to]).grown(0.01).meets(all));
        let offset = if (from.x - to.x).abs() < 1e-6 {
            from.x - all.left
        } else {
            from.y - all.top
        };
        assert_near(offset, 20.0 * (offset / 20.0).round(), 1e-6);
    }
    assert!(lines(page, "cut-lines").is_empty());
}

#[test]
fn the_keys_for_lines_draw_the_cuts() {
    let cuts = |keys: &str| {
        lines(
            &tiles(keys, "{shape='square',size=20}").pages()[0],
            "cut-lines",
        )
    };
    assert!(cuts("line-style=none").is_empty());
    assert_near(cuts("line-width=0.7mm")[0].2, 0.7, 1e-9);
}

#[test]
fn only_pieces_with_backs_fold() {
    let tables =
        "{shape='square',size=30,fill='gold'},{shape='square',size=20,fill='red',back-fill='blue'}";
    let page = &tiles("", tables).pages()[0];
    let mut widths = Vec::from_iter(fills(page).iter().map(|it| it.size().w.round() as u32));
    widths.sort();
    assert_eq!(widths, [20, 20, 30]);
}

#[test]
fn paper_that_fits_gives_a_page_for_each_face() {
    let tables =
        "{shape='rectangle',size='38x63mm',count=5,text='A',back-text='B'},{shape='round',size=20}";
    let pages = tiles("paper=fit", tables).pages();
    assert_eq!(pages.len(), 3);
    for (page, (w, h)) in pages.iter().zip([(38.0, 63.0), (38.0, 63.0), (20.0, 20.0)]) {
        assert_near(page.size.w, w, 0.1);
        assert_near(page.size.h, h, 0.1);
    }
}

#[test]
fn sides_differ_clearly_in_black_and_white() {
    let table = |fill: &str| format!("{{shape='square',size=20,fill='{fill}',text='1'}}");
    let page = &tiles(
        "mono=true",
        &["#d9604c", "#6f98c0", "#70a060"].map(table).join(","),
    )
    .pages()[0];
    let grey = |item: &Item| match item {
        Item::Fill(_, color) => color.luma(),
        _ => panic!("a pattern would hide small words"),
    };
    let mut greys = Vec::from_iter(items(page, "tile-fills").map(grey));
    greys.sort();
    assert_eq!(greys.len(), 3);
    assert!(greys.windows(2).all(|pair| pair[1] - pair[0] >= 60));
}

#[test]
fn a_back_takes_a_label_of_its_own() {
    let table = "{shape='square',size=40,gap='5, 5',fill='gold',back-fill='red'}";
    let page = &tiles("margin=10", table).pages()[0];
    assert_eq!(
        Vec::from_iter(fills(page).iter().map(|it| it.left.round())),
        [10.0, 55.0]
    );
}

#[test]
fn shared_cuts_show_on_every_fill() {
    let page = &tiles(
        "",
        "{shape='square',size=15,fill='gray',count=3},{shape='square',size=15,fill='navy'}",
    )
    .pages()[0];
    let Some(Item::Stroke(_, pen)) = items(page, "cut-lines").next() else {
        panic!("no cuts")
    };
    assert!(
        pen.color
            .min_contrast(&[Color::WHITE, Color::grey(128), Color::hex(0x80)])
            > 1.7
    );
}
