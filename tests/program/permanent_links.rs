//! No address that a site has called permanent goes, or changes its meaning, unasked.

use crate::{
    folder::{Folder, assert_has, text, tree},
    publish::follow,
};

const PUBLISH: &str = "publish c.toml -o site --base-url https://example.org/";
const TWO_BY_TWO: &str = "name = 'a'\nlanguages = 'ru, en'\npapers = 'a6, a5'";

fn catalogue(folder: &Folder, keys: &str) {
    let title = "title = { ru = 'Остров', en = 'Island' }";
    folder.write(
        "c.toml",
        format!("[[sheet]]\nsize = 2\ndpi = 10\n{title}\n{keys}"),
    );
}

fn published(keys: &str) -> Folder {
    let folder = Folder::new();
    catalogue(&folder, keys);
    folder.ok(PUBLISH);
    folder
}

/// The line of a catalogue that `said` advises for `key`.
fn advised<'a>(said: &'a str, key: &str) -> &'a str {
    let from = &said[said.find(&format!("{key} = [")).expect(said)..];
    &from[..=from.find(']').unwrap()]
}

#[test]
fn an_edition_that_a_link_gives_is_guarded() {
    let folder = published(TWO_BY_TWO);
    for (from, to, parts) in [
        ("'ru, en'", "'en, ru'", ["gives ru-a6", "\"ru\" first"]),
        ("'a6, a5'", "'a5, a6'", ["gives ru-a5", "\"a6\" first"]),
        ("'a6, a5'", "'a5'", ["sheets/a/a-en-a6.pdf", "`papers`"]),
        ("'ru, en'", "'ru'", ["sheets/a/a-en-a6.pdf", "`languages`"]),
    ] {
        catalogue(&folder, &TWO_BY_TWO.replace(from, to));
        let said = folder.refused(PUBLISH);
        assert!(
            said.contains(parts[1]) && (said.contains(parts[0]) || said.contains("gives en-")),
            "{said}"
        );
    }
    // The second paper was never called permanent.
    catalogue(&folder, &TWO_BY_TWO.replace("'a6, a5'", "'a6'"));
    folder.ok(PUBLISH);
    catalogue(&folder, &TWO_BY_TWO.replace("'ru, en'", "'en, ru'"));
    folder.ok(&format!("{PUBLISH} --drop-links"));
    folder.ok(PUBLISH);
}

#[test]
fn a_sheet_may_move_to_another_paper_with_a_warning() {
    let folder = published("name = 'a'\npaper = 'a6'");
    catalogue(&folder, "name = 'a'\npaper = 'a5'");
    assert_has(
        &text(&folder.ok(PUBLISH).stderr),
        &["warning", "a.pdf", "en-a5"],
    );
}

#[test]
fn the_advice_on_short_links_works() {
    for (before, after) in [
        ("", "short = 'my'"),
        ("short = 'HEX1'", "short = 'hex1'"),
        ("short = 'x'", ""),
    ] {
        let folder = published(&format!("{TWO_BY_TWO}\n{before}"));
        let files = tree(&folder.path("site"));
        catalogue(&folder, &format!("{TWO_BY_TWO}\n{after}"));
        let said = folder.refused(PUBLISH);
        assert!(!said.contains("was = "), "{said}");
        catalogue(
            &folder,
            &format!("{TWO_BY_TWO}\n{}", advised(&said, "short")),
        );
        folder.ok(PUBLISH);
        assert!(
            files
                .keys()
                .all(|file| folder.path("site").join(file).exists())
        );
    }
}

#[test]
fn a_renamed_sheet_keeps_every_download() {
    let folder = published(TWO_BY_TWO);
    let files = tree(&folder.path("site"));
    let renamed = TWO_BY_TWO.replace("'a'", "'b'");
    catalogue(&folder, &renamed);
    let said = folder.refused(PUBLISH);
    catalogue(&folder, &format!("{renamed}\n{}", advised(&said, "was")));
    folder.ok(PUBLISH);
    for (file, bytes) in files
        .iter()
        .filter(|(file, _)| file.starts_with("sheets/a/a-"))
    {
        assert!(folder.read(&format!("site/{file}")) == *bytes, "{file}");
    }
}

#[test]
fn each_editions_qr_code_leads_to_that_edition() {
    let folder = published(&format!("{TWO_BY_TWO}\nshort = 'x'\nqr-on-sheet = true"));
    for (short, edition) in [
        ("x/", "ru-a6"),
        ("x/ru-a5/", "ru-a5"),
        ("x/en/", "en-a6"),
        ("x/en-a5/", "en-a5"),
    ] {
        let pdf = crate::drawn::Drawn::pdf(&folder.read(&format!("site/sheets/a/a-{edition}.pdf")));
        let printed: String = pdf.text().split_whitespace().collect();
        assert_has(&printed, &[&format!("example.org/{short}")]);
        assert_eq!(follow(&folder, short).text(), pdf.text());
    }
    assert_eq!(
        follow(&folder, "x/ru/").text(),
        follow(&folder, "x/").text()
    );
    assert_has(
        &text(&folder.read("site/sheets/a/en.html")),
        &["a-qr-en.svg", "example.org/x/en/"],
    );
}

#[test]
fn a_record_with_no_editions_guards_what_its_site_showed() {
    let keys = format!("{TWO_BY_TWO}\nshort = 'HEX1'");
    let folder = published(&keys);
    let mut record: serde_json::Value =
        serde_json::from_slice(&folder.read("site/hexsheet-site.json")).unwrap();
    record["links"] = serde_json::json!({ "a.pdf": "a", "hex1/": "a" });
    record.as_object_mut().unwrap().remove("editions");
    folder.write("site/hexsheet-site.json", record.to_string());
    for (from, to, part) in [
        ("'ru, en'", "'en, ru'", "\"ru\" first"),
        ("'a6, a5'", "'a5'", "a-en-a6.pdf"),
        ("HEX1", "hex1", "HEX1/"),
    ] {
        catalogue(&folder, &keys.replace(from, to));
        assert_has(&folder.refused(PUBLISH), &[part]);
    }
    catalogue(&folder, &keys);
    folder.ok(PUBLISH);
}

#[test]
fn the_link_that_a_page_shows_for_another_language_leads_on_to_the_rules() {
    let folder = Folder::new();
    folder.write(
        "site.toml",
        "title = ''\nlanguages = ['ru', 'en']\n[[sheet]]\nname = 'ch'\ntemplate = 'checkers-1'",
    );
    folder.ok("publish site.toml -o site");
    let page = crate::folder::text(&folder.read("site/sheets/ch/en.html"));
    assert_has(&page, &[">sheets/ch/ch-en.pdf</a>"]);
    let linked = crate::drawn::Drawn::pdf(&folder.read("site/sheets/ch/ch-en.pdf"));
    assert_has(&linked.text(), &["on the site where you found this sheet"]);
    assert!(!crate::folder::text(&folder.read("site/en.html")).contains("<h1></h1>"));
}
