//! Words and colours on the finished page: each is readable, or there is a warning.

use fastrand::Rng;

use super::*;
use crate::{
    Lang,
    geom::{Color, PT},
};

fn texts(page: &Page, name: &str) -> Vec<String> {
    runs(page, name)
        .iter()
        .map(|run| run.text().to_string())
        .collect()
}

/// The contrast of a run with the page's pixels under its ink, as WCAG measures it.
fn contrast(run: &Run, pixels: &image::RgbImage, page: &Page) -> f64 {
    let light = |[r, g, b]: [u8; 3]| {
        let linear = |value: u8| ((f64::from(value) / 255.0 + 0.055) / 1.055).powf(2.4);
        0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b) + 0.05
    };
    let ([r, g, b, _], scale, ink) = (
        run.color.0,
        f64::from(pixels.width()) / page.size.w,
        run.ink().grown(0.2),
    );
    let span = |from: f64, to: f64| (from * scale) as u32..=(to * scale) as u32;
    let under = span(ink.left, ink.right).flat_map(|x| {
        span(ink.top, ink.bottom).filter_map(move |y| pixels.get_pixel_checked(x, y))
    });
    under
        .map(|pixel| light(pixel.0) / light([r, g, b]))
        .map(|ratio| ratio.max(1.0 / ratio))
        .fold(0.0, f64::max)
}

#[test]
fn a_page_with_no_warning_can_be_read() {
    let mut quiet = 0;
    for seed in 0..120 {
        let mut random = Rng::with_seed(seed);
        let mut pick = |options: &[&'static str]| options[random.usize(..options.len())];
        let looks = ["1A", "2B", "3C"].map(|at| {
            let text = pick(&[
                "text='Inn'",
                "text='7'",
                "text='Old Mill of the Kings'",
                "text=\"Woods\\nLevel 2\"",
                "disc='12'",
                "text='🌲 Ёж'",
            ]);
            format!(
                "{{at='{at}',{text}{}{}}}",
                pick(&["", "", ",mark='star'", ",mark='dark'", ",symbol='castle'"]),
                pick(&["", ",fill='navy'", ",fill='#80808080'"])
            )
        });
        let more = [
            pick(&["cell=8", "cell=14", "cell=22", "cell=30"]),
            pick(&["", "labels=inside", "labels=sides"]),
            pick(&["", "fill=gray", "fill=black,white,red", "background=teal"]),
            pick(&[
                "",
                "",
                "mono=true",
                "line-width=1",
                "title=Остров;credit=Mine",
            ]),
        ];
        let keys = format!(
            "paper=a5;size=3;cells=[{}];{}",
            looks.join(","),
            more.join(";")
        );
        let document = made("grid", &keys);
        if !document.warnings().is_empty() {
            continue;
        }
        quiet += 1;
        let mut page = document.pages().remove(0);
        let pixels = image::load_from_memory(&document.preview(0, 900))
            .unwrap()
            .into_rgb8();
        page.drawing
            .groups
            .retain(|group| group.name != "background");
        assert_printable(&page, None, &keys);
        let words = runs(&page, "");
        let marks = items(&page, "symbols").map(Item::ink).collect::<Vec<_>>();
        for (index, run) in words.iter().enumerate() {
            let what = format!("{keys}: `{}`", run.text());
            assert!(run.size / PT > 5.95, "{what} is {} pt", run.size / PT);
            assert!(
                words[..index]
                    .iter()
                    .map(|other| other.ink())
                    .chain(marks.clone())
                    .all(|other| !other.meets(run.ink())),
                "{what} touches something"
            );
            assert!(contrast(run, &pixels, &page) > 4.4, "{what} is faint");
        }
    }
    assert!(quiet >= 30, "only {quiet} sheets had no warning");
}

#[test]
fn a_long_name_is_wrapped_and_a_tiny_one_is_warned_of_by_its_address() {
    let keys = |cell: u8| {
        format!(
            "columns=3;rows=2;cell={cell};cells=[{{at='1A',mark='star',text='Old Mill of the Three Drowned Kings'}}]"
        )
    };
    assert!(texts(&first("grid", &keys(25)), "field-1-text").len() > 1);
    let small = made("grid", &keys(12));
    assert!(
        small.smallest_label().unwrap() < 6.0
            && small.warnings()[0].message(Lang::En).contains("1A")
    );
}

#[test]
fn names_break_where_they_were_typed_and_share_one_size() {
    let page = first(
        "grid",
        "size=3;cell=25;cells=[{at='1A',text=\"Light woods\\nLevel 2\"},{at='2B',text='Inn'}]",
    );
    assert_eq!(
        texts(&page, "field-1-text"),
        ["Light woods", "Level 2", "Inn"]
    );
    let sizes: Vec<f64> = runs(&page, "field-1-text")
        .iter()
        .map(|run| run.size)
        .collect();
    assert_near(sizes[2], sizes[0], 0.25 * sizes[0]);
    assert_near(
        runs(
            &first(
                "grid",
                "size=3;cell=25;text-size=9pt;cells=[{at='2B',text='Inn'}]",
            ),
            "field-1-text",
        )[0]
        .size,
        9.0 * PT,
        1e-6,
    );
}

#[test]
fn a_fill_reaches_into_half_cells_and_shows_what_is_under_it() {
    let pixels = |keys: &str| {
        image::load_from_memory(
            &made("grid", &format!("{keys};dpi=30;ruler=false"))
                .png(0)
                .unwrap(),
        )
        .unwrap()
        .into_rgb8()
    };
    let whole = pixels(
        "columns=3;rows=2;half-cells=true;fill=lightblue;margin=0;paper=fit;line-style=none",
    );
    let (width, height) = whole.dimensions();
    assert!(whole.enumerate_pixels().all(|(x, y, pixel)| x < 2
        || y < 2
        || x + 3 > width
        || y + 3 > height
        || pixel[0] < 200));
    // A quarter of red over blue.
    let mixed = pixels("size=1;paper=fit;background=blue;fill=#ff000040");
    assert_eq!(
        mixed[(mixed.width() / 2, mixed.height() / 2)].0,
        [64, 0, 191]
    );
}

#[test]
fn a_king_is_as_large_as_a_man_and_a_man_takes_a_colour() {
    let piece = |look: &str| {
        first(
            "grid",
            &format!("size=3;cell=20;cells=[{{at='1A',{look}}}]"),
        )
    };
    let king = piece("mark='light-king'");
    let man = piece("mark='dark',color='red'");
    assert_near(
        ink(&king, "marks").size().w,
        ink(&man, "marks").size().w,
        0.01,
    );
    assert!(
        items(&man, "marks")
            .any(|item| matches!(item, Item::Fill(_, color) if *color == Color::hex(0xff0000)))
    );
}

#[test]
fn labels_leave_small_cells_their_page() {
    assert!(made("grid", "cell=3;labels=sides").fields()[0].cells > 5000);
}

#[test]
fn a_subtitle_does_not_crowd_the_name_line_off_a_small_sheet() {
    let shared = first("sea-battle", "per-page=4;subtitle=X");
    assert!(items(&shared, "name-line").next().is_some());
}

#[test]
fn tiles_turn_a_paper_that_was_given_by_its_sides() {
    for paper in ["450x320mm", "320x450mm", "sra3"] {
        let keys = format!("columns=17;rows=20;cell=38;tile=true;paper={paper}");
        assert_eq!(made("grid", &keys).page_count(), 4);
    }
}

#[test]
fn columns_may_start_below_zero() {
    let page = first("grid", "columns=3;rows=1;column-start=-1;labels=top");
    assert_eq!(texts(&page, "labels").join(" ").replace('−', "-"), "-1 0 1");
}

#[test]
fn full_width_letters_and_a_full_stop_are_read() {
    let document = made("grid", "paper=Ａ４;cell=25mm.");
    assert_eq!(document.fields()[0].across_flats, 25.0);
}

#[test]
fn invisible_characters_are_dropped_from_a_title() {
    let page = first("grid", "title=\u{202a}Маша ⚓\u{fe0f}");
    assert_eq!(texts(&page, "title"), ["Маша ⚓"]);
}

#[test]
fn a_name_stays_in_its_cell_at_every_size() {
    for cell in 12..60 {
        let page = first(
            "grid",
            &format!(
                "size=2;cell={cell};cells=[{{at='1A',text='The old salt harbour'}},{{at='2B',mark='star',text='Port'}}]"
            ),
        );
        assert!(
            runs(&page, "field-1-text")
                .iter()
                .all(|run| run.width() < 1.1 * f64::from(cell)),
            "{cell} mm"
        );
    }
}

#[test]
fn names_have_one_size_and_break_at_a_hyphen() {
    let lines = |keys: &str| {
        let page = first("grid", &format!("size=2;{keys}"));
        Vec::from_iter(
            runs(&page, "-text")
                .iter()
                .map(|run| (run.text(), run.size)),
        )
    };
    let pair = lines("cell=28;cells=[{at='1A',text='Ys'},{at='2B',text='Dunmore'}]");
    assert_eq!(pair[0].1, pair[1].1);
    let long = lines("cell=25;cells=[{at='1A',text='Greenwater-Crossing'}]");
    assert_eq!(
        [long[0].0.as_str(), long[1].0.as_str()],
        ["Greenwater-", "Crossing"]
    );
}
