//! Outside readers accept our files and draw them alike. A missing reader is a failure.

use image::{GrayImage, imageops};

use crate::{
    folder::{BOOK, Folder, assert_has, project_files, text},
    pictures::photograph,
};

/// Chromium without its window starts in half the time.
const CHROMIUM: &str = "chromium-headless-shell";
/// Chromium draws at 96 dpi times a whole factor.
const DPI: u32 = 192;
/// Pictures are compared in squares of this many pixels, as readers differ in how they smooth a
/// line.
const SQUARE: u32 = 16;
/// Pixels are first averaged in blocks of this side.
const BLOCK: u32 = 4;
/// What red, green and blue add to a grey, in 256ths, by Rec. 709.
const LUMA: [u32; 3] = [54, 183, 19];
/// The most that two squares may differ, in 255ths. A lost edge or letter makes more: see the test
/// below.
const TOLERANCE: u8 = 20;

#[track_caller]
fn run(folder: &Folder, program: &str, line: &str) -> String {
    let output = folder
        .command(program, line)
        .output()
        .unwrap_or_else(|cause| panic!("cannot run {program}: {cause}"));
    let said = text(&output.stdout) + &text(&output.stderr);
    assert!(output.status.success(), "{program} {line}\n{said}");
    said
}

/// A picture in grey, with a pixel for each `BLOCK` × `BLOCK` of the file's.
struct Reduced {
    pixels: GrayImage,
    /// Of the file.
    size: (u32, u32),
}

fn picture(folder: &Folder, name: &str) -> Reduced {
    let file = image::load_from_memory(&folder.read(name)).unwrap();
    let size = (file.width(), file.height());
    let reduce = [reduce::<1>, reduce::<2>, reduce::<3>, reduce::<4>];
    let channels = usize::from(file.color().channel_count());
    let pixels = reduce[channels - 1](file.as_bytes(), size);
    Reduced { pixels, size }
}

/// Plain loops over arrays, since `image` is not optimised in tests and takes ten times as long.
fn reduce<const CHANNELS: usize>(bytes: &[u8], (width, height): (u32, u32)) -> GrayImage {
    let (pixels, _) = bytes.as_chunks::<CHANNELS>();
    let grey = |pixel: &[u8; CHANNELS]| match pixel[..] {
        [r, g, b, ..] => LUMA[0] * r as u32 + LUMA[1] * g as u32 + LUMA[2] * b as u32,
        _ => 256 * pixel[0] as u32,
    };
    GrayImage::from_fn(width / BLOCK, height / BLOCK, |column, row| {
        let mut sum = 0;
        for y in row * BLOCK..(row + 1) * BLOCK {
            let start = (y * width + column * BLOCK) as usize;
            for pixel in &pixels[start..start + BLOCK as usize] {
                sum += grey(pixel);
            }
        }
        [(sum / (256 * BLOCK * BLOCK)) as u8].into()
    })
}

fn difference(ours: &Reduced, theirs: &Reduced) -> GrayImage {
    let columns = ours.size.0 / SQUARE;
    let rows = ours.size.1 / SQUARE;
    let side = SQUARE / BLOCK;
    let [a, b] = [ours, theirs].map(|picture| {
        let common =
            imageops::crop_imm(&picture.pixels, 0, 0, columns * side, rows * side).to_image();
        imageops::resize(&common, columns, rows, imageops::FilterType::Triangle)
    });
    GrayImage::from_fn(columns, rows, |x, y| {
        [a[(x, y)][0].abs_diff(b[(x, y)][0])].into()
    })
}

fn worst(difference: &GrayImage) -> u8 {
    *difference.as_raw().iter().max().unwrap()
}

/// Draws the first page of `sheet` with every reader, and compares each picture with our own PNG.
fn compare(folder: &Folder, sheet: &str, svg_flags: &str) {
    let page = if folder.report(sheet)["pages"] == 1 {
        "a"
    } else {
        "a-1"
    };
    for output in [
        "a.pdf".into(),
        format!("a.svg {svg_flags}"),
        format!("a.png --dpi {DPI}"),
    ] {
        folder.ok(&format!("make {sheet} -o {output}"));
    }
    let ours = picture(folder, &format!("{page}.png"));
    let (width, height) = ours.size;
    let window = format!("{},{}", width / 2 + 100, height / 2 + 200);
    let browser = "--headless --no-sandbox --disable-gpu --disable-quic --no-first-run --disable-background-networking \
                   --disable-component-update --disable-sync --hide-scrollbars --user-data-dir=profile";
    let gs = "-q -dSAFER -sDEVICE=png16m -dLastPage=1 -dDownScaleFactor=4";
    assert_has(
        &run(folder, "qpdf", "--check a.pdf"),
        &["No syntax or stream encoding errors"],
    );
    for (reader, line) in [
        (
            "pdftoppm",
            format!("-r {DPI} -png -singlefile a.pdf theirs"),
        ),
        ("mutool", format!("draw -q -r {DPI} -o theirs.png a.pdf 1")),
        ("gs", format!("{gs} -r{} -o theirs.png a.pdf", 4 * DPI)),
        (
            "rsvg-convert",
            format!("-d {DPI} -p {DPI} -b white -o theirs.png {page}.svg"),
        ),
        (
            CHROMIUM,
            format!(
                "{browser} --force-device-scale-factor=2 --window-size={window} --screenshot=theirs.png {page}.svg"
            ),
        ),
    ] {
        // librsvg takes no font from an SVG itself.
        if reader == "rsvg-convert" && !svg_flags.is_empty() {
            continue;
        }
        let said = run(folder, reader, &line).replace("warning: ICC support is not available", "");
        assert!(
            reader == CHROMIUM || said.trim().is_empty(),
            "{reader} on {sheet}: {said}"
        );
        let theirs = picture(folder, "theirs.png");
        std::fs::remove_file(folder.path("theirs.png")).unwrap();
        let is_same_size =
            theirs.size.0.abs_diff(width) <= 1 && theirs.size.1.abs_diff(height) <= 1;
        assert!(
            is_same_size || reader == CHROMIUM,
            "{reader} on {sheet}: {:?}",
            theirs.size
        );
        let difference = difference(&ours, &theirs);
        println!("{reader} on {sheet}: {}", worst(&difference));
        if worst(&difference) > TOLERANCE {
            let kept = std::path::Path::new(env!("CARGO_TARGET_TMPDIR"));
            for (name, picture) in [
                ("expected", &ours.pixels),
                ("actual", &theirs.pixels),
                ("difference", &difference),
            ] {
                picture.save(kept.join(format!("{name}.png"))).unwrap();
            }
            panic!(
                "{reader} draws {sheet} differently: see the pictures in {}",
                kept.display()
            );
        }
    }
}

#[test]
#[ignore = "needs qpdf, poppler, MuPDF, Ghostscript, librsvg and Chromium"]
fn the_books_sheets_and_every_example_are_drawn_alike() {
    let folder = Folder::with("examples");
    let examples = project_files("examples", "toml");
    for sheet in examples
        .iter()
        .map(|path| path.file_name().unwrap().to_str().unwrap())
        .chain(BOOK)
    {
        compare(&folder, sheet, "");
    }
}

#[test]
#[ignore = "needs qpdf, poppler, MuPDF, Ghostscript, librsvg and Chromium"]
fn tiles_dashes_pictures_and_editable_text_are_drawn_alike() {
    let folder = Folder::new();
    folder.write("photo.jpg", photograph());
    folder.ok("make checkers-1 --dpi 40 -o logo.png");
    compare(&folder, "checkers-1 --cell 45mm --tile", "");
    compare(
        &folder,
        "sea-battle --per-page 2 --seed 3 --line-style dashed",
        "--svg-text",
    );
    compare(
        &folder,
        "grid --size 5 --picture photo.jpg --picture-opacity 0.3 --logo logo.png --line-style corners",
        "",
    );
}

#[test]
fn the_comparison_sees_a_changed_label_and_a_lost_cell() {
    let folder = Folder::new();
    let drawn = |flags: &str| {
        folder.ok(&format!(
            "make grid --size 4 --cell 15 --paper a6 --labels left --dpi {DPI} -o a.png {flags}"
        ));
        picture(&folder, "a.png")
    };
    let usual = drawn("");
    assert!(worst(&difference(&usual, &drawn("--letters ABCDEFGI"))) > TOLERANCE);
    assert!(worst(&difference(&usual, &drawn("--holes 2D"))) > TOLERANCE);
}

#[test]
#[ignore = "needs qpdf and poppler"]
fn the_committed_pdfs_are_sound_and_searchable() {
    let folder = Folder::with("output");
    for path in project_files("output", "pdf") {
        let name = path.file_name().unwrap().to_str().unwrap();
        assert_has(
            &run(&folder, "qpdf", &format!("--check {name}")),
            &["No syntax or stream encoding errors"],
        );
        assert_has(
            &run(&folder, "pdftotext", &format!("{name} -")),
            &["«Настольные игры»"],
        );
        let fonts = run(&folder, "pdffonts", name);
        assert!(
            fonts.lines().count() == 4
                && fonts
                    .lines()
                    .skip(2)
                    .all(|line| line.contains("yes yes yes")),
            "{fonts}"
        );
    }
}

#[test]
#[ignore = "needs qpdf, poppler, MuPDF, Ghostscript, Chromium and DejaVu Sans"]
fn words_of_both_directions_come_out_as_typed() {
    let folder = Folder::new();
    let sheet = "grid --size 2 --font /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
    folder.ok(&format!(
        "make {sheet} --title (שלום) --note f(a)«b» -o a.pdf"
    ));
    // MuPDF gives the characters from left to right, as they stand.
    assert_has(
        &run(&folder, "mutool", "draw -q -F txt a.pdf"),
        &["(םולש)", "f(a)«b»"],
    );
    compare(
        &folder,
        &format!("{sheet} --title 'שלום WWWW ....' --note 'WWWW שלום ....'"),
        "--svg-text",
    );
}
