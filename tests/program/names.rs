//! Names on a crowded map, read back from the finished PDF.

use crate::{
    drawn::Drawn,
    folder::{Folder, project, text},
};

const PT: f64 = 25.4 / 72.0;

/// A name's bounds as `[left, top, right, bottom]`, from the font's own outlines.
fn bounds(font: &ttf_parser::Face<'_>, name: &str, (x, y): (f64, f64), em: f64) -> [f64; 4] {
    // Kerning makes a line a little shorter than its letters' advances.
    const KERNED: f64 = 0.95;
    let unit = em / f64::from(font.units_per_em());
    let glyphs = Vec::from_iter(name.chars().map(|it| font.glyph_index(it).unwrap()));
    let width: f64 = glyphs
        .iter()
        .map(|&it| f64::from(font.glyph_hor_advance(it).unwrap()))
        .sum();
    let boxes = Vec::from_iter(glyphs.iter().filter_map(|&it| font.glyph_bounding_box(it)));
    let top = boxes.iter().map(|it| it.y_max).max().unwrap();
    let bottom = boxes.iter().map(|it| it.y_min).min().unwrap();
    [
        x,
        y - f64::from(top) * unit,
        x + KERNED * width * unit,
        y - f64::from(bottom) * unit,
    ]
}

#[test]
fn no_name_touches_another_on_a_crowded_map() {
    let font = std::fs::read(project("assets/fonts/PTSans-Bold.ttf")).unwrap();
    let font = ttf_parser::Face::parse(&font, 0).unwrap();
    let words = [
        "Blackwood",
        "Old",
        "Mill",
        "Ravenhollow",
        "Ys",
        "Tower",
        "Grey",
        "Bridge",
        "Квакино",
    ];
    let mut random = fastrand::Rng::with_seed(34);
    for paper in ["a2", "a3", "a3"] {
        let mut key = "Hex,Terrain,Name,Feature,Description\n".to_owned();
        let mut typed = Vec::new();
        for (x, y) in (1..=30).flat_map(|x| (1..=24).map(move |y| (x, y))) {
            let count = if random.u8(..4) == 0 {
                random.usize(1..=3)
            } else {
                0
            };
            let name = Vec::from_iter((0..count).map(|_| random.choice(words).unwrap()));
            let place = random
                .choice(["town", "ruin", ""])
                .filter(|_| count > 0)
                .unwrap_or_default();
            let description = if count == 2 { "Described." } else { "" };
            key += &format!(
                "{x:02}{y:02},forest,{},{place},{description}\n",
                name.join(" ")
            );
            typed.extend(name);
        }
        let folder = Folder::new();
        folder.write("key.csv", key);
        let output = folder.ok(&format!(
            "make key.csv --paper {paper} --lang en --legend=false --ruler=false -o -"
        ));
        assert!(
            !text(&output.stderr).contains("touch"),
            "{}",
            text(&output.stderr)
        );
        let mut lines = Drawn::pdf_words(&output.stdout).remove(0).words;
        lines.retain(|it| it.text.starts_with(char::is_alphabetic));
        let mut printed = Vec::from_iter(lines.iter().flat_map(|it| it.text.split(' ')));
        printed.sort();
        typed.sort();
        assert_eq!(printed, typed);
        let all = Vec::from_iter(
            lines
                .iter()
                .map(|it| bounds(&font, &it.text, it.at, it.size)),
        );
        for (index, (a, line)) in all.iter().zip(&lines).enumerate() {
            assert!(line.size >= 6.0 * PT - 0.01, "{}", line.text);
            let meets = |b: &[f64; 4]| a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
            assert!(
                !all[..index].iter().any(meets),
                "{} at {:?}",
                line.text,
                line.at
            );
        }
    }
}
