//! Nothing that a run read, and nothing that the user changed in a site, is replaced or deleted
//! unasked.

use crate::folder::{Folder, assert_has, text};

const SITE: &str = "publish site.toml -o site";

fn catalogue(folder: &Folder, sheets: &[&str]) {
    folder.write(
        "site.toml",
        sheets
            .iter()
            .map(|keys| format!("[[sheet]]\n{keys}\nsize = 2\ndpi = 10\npaper = 'a6'\n"))
            .collect::<String>(),
    );
}

#[test]
fn no_output_is_an_input_under_any_name() {
    let folder = Folder::new();
    let picture = folder.made("grid --size 2 --format png --dpi 20");
    ["map-1.png", "map.png"]
        .iter()
        .for_each(|name| folder.write(name, &picture));
    folder.write("s.txt", "size = 2");
    std::fs::hard_link(folder.path("s.txt"), folder.path("link.pdf")).unwrap();
    for line in [
        "grid --picture map-1.png --copies 2 -o map.png",
        "grid --picture map.png -o nofolder/../map.png",
        "grid --set cells=[{at=\"1A\",picture=\"map.png\"}] -o ./map.png",
        "s.txt --format svg -o s.txt",
        "s.txt -o link.pdf",
        "sea-battle --names s.txt --format pdf -o s.txt",
        "grid --set field=[{picture=\"\"}] --picture map.png -o map.png",
    ] {
        assert_has(&folder.refused(&format!("make {line}")), &["would be lost"]);
    }
    assert!(!folder.path("nofolder").exists());
}

#[test]
fn pages_of_an_earlier_run_are_named() {
    let folder = Folder::new();
    folder.ok("make grid --size 3 --copies 4 -o x.svg");
    assert_has(
        &text(&folder.ok("make grid --size 3 --copies 2 -o x.svg").stderr),
        &["earlier run", "x-3.svg, x-4.svg"],
    );
}

#[test]
fn changes_to_a_site_are_kept() {
    let folder = Folder::new();
    catalogue(&folder, &["name = 'a'", "name = 'b'"]);
    folder.write("site/.nojekyll", "mine");
    folder.ok(SITE);
    ["site/style.css", "site/b.pdf"]
        .iter()
        .for_each(|name| folder.write(name, "mine"));
    assert_has(
        &folder.refused(SITE),
        &["b.pdf, style.css", "--replace-changed"],
    );
    catalogue(&folder, &["name = 'a'"]);
    assert_has(
        &text(
            &folder
                .ok(&format!("{SITE} --drop-links --replace-changed"))
                .stderr,
        ),
        &["b.pdf"],
    );
    for name in [".nojekyll", "b.pdf", ".hexsheet-backup/1/style.css"] {
        assert_eq!(folder.read(&format!("site/{name}")), b"mine");
    }
}

#[test]
fn a_record_without_hashes_works_and_loses_nothing() {
    let folder = Folder::new();
    catalogue(&folder, &["name = 'a'"]);
    folder.ok(&format!("{SITE} --base-url https://example.org/"));
    let record: serde_json::Value =
        serde_json::from_slice(&folder.read("site/hexsheet-site.json")).unwrap();
    folder.write(
        "site/hexsheet-site.json",
        format!(
            "\u{feff}{{\"format\": 1, \"links\": {}, \"files\": {}}}",
            record["links"], record["files"]
        ),
    );
    folder.write("site/style.css", "mine");
    assert_has(
        &folder.refused(&format!("{SITE} --base-url https://example.com/")),
        &["https://example.org/", "--drop-links"],
    );
    folder.ok(&format!("{SITE} --base-url https://example.org/"));
    assert_eq!(folder.read("site/.hexsheet-backup/1/style.css"), b"mine");
    folder.write("site/hexsheet-site.json", "");
    assert_has(&folder.refused(SITE), &["delete it", "--replace-changed"]);
}

#[test]
fn the_advice_on_a_rename_works() {
    let folder = Folder::new();
    catalogue(&folder, &["name = 'Sea'"]);
    folder.ok(SITE);
    for name in ["sea", "ocean"] {
        catalogue(&folder, &[&format!("name = '{name}'")]);
        let said = folder.refused(SITE);
        let advice = &said[said.find("was = [").unwrap()..=said.find(']').unwrap()];
        catalogue(&folder, &[&format!("name = '{name}'\n{advice}")]);
        folder.ok(SITE);
    }
    assert!(folder.read("site/Sea.pdf") == folder.read("site/sheets/sea/sea-en-a6.pdf"));
}

#[test]
fn a_site_shows_its_author_and_no_local_path() {
    let folder = Folder::new();
    folder.write(
        "private/logo.png",
        folder.made("grid --size 2 --format png --dpi 20"),
    );
    folder.write("maker/index.html", "");
    let sheet = format!(
        "[[sheet]]\nname = 'a'\nshort = 'HEX1'\ngroup = 'Maps'\nsize = 2\ndpi = 10\nlogo = {:?}",
        folder.path("private/logo.png")
    );
    folder.write(
        "site.toml",
        format!("author = \"A <b>\\u0000\"\ncover = 'private/logo.png'\nbuy = 'https://example.org/book'\n{sheet}"),
    );
    folder.ok(&format!(
        "{SITE} --editor maker --base-url https://example.org/"
    ));
    let (index, page) = (
        text(&folder.read("site/index.html")),
        text(&folder.read("site/sheets/a/index.html")),
    );
    assert_has(
        &index,
        &[
            "A &lt;b&gt;",
            "https://example.org/cover.png",
            "href=\"https://example.org/book\"",
            ">Maps</h2>",
        ],
    );
    let shared = hexsheet::link::decode(
        page.split("&amp;sheet=a")
            .nth(1)
            .unwrap()
            .split('"')
            .next()
            .unwrap(),
    )
    .unwrap();
    assert!(
        shared.contains("logo = \"file-1.png\"")
            && !index.contains('\0')
            && folder.path("site/HEX1/index.html").exists()
    );
    for (keys, cause) in [
        (
            "buy = 'javascript:alert(1)'\n[[sheet]]\nname = 'a'",
            "http://",
        ),
        ("[[sheet]]\nname = 'com¹'", "com¹"),
    ] {
        folder.write("bad.toml", keys);
        assert_has(&folder.refused("publish bad.toml -o other"), &[cause]);
    }
}

#[test]
fn a_name_is_found_however_the_disk_spells_it_and_shown_without_controls() {
    let folder = Folder::new();
    folder.write(
        "Е\u{308}ж.png",
        folder.made("grid --size 2 --format png --dpi 20"),
    );
    assert!(folder.made("grid --logo Ёж.png").starts_with(b"%PDF"));
    for line in [
        "make \u{1b}[31m.toml",
        "make grid --\u{1b}[31m",
        "make grid --paper \u{9b}31m",
    ] {
        assert!(
            !folder.refused(line).contains(['\u{1b}', '\u{9b}']),
            "{line:?}"
        );
    }
}

#[test]
fn an_authors_own_cover_in_the_sites_folder_never_becomes_ours() {
    let folder = Folder::new();
    let cover = folder.made("grid --size 2 --format png --dpi 20");
    folder.write("site/cover.png", &cover);
    folder.write(
        "other.png",
        folder.made("grid --size 3 --format png --dpi 20"),
    );
    let with = |key: &str| {
        folder.write(
            "site.toml",
            format!("{key}\n[[sheet]]\nname = 'a'\nsize = 2\ndpi = 10"),
        )
    };
    with("cover = 'site/cover.png'");
    folder.ok(SITE);
    with("cover = 'other.png'");
    assert_has(&folder.refused(SITE), &["cover.png"]);
    with("");
    folder.ok(SITE);
    assert!(folder.read("site/cover.png") == cover);
}
