//! Varied sheets, the tiny and the huge among them, stay as they were when last looked at. The
//! other tests say what must be true; this one notices any change of look.
//!
//! A sheet that differs leaves its expected, actual and difference pictures in
//! `target/reference-pictures`. Look at them, and if the change is good, accept it with
//! `UPDATE_SNAPSHOTS=1 cargo test --lib reference_pictures`.

use std::{fs, path::Path};

use image::{Rgb, RgbImage, imageops};

use super::sheet;
use crate::Document;

const FOLDER: &str = "tests/fixtures/pictures";
/// The longer side of a page, in pixels.
const SIDE: u32 = 420;
/// Sixteen levels of each colour keep the files small. One step either way is no difference.
const STEP: u8 = 17;

/// The first pages, side by side.
fn picture(document: &Document) -> RgbImage {
    let pages = document.page_count().min(6);
    let mut all = RgbImage::from_pixel(pages as u32 * (SIDE + 4), SIDE + 1, Rgb([8 * STEP; 3]));
    for page in 0..pages {
        let one = image::load_from_memory(&document.preview(page, SIDE)).unwrap();
        imageops::replace(
            &mut all,
            &one.into_rgb8(),
            page as i64 * i64::from(SIDE + 4),
            0,
        );
    }
    all.iter_mut()
        .for_each(|level| *level = level.saturating_add(STEP / 2) / STEP * STEP);
    all
}

fn save(picture: &RgbImage, path: &Path) {
    let file = fs::File::create(path).unwrap();
    let mut encoder = png::Encoder::new(file, picture.width(), picture.height());
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::High);
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header().unwrap();
    writer.write_image_data(picture).unwrap();
}

/// `asked` is a template and its keys.
fn assert_looks_as_it_did(name: &str, asked: &str) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let underlay = "paper=60x40;margin=0;size=2;fill=tan,teal,gold;ruler=false;dpi=50";
    let load = |_: &Path| Ok(sheet("grid", underlay).layout().unwrap().png(0).unwrap());
    let (template, keys) = asked.split_once(' ').unwrap();
    let actual = picture(&sheet(template, keys).layout_with(load).unwrap());
    let path = root.join(FOLDER).join(format!("{name}.png"));
    let expected = image::open(&path).map_or_else(|_| RgbImage::new(1, 1), |it| it.into_rgb8());
    let difference = RgbImage::from_fn(actual.width(), actual.height(), |x, y| {
        let is_near = |old: &Rgb<u8>| (0..3).all(|at| old[at].abs_diff(actual[(x, y)][at]) <= STEP);
        let is_same = expected.get_pixel_checked(x, y).is_some_and(is_near);
        Rgb([if is_same { 255 } else { 0 }; 3])
    });
    if expected.dimensions() == actual.dimensions() && !difference.contains(&0) {
        return;
    }
    if std::env::var_os("UPDATE_SNAPSHOTS").is_some() {
        return save(&actual, &path);
    }
    let out = root.join("target/reference-pictures");
    fs::create_dir_all(&out).unwrap();
    for (kind, picture) in [
        ("expected", expected),
        ("actual", actual),
        ("difference", difference),
    ] {
        save(&picture, &out.join(format!("{name}-{kind}.png")));
    }
    panic!("the look of `{asked}` has changed: see target/reference-pictures/{name}-*.png");
}

/// A test for each sheet. Its picture in [`FOLDER`] has the test's name.
macro_rules! pictures {
    ($($name:ident: $asked:literal;)+) => {$(
        #[test]
        fn $name() {
            assert_looks_as_it_did(stringify!($name), $asked);
        }
    )+};
}

pictures! {
    sea_battle_seeded: "sea-battle rules=true;seed=7";
    sea_battle_a6: "sea-battle paper=a6;lang=en;rules=true";
    sea_battle_a1_with_qr: "sea-battle paper=a1;rules=true;qr=https://example.org/games/for/two/sea/";
    sea_battle_eight_to_a_page: "sea-battle per-page=8;seed=1";
    sea_battle_with_logo: "sea-battle portrait=true;logo=a.png;note=Loser washes up.";
    sea_battle_30_by_30: "sea-battle columns=30;rows=30";
    sea_battle_3_by_3: "sea-battle columns=3;rows=3;fleet=2,1";
    sea_battle_hexagon: "sea-battle shape=hexagon;size=10;fleet=14,6,5,4,3,2,1,1,1,1,1,1,1;ship-names=a boat with a name that is much too long";
    sea_battle_pointy: "sea-battle orientation=pointy;arrange=column;paper=a5";
    sea_battle_narrow_paper: "sea-battle paper=90x200;margin=4;size=5;fleet=2,1;arrange=auto;logo=a.png";
    sea_battle_tiled: "sea-battle cell=24;tile=true;overlap=6;seed=2;size=7;fleet=3,2";
    checkers_kit: "checkers-1 rules=true;pieces=true";
    checkers_kit_mono: "checkers-2 rules=true;pieces=true;mono=true;lang=en;paper=letter";
    checkers_tiled: "checkers-1 cell=45;tile=true;pieces=true";
    checkers_six_to_a_page: "checkers-2 per-page=6";
    checkers_labels_inside: "checkers-1 labels=inside;paper=a5;line-width=0.4;outline-width=1.5";
    checkers_wide_paper: "checkers-2 paper=400x130;logo=a.png;qr=https://example.org/ch2/;note=Light moves first.";
    checkers_tiled_on_a6: "checkers-1 cell=16;paper=a6;tile=true;lang=en;size=6";
    one_cell: "grid columns=1;rows=1;labels=sides";
    triangle_with_sides: "grid shape=triangle;size=8;labels=sides;sides=red,none,blue";
    slanted_hexagon_mono: "grid shape=hexagon;size=5;orientation=pointy;labels=sides,inside;numbering=slanted;sides=red,green,blue;mono=true";
    chess_numbering_mono: "grid shape=hexagon;size=6;numbering=chess;labels=sides;fill=peru,burlywood,cornsilk;mono=true";
    rhombus_with_hole: "grid shape=rhombus;size=11;orientation=pointy;numbering=slanted;labels=sides;sides=red,blue;holes=F6";
    slanted_triangle: "grid shape=triangle;size=4;numbering=slanted;labels=sides;orientation=pointy;cell=12;paper=a6";
    grid_70_by_70: "grid size=70;labels=sides";
    long_strip: "grid columns=40;rows=6;orientation=pointy;labels=sides;cell=3.5;paper=a5";
    corners_only: "grid cell=25;paper=letter;line-style=corners";
    centres_only: "grid cell=40;line-style=centres";
    dashed_half_cells: "grid cell=15;line-style=dashed;half-cells=true;paper=a5";
    picture_under_grid: "grid columns=6;rows=4;picture=a.png;picture-opacity=0.4;numbering=wargame;cells=[{at='0202',fill='white'}]";
    wargame_numbering: "grid size=12;cell=8;numbering=wargame;paper=a5";
    wide_paper_with_address_key: "grid paper=600x100;cell=10;labels=sides;key=auto";
    tiny_paper: "grid paper=54x40;margin=1;size=2;credit=Made for a very small pocket";
    five_metres: "grid paper=5000x5000;size=3;title=Five metres;labels=left,bottom";
    long_title: "grid size=4;paper=a6;title=A title that is far too long to stay on one line of a page as small as this one is;subtitle=Two";
    five_fields: "grid size=3;field=[{caption='One'},{caption='Two',scale=0.6},{scale=0.8,labels='left'},{shape='triangle'},{caption='Five'}]";
    marks: "grid size=3;paper=a5;cells=[{at='1A',mark='dot'},{at='1C',mark='ring'},{at='1E',mark='cross'},{at='2B',mark='square'},{at='2D',mark='triangle',text='Peak'},{at='2F',mark='star',fill='navy'},{at='3A',text='The old salt harbour'},{at='3C',text='7'},{at='3E',mark='dark-king'}]";
    coloured_marks_mono: "grid size=2;labels=inside;paper=a6;mono=true;cells=[{at='1A',mark='dot',color='red'},{at='1C',mark='dot',color='yellow'},{at='2B',text='Port',color='gold'},{at='2D',mark='crown',fill='lightyellow'}]";
    section_with_diagram: "grid size=2;paper=a6;rules=true;section=[{heading='Moves',text='Step or jump.',diagram=[{size=3,caption='A step',arrows='1A > 2B > 2F'},{size=3,labels='inside',cells=[{at='2D',mark='light'}],moves='2D'},{size=2,caption='Round',around='1A'}]},{text='The last to move wins.'}]";
    hexagon_tiled: "grid shape=hexagon;size=7;cell=30;tile=true;overlap=25;note=Tape the pages from behind.";
    sea_battle_small_with_rules: "sea-battle paper=70x150;margin=3;size=4;fleet=2,1;rules=true;lang=en;arrange=column";
    sea_battle_tiled_with_qr: "sea-battle cell=13;size=5;fleet=2,1;paper=a6;portrait=true;tile=true;qr=https://example.org/sea/;note=Tape it.";
    sea_battle_three_fields: "sea-battle columns=16;rows=4;fleet=2,1;qr=https://example.org/sea/;field=[{},{},{scale=0.7}];arrange=auto";
    sea_battle_50_by_50: "sea-battle columns=50;rows=50;paper=a5";
    sea_battle_tall: "sea-battle columns=3;rows=12;fleet=3;paper=a6;note=A note that needs room.";
    tiny_tiles: "grid size=3;cell=22;paper=64x90;margin=2;tile=true;overlap=4;title=Tiny tiles";
    tall_board_tiled: "grid columns=3;rows=9;cell=28;paper=a5;tile=true;title=Tower;labels=left;key=auto;note=The key stands beside it.";
    padded_addresses: "grid size=3;labels=inside;padding=4;cell=14;paper=a6";
    labels_larger_than_cells: "grid size=3;labels=inside;cell=4;paper=a6;label-size=9pt";
    sections_with_diagrams: "grid size=2;rules=true;section=[{heading='One',text='A step.',diagram=[{size=2}]},{heading='Two',diagram=[{size=2},{size=3},{size=4}]}]";
    hex_with_rules: "hex rules=true;size=7";
    sea_battle_puzzles_booklet: "sea-battle-puzzles puzzles=2;columns=5;rows=5;level=easy;lang=en;booklet=true";
    checkers_puzzles_mono: "checkers-puzzles puzzles=2;level=easy;mono=true";
    address_practice: "address-practice puzzles=4";
    map_with_legend: "grid size=4;paper=a5;legend=true;labels=inside;cells=[{at='1A..2D',symbol='forest',fill='lightgreen',name='Wood'},{at='3C',disc='8'},{at='4D',symbol='castle',text='Old Keep'}];path=[{at='1G > 3E > 4H',smooth=true,color='steelblue',name='River'}];edge=[{at='3A | 3C',name='Wall'}];region=[{at='3A..4D',name='Duchy'}]";
    tiles_with_bleed: "grid size=3;paper=a6;gap=3;bleed=3;fill=gold;tiles=[{count=3,symbol='hills',back-text='B'}]";
    large_cells_and_emoji: "grid size=7;paper=fit;large-cells=3;fill=gray;labels=inside;cell=14;title=Маша ⚓ 🎉";
}
