//! A file as people really save or type it gives the same bytes as a clean one.

use crate::folder::{Folder, assert_has};

const CLEAN: &str = r#"# Мой остров
title = "Остров Йод"
lang = "ru"
paper = "a4"
cell-side = "12.5mm"
columns = 5
rows = 6
labels = "left, bottom"

[[cells]]
at = "1В, 3Ё, 1Й"
fill = "silver"
"#;

fn pdf(file: impl AsRef<[u8]>) -> Vec<u8> {
    let folder = Folder::new();
    folder.write("a.toml", file);
    folder.made("a.toml")
}

#[test]
fn however_notepad_saved_it() {
    let crlf = CLEAN.replace('\n', "\r\n");
    let utf_16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{crlf}")
            .encode_utf16()
            .flat_map(bytes)
            .collect()
    };
    let windows_1251 = crlf.chars().map(|c| match c {
        'Ё' => 0xa8,
        'А'..='я' => (u32::from(c) - u32::from('А') + 0xc0) as u8,
        _ => c as u8,
    });
    let saved: [Vec<u8>; 5] = [
        crlf.clone().into(),
        format!("\u{feff}{CLEAN}").into(),
        utf_16(u16::to_le_bytes),
        utf_16(u16::to_be_bytes),
        windows_1251.collect(),
    ];
    for (index, bytes) in saved.into_iter().enumerate() {
        assert!(pdf(bytes) == pdf(CLEAN), "way {index}");
    }
}

#[test]
fn a_western_code_page_opens_and_is_named() {
    let folder = Folder::new();
    folder.write("a.toml", b"title = 'Caf\xe9 du port'");
    let report = folder.report("a.toml");
    assert_eq!(report["title"], "Café du port");
    assert_has(&report["warnings"].to_string(), &["windows-1252", "UTF-8"]);
}

#[test]
fn a_guessed_code_page_is_named_for_a_map_and_a_catalogue_too() {
    let folder = Folder::new();
    folder.write("a.csv", b"hex,terrain,name\n0101,forest,Caf\xe9 du port\n");
    assert_has(
        &folder.report("a.csv")["warnings"].to_string(),
        &["read as windows-125"],
    );
    folder.write(
        "site.toml",
        b"title = 'Caf\xe9 du port'\n[[sheet]]\nname = 'a'\nsize = 2",
    );
    let said = folder.ok("publish site.toml -o site").stderr;
    assert_has(&String::from_utf8_lossy(&said), &["windows-1252"]);
}

#[test]
fn however_it_was_typed() {
    let clean = pdf(CLEAN);
    let ways: [(&str, &[&str]); 8] = [
        ("\"12.5mm\"", &["\"12,5 мм\"", "12.5", "\"1.25 CM\""]),
        ("\"a4\"", &["\"A4\"", "\"А4\"", "\"а 4\""]),
        ("= 5", &["= \"5\"", "= 5.0"]),
        ("cell-side", &["cell_side", "Cell-Side"]),
        ("1В", &["1в", "В1", "1 В", "1-В", "1B", "b1"]),
        ("3Ё", &["3Е\u{308}", "ё3"]),
        ("1Й", &["1И\u{306}"]),
        ("Йод", &["И\u{306}од"]),
    ];
    for (usual, others) in ways {
        for other in others {
            assert!(
                CLEAN.contains(usual) && pdf(CLEAN.replace(usual, other)) == clean,
                "{other}"
            );
        }
    }
    assert!(pdf("cell = '1\"'") == pdf("cell = 25.4"));
    for paper in ["300×200", "300х200", "30 x 20 cm"] {
        assert!(
            pdf(format!("paper = '{paper}'")) == pdf("paper = '300x200'"),
            "{paper}"
        );
    }
}

#[test]
fn however_it_was_pasted() {
    let clean = format!(
        "map = '''\no o\n o o\n'''\n{}",
        CLEAN
            .replace("columns = 5\nrows = 6\n", "")
            .replace(", 3Ё, 1Й", "")
            .replace("1В", "1А")
    );
    assert!(pdf(clean.replace(' ', "\u{a0}")) == pdf(&clean));
    assert!(pdf(format!("```toml\n\u{200b}{clean}```\n")) == pdf(&clean));
}

#[test]
fn an_empty_file_is_a_grid_and_says_so() {
    let folder = Folder::new();
    folder.write("a.toml", "# nothing yet\n");
    assert_has(
        &folder.report("a.toml")["warnings"].to_string(),
        &["sets no key"],
    );
}

#[test]
fn ye_is_never_yo() {
    let folder = Folder::new();
    folder.write("a.toml", CLEAN.replace("3Ё", "3Е"));
    assert_has(
        &folder.refused("make a.toml"),
        &["column 3 has no cell `3Е`", "3Д", "3Ё"],
    );
}
