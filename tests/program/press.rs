//! Each rule of Ridero and of KDP, as outside readers find it in the finished PDF.

use crate::folder::{Folder, assert_has, text};

const MM: f64 = 25.4 / 72.0;

fn run(folder: &Folder, script: &str) -> String {
    let output = folder.shell(script);
    assert!(
        output.status.success(),
        "{script}\n{}",
        text(&output.stderr)
    );
    text(&output.stdout)
}

fn numbers(words: &str) -> Vec<f64> {
    words
        .split_whitespace()
        .filter_map(|it| it.parse().ok())
        .collect()
}

/// One kind of box for each page of `a.pdf`, by poppler: left, bottom, right and top.
fn boxes(folder: &Folder, kind: &str) -> Vec<Vec<f64>> {
    let info = run(folder, "pdfinfo -box -f 1 -l 9999 a.pdf");
    let mut turns = info.lines().filter(|line| line.contains(" rot:"));
    assert!(turns.all(|line| line.ends_with(" 0")));
    let lines = info
        .lines()
        .filter_map(|line| line.split_once(&format!("{kind}:")));
    lines
        .map(|(_, it)| numbers(it).iter().map(|it| it * MM).collect())
        .collect()
}

/// The least room between the paper's edge and the ink, by Ghostscript: at the spine, and elsewhere.
fn margins(folder: &Folder) -> (f64, f64) {
    let found = run(
        folder,
        "gs -q -dSAFER -dBATCH -dNOPAUSE -sDEVICE=bbox -r720 a.pdf 2>&1",
    );
    let inks = found
        .lines()
        .filter_map(|line| line.strip_prefix("%%HiResBoundingBox:"));
    let mut least = (f64::MAX, f64::MAX);
    for (index, (ink, page)) in inks.zip(boxes(folder, "MediaBox")).enumerate() {
        let ink = Vec::from_iter(numbers(ink).iter().map(|it| it * MM));
        if ink[2] > 0.0 {
            let sides = [ink[0], page[2] - ink[2]];
            let others = sides[1 - index % 2].min(ink[1]).min(page[3] - ink[3]);
            least = (least.0.min(sides[index % 2]), least.1.min(others));
        }
    }
    least
}

/// Every value of an attribute in what MuPDF would draw.
fn traced(folder: &Folder, name: &str) -> Vec<String> {
    let script =
        format!("mutool trace a.pdf | grep -o ' {name}=\"[^\"]*' | cut -d'\"' -f2 | sort -u");
    run(folder, &script).lines().map(str::to_owned).collect()
}

fn least(values: Vec<String>) -> f64 {
    values
        .iter()
        .map(|it| numbers(it)[0])
        .fold(f64::MAX, f64::min)
}

/// The example book, with a see-through colour picture, a pale fill and a thin line in one more part.
fn book() -> Folder {
    let folder = Folder::with("examples/book");
    let picture = image::RgbaImage::from_fn(300, 200, |x, y| [200, x as u8, 30, y as u8].into());
    picture.save(folder.path("photo.png")).unwrap();
    folder.write(
        "more.md",
        "# Ещё\n\n![Фото](photo.png)\n\n[Сайт](https://example.org)",
    );
    let more = "[[part]]\nmarkdown = 'more.md'\n[[part]]\nsize = 3\nfill = '#f8f8f8'\n\
                path = [{ at = '1А > 3В', color = '#ff000080', width = '0.2mm' }]\n";
    let toml = text(&folder.read("book.toml")).replace("puzzles = 12", "puzzles = 3");
    folder.write(
        "book.toml",
        toml.replace("inside-margin = \"18mm\"\n", "") + more,
    );
    folder
}

fn assert_fonts_and_greys(folder: &Folder, dpi: f64) {
    run(folder, "qpdf --check a.pdf");
    assert!(
        run(folder, "pdffonts a.pdf")
            .lines()
            .skip(2)
            .all(|it| it.contains("yes yes yes"))
    );
    assert_eq!(traced(folder, "colorspace"), ["DeviceGray"]);
    let pictures = run(folder, "pdfimages -list a.pdf");
    assert!(pictures.lines().count() > 2);
    for line in pictures.lines().skip(2) {
        let columns = Vec::from_iter(line.split_whitespace());
        assert!(
            columns[5] == "gray" && columns[12].parse::<f64>().unwrap() >= dpi,
            "{line}"
        );
    }
}

#[test]
#[ignore = "needs qpdf, poppler, MuPDF and Ghostscript"]
fn a_book_meets_rideros_rules() {
    let folder = book();
    assert_eq!(text(&folder.ok("make book.toml -q -o a.pdf").stderr), "");
    let pages = boxes(&folder, "MediaBox");
    assert!(pages.len().is_multiple_of(2) && pages.iter().all(|page| *page == pages[0]));
    assert!((pages[0][2] - 148.0).abs() < 0.01 && (pages[0][3] - 210.0).abs() < 0.01);
    let (inside, others) = margins(&folder);
    assert!(
        (14.0..14.5).contains(&inside) && (14.0..14.5).contains(&others),
        "{inside} {others}"
    );
    assert_fonts_and_greys(&folder, 150.0);
    // Each number is in the outer quarter of the page's foot.
    for (page, x) in [(4, 0), (5, 315)] {
        let corner = format!("pdftotext -f {page} -l {page} -x {x} -y 540 -W 105 -H 55 a.pdf -");
        assert_has(&run(&folder, &corner), &[&page.to_string()]);
    }

    folder.write(
        "a.toml",
        "size = 2\npress = 'ridero'\npaper = 'a5'\nbackground = 'ivory'",
    );
    folder.ok("make a.toml");
    for (page, trim) in boxes(&folder, "MediaBox")
        .iter()
        .zip(boxes(&folder, "TrimBox"))
    {
        let bleeds = [trim[0], trim[1], page[2] - trim[2], page[3] - trim[3]];
        assert!(
            bleeds.iter().all(|it| (it - 5.0).abs() < 0.01),
            "{bleeds:?}"
        );
    }
    assert!(margins(&folder).0 < 0.1 && margins(&folder).1 < 0.1);
}

#[test]
#[ignore = "needs qpdf, poppler, MuPDF and Ghostscript"]
fn a_book_meets_kdps_rules() {
    let folder = book();
    let made = folder.ok("make book.toml --press kdp --paper 6x9in --margin 6.4 -q -o a.pdf");
    assert_eq!(text(&made.stderr), "");
    let pages = boxes(&folder, "MediaBox");
    assert!(pages.len() >= 24 && pages.iter().all(|page| *page == pages[0]));
    let (inside, others) = margins(&folder);
    assert!(
        (9.6..10.1).contains(&inside) && (6.4..6.9).contains(&others),
        "{inside} {others}"
    );
    assert_fonts_and_greys(&folder, 300.0);
    assert!(least(traced(&folder, "trm")) >= 7.0 && least(traced(&folder, "linewidth")) >= 0.75);
    let greys = Vec::from_iter(traced(&folder, "color").iter().map(|it| numbers(it)[0]));
    assert!(greys.iter().all(|&it| it <= 0.9 || it == 1.0), "{greys:?}");
    let objects = run(&folder, "qpdf --json=2 --json-key=qpdf a.pdf");
    for forbidden in [
        "/OCG",
        "/OCProperties",
        "/Outlines",
        "/Link",
        "/SMask",
        "/ca\"",
        "/CA\"",
        "/Transparency",
    ] {
        assert!(!objects.contains(forbidden), "{forbidden}");
    }

    folder.write(
        "a.toml",
        "size = 2\npress = 'kdp'\npaper = '6x9in'\nbleed = '0.125in'\nmargin = 7\ncopies = 2",
    );
    folder.ok("make a.toml");
    let pages = boxes(&folder, "MediaBox")
        .into_iter()
        .zip(boxes(&folder, "TrimBox"));
    for ((page, trim), [left, right]) in pages.zip([[0.0, 3.2], [3.2, 0.0]]) {
        let bleeds = [
            trim[0] - left,
            trim[1] - 3.2,
            page[2] - trim[2] - right,
            page[3] - trim[3] - 3.2,
        ];
        assert!(bleeds.iter().all(|it| it.abs() < 0.01), "{bleeds:?}");
    }
    // Nothing, not even a crop mark, stands within 9.6 mm of the cut.
    assert!(margins(&folder).1 >= 9.6 + 3.2);
}

#[test]
#[ignore = "needs poppler and Ghostscript"]
fn kdps_inside_margin_follows_the_page_count() {
    let folder = Folder::new();
    folder.write(
        "a.toml",
        "press = 'kdp'\npaper = 'a6'\nmargin = 6.4\nsize = 1\nlabels = 'none'\nportrait = true",
    );
    for (count, wanted) in [
        (150, 9.6),
        (151, 12.7),
        (300, 12.7),
        (301, 15.9),
        (501, 19.1),
        (701, 22.3),
    ] {
        folder.ok(&format!("make a.toml --copies {count} --pages 1-2"));
        let (inside, _) = margins(&folder);
        assert!(
            (wanted..wanted + 0.5).contains(&inside),
            "{count}: {inside}"
        );
    }
}

#[test]
fn a_rule_that_cannot_be_met_is_named() {
    let folder = Folder::new();
    let picture = image::RgbaImage::from_fn(300, 200, |x, _| [90, 0, 0, x as u8].into());
    picture.save(folder.path("p.png")).unwrap();
    for (flags, cause) in [
        ("--press kdp", "24 pages or more, and this book has 1"),
        (
            "--press kdp --labels left --label-size 6.5pt --copies 24",
            "7 pt or more, and there is smaller on these pages: 1–24",
        ),
        ("--press kdp --picture p.png", "300 dpi"),
        (
            "--press kdp --paper a3",
            "to 215.9 × 297 mm, and this is 297 × 420 mm",
        ),
        ("--press kdp --paper 9x12in", "and this is 228.6 × 304.8 mm"),
        ("--press kdp --paper a6", "from 101.6 × 152.4 mm"),
        ("--press kdp --copies 829", "at most 828 pages"),
        (
            "--press kdp --copies 591 --paper letter",
            "at most 590 pages",
        ),
        ("--press ridero --paper 210x148mm", "only upright pages"),
        ("--press ridero --picture p.png", "CMYK"),
        (
            "--press kdp --copies 200 --inside-margin 10",
            "`inside-margin` is made 12.7 mm",
        ),
        ("--press ridero --picture p.png", "150 dpi"),
        ("--press ridero --margin 10", "`margin` is made 14 mm"),
        ("--press ridero --bleed 3", "`bleed` is made 5 mm"),
        ("--press ridero --pages 1", "an even number of pages"),
        ("--press ridero -o книга.pdf", "Latin letters and digits"),
    ] {
        let said = text(&folder.ok(&format!("check grid --size 3 {flags}")).stderr);
        assert_has(&said, &[cause]);
    }
    assert_has(
        &folder.refused("make grid --press ridero --booklet"),
        &["single pages"],
    );
    assert_eq!(folder.report("grid --press ridero")["pages"], 2);
    for template in [
        "sea-battle --rules",
        "checkers-1 --rules --pieces",
        "address-practice",
    ] {
        let report = folder.report(&format!("{template} --press kdp --paper 6x9in"));
        let mut codes = report["warning_codes"].as_array().unwrap().iter();
        assert!(
            codes.all(|it| it == "press-too-few-pages"),
            "{template}: {}",
            report["warnings"]
        );
    }
}

#[test]
fn a_tint_is_flattened_with_what_is_under_it() {
    let folder = Folder::new();
    let picture = image::RgbImage::from_fn(60, 60, |x, _| {
        if x < 30 { [0, 0, 200] } else { [0, 200, 0] }.into()
    });
    picture.save(folder.path("p.png")).unwrap();
    let sheet = "size = 2\ncell = 10\npaper = '6x9in'\nmargin = 20\ninside-margin = 20\npicture = 'p.png'\ndpi = 100\n\
                 cells = [{ at = 'all', fill = '#ff00001f' }]\n";
    folder.write("a.toml", sheet);
    let [plain, flat] = ["", "--press kdp"].map(|flags| {
        image::load_from_memory(&folder.made(&format!("a.toml --format png {flags}")))
            .unwrap()
            .to_rgb8()
    });
    // 12% of red over each half of the picture.
    let is_near = |pixel: &image::Rgb<u8>, wanted: [u8; 3]| {
        (0..3).all(|at| pixel[at].abs_diff(wanted[at]) <= 3)
    };
    for wanted in [[31, 0, 176], [31, 176, 0]] {
        let [expected, found] =
            [&plain, &flat].map(|it| it.pixels().filter(|it| is_near(it, wanted)).count());
        assert!(
            expected > 2000 && found.abs_diff(expected) < expected / 5,
            "{expected} {found}"
        );
    }
    let pdf = text(&folder.made("a.toml --press kdp"));
    assert!(!pdf.contains("/SMask") && !pdf.contains("/ca "));
}
