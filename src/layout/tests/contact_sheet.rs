//! Varied sheets, the tiny and the huge among them, stay as they were when last looked at. The other tests say what
//! must be true; this one notices any change of look.
//!
//! A page that differs is written to `target/contact-sheet`. Look at it, and if it is good, accept it with
//! `UPDATE_SNAPSHOTS=1 cargo test --lib contact_sheet`.

use std::{fs, path::Path};

use super::sheet;

/// Each line is a digest of the pages, a template, and its keys.
const SHEETS: &str = "src/layout/tests/contact_sheet.txt";

fn digest(pages: &[Vec<u8>]) -> String {
    format!("{:08x}", miniz_oxide::mz_adler32_oxide(1, &pages.concat()))
}

#[test]
fn every_sheet_looks_as_it_did() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let picture = sheet("grid", "paper=60x40;margin=0;size=2;fill=tan,teal,gold;ruler=false;dpi=50").layout().unwrap();
    let (mut lines, mut changed) = (String::new(), Vec::new());
    for (number, line) in (1..).zip(fs::read_to_string(root.join(SHEETS)).unwrap().lines()) {
        let (known, asked) = line.split_once(' ').unwrap();
        let (template, keys) = asked.split_once(' ').unwrap_or((asked, ""));
        let made = sheet(template, keys).layout_with(|_| Ok(picture.png(0).unwrap()));
        let document = made.unwrap_or_else(|error| panic!("{asked}: {error}"));
        let pages: Vec<Vec<u8>> = (0..document.page_count()).map(|page| document.svg(page).unwrap()).collect();
        lines += &format!("{} {asked}\n", digest(&pages));
        if digest(&pages) != known {
            let folder = root.join("target/contact-sheet");
            fs::create_dir_all(&folder).unwrap();
            (1..)
                .zip(pages)
                .for_each(|(page, svg)| fs::write(folder.join(format!("{number:02}-{page}.svg")), svg).unwrap());
            changed.push(number);
        }
    }
    if std::env::var_os("UPDATE_SNAPSHOTS").is_some() {
        return fs::write(root.join(SHEETS), lines).unwrap();
    }
    assert!(changed.is_empty(), "lines {changed:?} of {SHEETS} have changed: look in target/contact-sheet");
}
