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
    let saved: [Vec<u8>; 4] = [
        crlf.clone().into(),
        format!("\u{feff}{CLEAN}").into(),
        utf_16(u16::to_le_bytes),
        utf_16(u16::to_be_bytes),
    ];
    for (index, bytes) in saved.into_iter().enumerate() {
        assert!(pdf(bytes) == pdf(CLEAN), "way {index}");
    }
}

#[test]
fn a_file_that_is_not_in_unicode_is_refused_at_its_line() {
    let folder = Folder::new();
    folder.write("book.toml", "[[part]]\nmarkdown = 'a.md'");
    for (name, command, before) in [
        ("a.toml", "make a.toml", "size = 2\ntitle = '"),
        ("c.toml", "publish c.toml -o site", "format = 1\ntitle = '"),
        ("a.md", "make book.toml", "# Rules\nThe '"),
        ("a.txt", "make a.txt", "0101 lake\n0102 town '"),
    ] {
        // Forêt, 5×5, Лес, and UTF-8 with one stray byte.
        for word in [
            &b"For\xeat"[..],
            b"5\xd75",
            b"\xcb\xe5\xf1",
            b"\xd0\x9b\xff",
        ] {
            folder.write(name, [before.as_bytes(), word, b"'"].concat());
            let line = format!("line 2 of {name}");
            assert_has(&folder.refused(command), &[&line, "again as UTF-8"]);
        }
    }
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
fn an_empty_file_is_refused_but_an_empty_link_opens() {
    let folder = Folder::new();
    folder.write("book.toml", "[[part]]\nfile = 'a.toml'");
    folder.write("c.toml", "[[sheet]]\nfile = 'a.toml'");
    for empty in ["", "# nothing yet\n"] {
        folder.write("a.toml", empty);
        for command in ["make a.toml", "make book.toml", "publish c.toml -o site"] {
            assert_has(&folder.refused(command), &["a.toml is empty"]);
        }
        let linked = hexsheet::Sheet::from_toml("link", empty).unwrap();
        assert!(linked.layout().unwrap().pdf().unwrap() == folder.made("grid"));
    }
}

#[test]
fn only_a_letter_and_a_number_may_change_places() {
    let folder = Folder::new();
    for (labels, at) in [
        ("numbering = 'wargame'", "0105"),
        ("numbering = 'rows'\ncolumn-names = 'letters'", "A-E"),
    ] {
        let cells = format!("cells = [{{ at = '{at}', fill = 'red' }}]");
        folder.write(
            "a.toml",
            format!("columns = 5\nrows = 4\n{labels}\n{cells}"),
        );
        assert_has(&folder.refused("make a.toml"), &[at]);
    }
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
