//! A user's own pictures and fonts.

use image::{ImageEncoder, Rgb, RgbImage, codecs::jpeg::JpegEncoder};

use crate::folder::{Folder, assert_has, project, text};

/// A photograph stored with red on the left and blue on the right, whose EXIF turns it a quarter
/// clockwise.
pub fn photograph() -> Vec<u8> {
    let pixels = RgbImage::from_fn(64, 32, |x, _| {
        if x < 32 {
            Rgb([255, 0, 0])
        } else {
            Rgb([0, 0, 255])
        }
    });
    let mut bytes = Vec::new();
    let mut encoder = JpegEncoder::new(&mut bytes);
    encoder
        .set_exif_metadata(
            b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0".to_vec(),
        )
        .unwrap();
    pixels.write_with_encoder(encoder).unwrap();
    bytes
}

#[test]
fn a_picture_is_found_beside_its_sheet_and_turned_as_its_exif_says() {
    let folder = Folder::new();
    folder.write("maps/photo.jpg", photograph());
    folder.write(
        "maps/a.toml",
        "picture = 'photo.jpg'\ncolumns = 1\nrows = 1\nportrait = true\ndpi = 25",
    );
    let page = image::load_from_memory(&folder.made("maps/a.toml --format png"))
        .unwrap()
        .to_rgb8();
    let [above, below] =
        [2, 3].map(|fifths| page[(page.width() / 2, page.height() * fifths / 5)].0);
    assert!(
        above[0] > 200 && above[2] < 50 && below[2] > 200 && below[0] < 50,
        "{above:?} {below:?}"
    );
    assert_has(
        &text(&folder.made("maps/a.toml")),
        &["/DCTDecode", "/Width 32", "/Height 64"],
    );
}

#[test]
fn a_grey_picture_has_one_channel() {
    let folder = Folder::new();
    folder.write("photo.jpg", photograph());
    folder.ok("make checkers-1 --dpi 10 -o drawing.png");
    for file in ["photo.jpg", "drawing.png"] {
        let pdf = folder.made(&format!("grid --size 2 --mono --picture {file}"));
        assert!(text(&pdf).contains("/DeviceGray") && !text(&pdf).contains("/DeviceRGB"));
        if let Some(start) = pdf.windows(3).position(|bytes| bytes == b"\xff\xd8\xff") {
            let stored = image::load_from_memory(&pdf[start..]).unwrap();
            assert_eq!(stored.color(), image::ColorType::L8);
        } else {
            assert_eq!(file, "drawing.png");
        }
    }
}

#[test]
fn a_bad_picture_or_font_is_named_and_never_overwritten() {
    let folder = Folder::new();
    folder.write("words.png", "not a picture");
    folder.ok("make grid --dpi 10 -o logo.png");
    assert_has(&folder.refused("make grid --logo gone.png"), &["gone.png"]);
    assert_has(
        &folder.refused("make grid --logo words.png"),
        &["words.png", "PNG, JPEG or SVG"],
    );
    assert_has(
        &folder.refused("make grid --font words.png"),
        &["words.png", "font"],
    );
    assert_has(
        &folder.refused("make grid --logo logo.png -o logo.png"),
        &["also the output"],
    );
}

#[test]
fn a_users_font_is_the_one_embedded() {
    let folder = Folder::new();
    folder.write(
        "Mine.ttf",
        std::fs::read(project("assets/fonts/PTSans-Bold.ttf")).unwrap(),
    );
    let pdf = text(&folder.made("sea-battle --font Mine.ttf"));
    assert!(pdf.contains("+PTSans-Bold") && !pdf.contains("+PTSans-Regular"));
}

#[test]
fn a_font_that_forbids_embedding_draws_a_warning() {
    let folder = Folder::new();
    let mut font = std::fs::read(project("assets/fonts/PTSans-Bold.ttf")).unwrap();
    // A table's offset is 8 bytes into its record, and `fsType` is 8 bytes into `OS/2`.
    let record = font.windows(4).position(|tag| tag == b"OS/2").unwrap();
    let table = u32::from_be_bytes(font[record + 8..][..4].try_into().unwrap()) as usize;
    for (bits, is_forbidden) in [
        (0_u16, false),
        (4, false),
        (8, false),
        (2, true),
        (0x100, true),
        (0x200, true),
    ] {
        font[table + 8..][..2].copy_from_slice(&bits.to_be_bytes());
        folder.write("Mine.ttf", &font);
        let codes = folder.report("grid --title A --font Mine.ttf")["warning_codes"].to_string();
        assert_eq!(
            codes.contains("font-forbids-embedding"),
            is_forbidden,
            "{bits:x}"
        );
    }
}
