//! Pictures and fonts that cannot be used.

use super::*;
use crate::Lang;

/// A grey PNG. With `is_whole` false it has a header and no pixels.
fn png(width: u32, height: u32, is_whole: bool) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut writer = png::Encoder::new(&mut bytes, width, height)
        .write_header()
        .unwrap();
    match is_whole {
        true => writer
            .write_image_data(&vec![128; (width * height) as usize])
            .unwrap(),
        false => writer.write_chunk(png::chunk::IDAT, &[0; 16]).unwrap(),
    }
    drop(writer);
    bytes
}

#[test]
fn pictures_share_one_limit_on_pixels() {
    // The first has 20,000 pixels, so the second may have 49,980,000.
    for (rows, cause) in [
        (4999, "past the limit of 50 million"),
        (4998, "not a readable PNG"),
    ] {
        let load = |path: &std::path::Path| {
            Ok(if path.ends_with("a") {
                png(200, 100, true)
            } else {
                png(10_000, rows, false)
            })
        };
        let error = sheet("grid", "logo=a;picture=b")
            .layout_with(load)
            .unwrap_err();
        assert!(
            error.key() == Some("picture") && error.message(Lang::En).contains(cause),
            "{error}"
        );
    }
}

#[test]
fn a_file_is_read_up_to_its_limit() {
    for (bytes, cause) in [(50 << 20, "not a font"), ((50 << 20) + 1, "limit of 50 MB")] {
        let error = sheet("grid", "font=a")
            .layout_with(|_| Ok(vec![0; bytes]))
            .unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_wide_logo_leaves_the_title_its_room() {
    for (keys, width) in [
        ("portrait=true;margin=5", 0.2 * 199.8),
        ("paper=50x100;margin=5", 0.9 * 39.8),
    ] {
        let document = sheet("grid", &format!("logo=a;title=Island;{keys}"))
            .layout_with(|_| Ok(png(400, 10, true)));
        let page = &document.unwrap().pages()[0];
        assert_near(ink(page, "logo").size().w, width, 1e-6);
        assert_clear(page, keys);
    }
}

#[test]
fn a_character_that_the_font_lacks_is_named_where_it_was_typed() {
    // On a map it is only a sign, and needs no glyph.
    let map = "map=島;cells=[{char='島',mark='star'}]";
    assert_eq!(made("grid", map).fields()[0].cells, 1);
    let error = sheet("grid", &format!("{map};title=Остров 島"))
        .layout()
        .unwrap_err();
    assert!(
        error.key() == Some("title") && error.message(Lang::En).contains("`島` (U+5CF6)"),
        "{error}"
    );
}

#[test]
fn a_pdfs_cross_reference_table_has_one_subsection() {
    let pdf = made("sea-battle", "rules=true").pdf().unwrap();
    let pdf = String::from_utf8_lossy(&pdf);
    let (_, table) = pdf.rsplit_once("\nxref\n").unwrap();
    let lines = table
        .lines()
        .take_while(|line| !line.starts_with("trailer"));
    assert_eq!(
        lines
            .filter(|line| line.split_whitespace().count() == 2)
            .count(),
        1
    );
}

#[test]
fn an_svgs_cuts_and_folds_are_plain_paths_that_end_on_the_page() {
    let mut checked = 0;
    for (template, keys) in [
        ("grid", "size=9;cell=45;tile=true;gap=2"),
        ("grid", "size=9;cell=45;tile=true;line-style=dashed"),
        ("checkers-1", "cell=45;tile=true;pieces=true"),
        ("checkers-1", "pieces=true;rules=true;booklet=true;bleed=3"),
        ("grid", "cell=20;tiles=[{count=60,back-text='B'}]"),
        ("sea-battle", "per-page=4"),
    ] {
        let document = made(template, keys);
        for (number, page) in document.pages.iter().enumerate() {
            let svg = String::from_utf8(document.svg(number).unwrap()).unwrap();
            let svg = roxmltree::Document::parse(&svg).unwrap();
            let is_followed = |node: &roxmltree::Node| {
                matches!(
                    node.attribute("id"),
                    Some("layer-cut" | "layer-fold" | "layer-grid")
                )
            };
            let layers = svg.descendants().filter(is_followed);
            for node in layers
                .flat_map(|layer| layer.descendants())
                .filter(|node| node.is_element())
            {
                assert!(
                    ["g", "path"].contains(&node.tag_name().name()),
                    "{keys}: {node:?}"
                );
                assert!(!node.has_attribute("clip-path"), "{keys}: {node:?}");
                if node
                    .ancestors()
                    .any(|above| above.has_attribute("transform"))
                {
                    assert!(
                        node.ancestors()
                            .any(|above| above.attribute("id") == Some("layer-grid"))
                    );
                    continue;
                }
                let numbers = node
                    .attribute("d")
                    .unwrap_or_default()
                    .split(['M', 'L', 'C', 'Z', ' ']);
                let sides = [page.size.w, page.size.h].into_iter().cycle();
                for (value, side) in numbers.filter_map(|it| it.parse::<f64>().ok()).zip(sides) {
                    assert!((0.0..=side + 0.001).contains(&value), "{keys}: {value}");
                    checked += 1;
                }
            }
        }
    }
    assert!(checked > 1000);
}

#[test]
fn tiles_share_their_picture_and_the_halos_of_their_letters() {
    let forms = |count: usize| {
        let tiles = vec!["{picture='a.png',text='Wood'}"; count].join(",");
        let sheet = sheet("grid", &format!("cell=20;tiles=[{tiles}]"));
        let pdf = sheet
            .layout_with(|_| Ok(png(4, 4, true)))
            .unwrap()
            .pdf()
            .unwrap();
        pdf.windows(5).filter(|word| word == b"/Form").count()
    };
    assert_eq!(forms(20), forms(40));
}
