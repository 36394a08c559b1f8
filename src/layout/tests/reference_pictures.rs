//! Varied sheets, the tiny and the huge among them, stay as they were when last looked at. The
//! other tests say what must be true; this one notices any change of look.
//!
//! A sheet that differs leaves its expected, actual and difference pictures in
//! `target/reference-pictures`. Look at them, and if the change is good, accept it with
//! `UPDATE_SNAPSHOTS=1 cargo test --lib reference_pictures`.

use std::{fs, path::Path};

use image::{GrayImage, Luma, imageops};

use super::{in_grey, sheet};
use crate::Document;

/// Each line of its `sheets.txt` is a template and its keys. The picture has the line's number.
const FOLDER: &str = "tests/fixtures/pictures";
/// The longer side of a page, in pixels.
const SIDE: u32 = 420;
/// Sixteen greys keep the files small. One step either way is no difference.
const STEP: u8 = 17;

/// The first pages, side by side.
fn picture(document: &Document) -> GrayImage {
    let pages = document.page_count().min(6);
    let mut all = GrayImage::from_pixel(pages as u32 * (SIDE + 4), SIDE + 1, Luma([8 * STEP]));
    for page in 0..pages {
        let one = in_grey(document, page, SIDE);
        imageops::replace(&mut all, &one, page as i64 * i64::from(SIDE + 4), 0);
    }
    all.iter_mut()
        .for_each(|grey| *grey = grey.saturating_add(STEP / 2) / STEP * STEP);
    all
}

fn save(picture: &GrayImage, path: &Path) {
    let mut encoder = png::Encoder::new(
        fs::File::create(path).unwrap(),
        picture.width(),
        picture.height(),
    );
    encoder.set_compression(png::Compression::High);
    encoder.set_filter(png::Filter::NoFilter);
    encoder
        .write_header()
        .unwrap()
        .write_image_data(picture)
        .unwrap();
}

#[test]
fn every_sheet_looks_as_it_did() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let folder = root.join(FOLDER);
    let out = root.join("target/reference-pictures");
    let mut changed = Vec::new();
    let underlay = sheet(
        "grid",
        "paper=60x40;margin=0;size=2;fill=tan,teal,gold;ruler=false;dpi=50",
    )
    .layout()
    .unwrap();
    for (number, asked) in (1..).zip(
        fs::read_to_string(folder.join("sheets.txt"))
            .unwrap()
            .lines(),
    ) {
        let (template, keys) = asked.split_once(' ').unwrap_or((asked, ""));
        let made = sheet(template, keys).layout_with(|_| Ok(underlay.png(0).unwrap()));
        let actual = picture(&made.unwrap_or_else(|error| panic!("{asked}: {error}")));
        let path = folder.join(format!("{number:02}.png"));
        let expected =
            image::open(&path).map_or_else(|_| GrayImage::new(1, 1), |it| it.into_luma8());
        let differs = |x, y| {
            expected
                .get_pixel_checked(x, y)
                .is_none_or(|old| old[0].abs_diff(actual[(x, y)][0]) > STEP)
        };
        let difference = GrayImage::from_fn(actual.width(), actual.height(), |x, y| {
            Luma([if differs(x, y) { 0 } else { 255 }])
        });
        if expected.dimensions() == actual.dimensions() && !difference.contains(&0) {
            continue;
        }
        if std::env::var_os("UPDATE_SNAPSHOTS").is_some() {
            save(&actual, &path);
            continue;
        }
        fs::create_dir_all(&out).unwrap();
        for (name, picture) in [
            ("expected", &expected),
            ("actual", &actual),
            ("difference", &difference),
        ] {
            save(picture, &out.join(format!("{number:02}-{name}.png")));
        }
        changed.push(number);
    }
    assert!(
        changed.is_empty(),
        "lines {changed:?} of {FOLDER}/sheets.txt have changed: look in target/reference-pictures"
    );
}
