//! The zip that the sheet maker saves.

use std::io::{Cursor, Write};

use hexsheet::editor::{pack, unpack};

use crate::folder::{Folder, assert_has};

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default())
            .unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_saved_zip_gives_the_page_of_its_loose_files() {
    let folder = Folder::new();
    let logo = folder.made("grid --size 1 --paper fit --dpi 20 --format png");
    let toml = "size = 2\nlogo = 'art/лого.png'\n";
    folder.write("a.toml", toml);
    folder.write("art/лого.png", &logo);
    let expected = folder.made("a.toml");

    let files = [("лого.png".to_owned(), logo.clone())].into();
    let saved = pack(toml, &files).unwrap();
    assert_eq!(unpack("b.zip", &saved).unwrap(), (toml.to_owned(), files));
    folder.write("saved/b.zip", saved);
    // As macOS zips a folder.
    let by_hand = [
        ("a/a.toml", toml.as_bytes()),
        ("a/art/лого.png", &logo),
        ("__MACOSX/a/._a.toml", b""),
    ];
    folder.write("saved/c.ZIP", zip(&by_hand));
    for name in ["saved/b.zip", "saved/c.ZIP"] {
        assert!(folder.made(name) == expected, "{name}");
    }
}

#[test]
fn a_bad_zip_is_refused_by_its_cause() {
    let folder = Folder::new();
    folder.write(
        "outside.png",
        folder.made("grid --size 1 --paper fit --dpi 20 --format png"),
    );
    let whole = zip(&[("a.toml", b"size = 2")]);
    let names = Vec::from_iter((0..501).map(|number| format!("{number}.png")));
    let many = Vec::from_iter(names.iter().map(|name| (name.as_str(), &b""[..])));
    for (bytes, cause) in [
        (whole[..whole.len() - 9].to_vec(), "is damaged"),
        (zip(&[("a.txt", b"")]), "one sheet file"),
        (zip(&[("a.toml", b""), ("b.toml", b"")]), "one sheet file"),
        (
            zip(&[("a/a.toml", b""), ("b/a.toml", b"")]),
            "two files called a.toml",
        ),
        (zip(&many), "limit of 500 files"),
        (zip(&[("a.toml", &vec![b' '; 101 << 20])]), "100 MB"),
        (
            zip(&[("a.toml", b"size = 2\nlogo = '../outside.png'")]),
            "a.zip/outside.png",
        ),
    ] {
        folder.write("a.zip", bytes);
        assert_has(&folder.refused("make a.zip"), &[cause]);
    }
}
