//! A published site, and the promise that a printed link never breaks. `web/tests` opens it in a
//! browser.

use std::io::Read;

use serde_json::{Value, json};

use crate::{
    drawn::Drawn,
    folder::{Folder, assert_has, text, tree},
};

/// A small `[[sheet]]` whose title is its name.
fn sheet(name: &str, more: &str) -> String {
    format!(
        "[[sheet]]\nname = '{name}'\ntitle = '{name}'\nsize = 2\ndpi = 10\npapers = ['a6']\n{more}\n"
    )
}

fn publish(folder: &Folder, sheets: &[String], flags: &str) -> Value {
    folder.write("c.toml", sheets.concat());
    folder.ok(&format!("publish c.toml -o site {flags}"));
    serde_json::from_slice(&folder.read("site/links.json")).unwrap()
}

/// The PDF that a short link leads to.
pub fn follow(folder: &Folder, short: &str) -> Drawn {
    let page = text(&folder.read(&format!("site/{short}index.html")));
    let target = page
        .split("url=")
        .nth(1)
        .unwrap()
        .split('"')
        .next()
        .unwrap();
    Drawn::pdf(&folder.read(&format!(
        "site/{short}{}",
        percent_encoding::percent_decode_str(target).decode_utf8_lossy()
    )))
}

#[test]
fn the_books_site_has_its_links_and_a_zip_of_everything() {
    let folder = Folder::new();
    folder.ok("publish -o site --base-url https://example.org/games");
    let links: Value = serde_json::from_slice(&folder.read("site/links.json")).unwrap();
    for (entry, (name, short)) in links.as_array().unwrap().iter().zip([
        ("sea-battle", "sea/"),
        ("checkers-1", "ch1/"),
        ("checkers-2", "ch2/"),
    ]) {
        assert_eq!(
            json!([entry["name"], entry["long"], entry["short"]]),
            json!([name, format!("{name}.pdf"), short])
        );
        assert_eq!(
            entry["short_url"],
            format!("https://example.org/games/{short}")
        );
        assert!(folder.read(&format!("site/sheets/{name}/{name}-ru-a4.pdf")) == folder.made(name));
        // What the link gives is that sheet, and one line more, which leads to the kit.
        let (linked, plain) = (follow(&folder, short), Drawn::pdf(&folder.made(name)));
        let address = format!("example.org/games/sheets/{name}/ru.html");
        let more = format!("Правила и весь набор: example.org/games/{short}kit");
        assert_has(
            &text(&folder.read(&format!("site/{short}kit/index.html"))),
            &[&format!("url=../../sheets/{name}/index.html")],
        );
        let words = |text: String| Vec::from_iter(text.split_whitespace().map(str::to_owned));
        assert_eq!(words(linked.text().replace(&more, "")), words(plain.text()));
        assert_has(&linked.text(), &[&more]);
        assert_eq!(linked.lines_of(50.0), plain.lines_of(50.0));
        assert_has(
            &text(&folder.read(&format!("site/{name}.pdf"))),
            &[&format!("(https://{address})")],
        );
        assert_has(
            &text(&folder.read(&format!("site/sheets/{name}/ru.html"))),
            &["-ru-a4-kit.pdf"],
        );
        for edition in ["en/", "en-letter/"] {
            assert_has(
                &follow(&folder, &format!("{short}{edition}")).text(),
                &[&format!("{short}en/kit")],
            );
        }
        assert!(
            folder
                .read(&format!("site/{}", entry["qr"].as_str().unwrap()))
                .starts_with(b"\x89PNG")
        );
        let page = text(&folder.read(&format!("site/sheets/{name}/en.html")));
        let picture = "og:image\" content=\"https://example.org/games/sheets/";
        assert_has(
            &page,
            &[
                "Download PDF",
                "Letter",
                "with rules",
                "Actual size",
                "Litvinenko",
                picture,
            ],
        );
        assert!(!page.contains("<script") && !page.contains("Customise"));
    }
    let mut zip =
        zip::ZipArchive::new(std::io::Cursor::new(folder.read("site/all-sheets.zip"))).unwrap();
    // Three sheets in two languages on two papers, as three formats and a kit; and two QR files
    // in each language. Five books in two languages on two papers, and their QR files.
    assert_eq!(zip.len(), 3 * (2 * 2 * 4 + 4) + 5 * (2 * 2 + 4));
    let mut bytes = Vec::new();
    zip.by_name("sea-battle/sea-battle-en-letter.pdf")
        .unwrap()
        .read_to_end(&mut bytes)
        .unwrap();
    assert!(bytes == folder.made("sea-battle --lang en --paper letter"));
}

#[test]
fn adding_reordering_and_editing_change_no_link() {
    let folder = Folder::new();
    let before = publish(&folder, &[sheet("one", ""), sheet("остров", "")], "");
    let after = publish(
        &folder,
        &[
            sheet("new", ""),
            sheet("остров", "fill = 'red'"),
            sheet("one", ""),
        ],
        "",
    );
    assert_eq!((&after[2], &after[1]), (&before[0], &before[1]));
    assert_has(
        &follow(&folder, before[1]["short"].as_str().unwrap()).text(),
        &["остров"],
    );
    folder.ok("publish c.toml -o fresh");
    assert!(
        tree(&folder.path("site")) == tree(&folder.path("fresh")),
        "equal input gives an equal site"
    );
}

#[test]
fn a_link_is_dropped_only_when_asked() {
    let folder = Folder::new();
    let short = publish(
        &folder,
        &[sheet("old", ""), sheet("other", "short = 'x'")],
        "",
    )[0]["short"]
        .clone();
    let short = short.as_str().unwrap();
    folder.write(
        "c.toml",
        [sheet("new", ""), sheet("other", "short = 'x'")].concat(),
    );
    assert_has(
        &folder.refused("publish c.toml -o site"),
        &["old.pdf", short, "was = [\"old\"]", "--drop-links"],
    );
    folder.write(
        "c.toml",
        [
            sheet("old", &format!("short = ['{}', 'x']", &short[..5])),
            sheet("other", ""),
        ]
        .concat(),
    );
    assert_has(&folder.refused("publish c.toml -o site"), &["x/"]);

    publish(
        &folder,
        &[sheet("new", "was = 'old'"), sheet("other", "short = 'x'")],
        "",
    );
    assert_has(&follow(&folder, short).text(), &["new"]);
    assert!(folder.read("site/old.pdf") == folder.read("site/new.pdf"));
    publish(&folder, &[sheet("new", "")], "--drop-links");
    assert!(
        ["old.pdf", "x", "sheets/other"]
            .iter()
            .all(|name| !folder.path("site").join(name).exists())
    );
}

#[test]
fn a_bad_catalogue_leaves_the_site_and_other_peoples_files_alone() {
    let folder = Folder::new();
    folder.write("site/CNAME", "example.org");
    folder.write("site/mine.pdf", "mine");
    publish(&folder, &[sheet("one", "")], "");
    let bad: [(String, &str); 9] = [
        (sheet("ONE", ""), "two sheets have the name"),
        (sheet("../out", ""), "cannot be a sheet's name"),
        (sheet("/etc/out", ""), "cannot be a sheet's name"),
        (sheet("two", "was = '..'"), "cannot be a sheet's name"),
        (sheet("two", "short = '../x'"), "cannot be a short link"),
        (sheet("two", "cell = '1m'"), "does not fit"),
        (sheet("two", "file = 'gone.toml'"), "gone.toml"),
        (sheet("two", "langauges = 'ru'"), "languages"),
        (sheet("mine", ""), "hexsheet did not write it"),
    ];
    for (second, part) in bad {
        folder.write("c.toml", sheet("one", "fill = 'red'") + &second);
        assert_has(&folder.refused("publish c.toml -o site"), &[part]);
    }
    assert_has(
        &folder.refused("publish -o site --base-url example.org"),
        &["https://"],
    );
    assert_has(
        &folder.refused("publish -o site --editor nowhere"),
        &["web/build"],
    );
    assert_eq!(
        [
            text(&folder.read("site/CNAME")),
            text(&folder.read("site/mine.pdf"))
        ],
        ["example.org", "mine"]
    );
}

#[test]
fn a_title_stays_text_on_every_page() {
    let folder = Folder::new();
    let title = r#"'<b>"Tom & Jerry"</b>'"#;
    let own = format!(
        "[[sheet]]\nname = 'a'\nsize = 2\ndpi = 10\ntitle = {title}\ncredit = {title}\ndescription = {title}"
    );
    publish(
        &folder,
        &[format!("title = {title}\ndescription = {title}\n"), own],
        "",
    );
    let pages: Vec<String> = tree(&folder.path("site"))
        .iter()
        .filter(|(name, _)| name.ends_with(".html") && *name != "404.html")
        .map(|(_, it)| text(it))
        .collect();
    // The index and the sheet under three names each, and a short link for each paper, for the
    // language and for the kit.
    assert_eq!(pages.len(), 10);
    for page in pages {
        assert!(
            page.contains("&lt;b&gt;&quot;Tom &amp; Jerry&quot;&lt;/b&gt;")
                && !page.contains("<b>"),
            "{page}"
        );
    }
}

#[test]
fn a_sheets_own_paper_comes_before_the_sites() {
    let folder = Folder::new();
    folder.write("free.toml", "paper = 'a3'\nsize = 3\ndpi = 10");
    folder.write("fixed.toml", "paper = 'a3'\nsize = 5\ncell = 48\ndpi = 10");
    folder.write(
        "c.toml",
        "papers = ['a4']\n[[sheet]]\nfile = 'free.toml'\n[[sheet]]\nfile = 'fixed.toml'",
    );
    assert_has(
        &text(&folder.ok("publish c.toml -o site").stderr),
        &["left out en on A4"],
    );
    for name in ["free", "fixed"] {
        assert!(folder.read(&format!("site/{name}.pdf")) == folder.made(&format!("{name}.toml")));
    }
    assert!(folder.path("site/sheets/free/free-en-a4.pdf").exists());
}

#[test]
fn a_disk_that_fills_while_zipping_is_told_of_in_our_own_words() {
    let folder = Folder::new();
    publish(
        &folder,
        &["a", "b", "c", "d", "e", "f"].map(|name| sheet(name, "")),
        "",
    );
    // `ulimit` counts blocks of 512 bytes. The zip is by far the largest file.
    let blocks = folder.read("site/all-sheets.zip").len() / 1024;
    let run = folder.shell(&format!(
        "trap '' XFSZ; ulimit -f {blocks}; hexsheet publish c.toml -o full"
    ));
    let said = text(&run.stderr);
    assert!(run.status.code() == Some(1) && !folder.path("full").exists());
    assert_eq!(
        said.trim(),
        "error: cannot make all-sheets.zip: File too large"
    );
}

#[test]
fn the_home_page_is_in_the_catalogues_language_until_a_key_changes_it() {
    let folder = Folder::new();
    let home =
        |site: &str| text(&folder.read(&format!("{site}/index.html")))[..40].contains("\"ru\"");
    folder.write("c.toml", sheet("a", ""));
    folder.ok("publish c.toml -o plain");
    folder.ok("publish c.toml -o flagged --lang ru");
    assert!(!home("plain") && home("flagged"));

    let russian = format!("title = 'Мои игры на сотах'\n{}", sheet("a", ""));
    publish(&folder, std::slice::from_ref(&russian), "");
    assert!(home("site"));
    publish(&folder, &[sheet("a", "")], "");
    assert!(home("site"));
    publish(&folder, &["home-language = 'en'\n".into(), russian], "");
    assert!(!home("site"));
    for page in ["en.html", "ru.html", "sheets/a/en.html", "sheets/a/ru.html"] {
        assert!(folder.path("site").join(page).exists(), "{page}");
    }
}

#[test]
fn each_language_has_its_own_cover() {
    let folder = Folder::new();
    for (file, size) in [("ru.png", 2), ("en.png", 3)] {
        folder.ok(&format!("make grid --size {size} --dpi 10 -o {file}"));
    }
    publish(
        &folder,
        &[
            "cover = { ru = 'ru.png', en = 'en.png' }\n".into(),
            sheet("a", ""),
        ],
        "",
    );
    for lang in ["ru", "en"] {
        let cover = format!("cover-{lang}.png");
        assert_has(&text(&folder.read(&format!("site/{lang}.html"))), &[&cover]);
        assert!(folder.read(&format!("site/{cover}")) == folder.read(&format!("{lang}.png")));
    }
}

#[test]
fn what_a_page_says_about_printing_is_true_of_its_sheet() {
    let folder = Folder::new();
    let cases = [
        ("template = 'checkers-1'", "No colour printer", "both sides"),
        (
            "template = 'sea-battle'\nfill = 'pink'",
            "in colour",
            "No colour",
        ),
        (
            "template = 'sea-battle'\nfill = 'pink'\nmono = true",
            "No colour",
            "in colour",
        ),
        (
            "template = 'checkers-1'\ncell = 45\ntile = true",
            "circles meet",
            "SVG&nbsp;1",
        ),
        ("size = 2\ntile = true", "The ruler", "circles meet"),
        (
            "backs = 'duplex'\ntiles = [{ text = 'A', back-text = 'B' }]",
            "the long edge",
            "fold",
        ),
        (
            "template = 'sea-battle-puzzles'\npuzzles = 1\nbooklet = true",
            "fold as the first sheet says",
            "The ruler",
        ),
    ];
    let listed = |(number, (keys, ..)): (usize, &(&str, &str, &str))| {
        format!(
            "[[sheet]]\nname = 's{number}'\ndpi = 10\nlanguages = 'en'\npapers = 'a4'\n{keys}\n"
        )
    };
    publish(
        &folder,
        &Vec::from_iter(cases.iter().enumerate().map(listed)),
        "",
    );
    for (number, (keys, said, unsaid)) in cases.iter().enumerate() {
        let page = text(&folder.read(&format!("site/sheets/s{number}/en.html")));
        assert!(
            page.contains(said) && !page.contains(unsaid),
            "{keys}\n{page}"
        );
    }
    // A booklet is shown folded: as an upright half of A4, and not with its last page beside it.
    let preview = image::load_from_memory(&folder.read("site/sheets/s6/preview-en.png")).unwrap();
    assert_eq!(
        (preview.width(), preview.height()),
        (1400 * 297 / 420, 1400)
    );
}

#[test]
fn a_new_sheet_takes_the_catalogues_language_and_keeps_it() {
    let is_in = |folder: &Folder, name: &str, code: &str| {
        folder
            .path(&format!("site/sheets/{name}/{name}-{code}-a6.pdf"))
            .exists()
    };
    for (top, name, flags, code) in [
        ("", "a", "", "en"),
        ("", "остров", "", "ru"),
        ("title = 'Мои игры на сотах'\n", "a", "", "ru"),
        ("home-language = 'ru'\n", "a", "", "ru"),
        ("", "a", "--lang ru", "ru"),
        ("title = 'Мои игры на сотах'\n", "a", "--lang en", "en"),
    ] {
        let folder = Folder::new();
        publish(&folder, &[top.into(), sheet(name, "")], flags);
        assert!(is_in(&folder, name, code), "{top} {name} {flags}");
        let other = if code == "ru" { "en" } else { "ru" };
        publish(
            &folder,
            &[sheet(name, ""), sheet("b", "")],
            &format!("--lang {other}"),
        );
        assert!(is_in(&folder, name, code) && is_in(&folder, "b", other));
    }
}

#[test]
fn the_way_to_the_kit_is_inside_the_margins_of_every_edition() {
    let folder = Folder::new();
    let games = ["sea-battle", "checkers-1", "checkers-2"];
    let sheets =
        games.map(|it| format!("[[sheet]]\ntemplate = '{it}'\nshort = '{it}'\ndpi = 10\n"));
    publish(
        &folder,
        &sheets,
        "--base-url https://author.example.org/igry/",
    );
    for game in games {
        for (edition, kit) in [
            ("", "kit"),
            ("ru-letter/", "kit"),
            ("en/", "en/kit"),
            ("en-letter/", "en/kit"),
        ] {
            let page = follow(&folder, &format!("{game}/{edition}"));
            assert_has(
                &page.text().replace([' ', '\n'], ""),
                &[&format!("example.org/igry/{game}/{kit}")],
            );
            // No margin is under 7 mm.
            assert!(
                page.words.iter().all(|it| it.at.1 < page.size.1 - 7.0),
                "{game}/{edition}"
            );
        }
    }
}

#[test]
fn a_kit_is_offered_only_if_it_has_more() {
    let folder = Folder::new();
    let game = |name: &str, more: &str| {
        format!(
            "[[sheet]]\nname = '{name}'\nshort = '{name}'\ntemplate = 'checkers-1'\ndpi = 10\nlang = 'en'\npaper = 'a4'\n{more}\n"
        )
    };
    publish(
        &folder,
        &[
            game("a", "rules = true"),
            game("b", "rules = true\npieces = true"),
        ],
        "",
    );
    assert_has(&follow(&folder, "a/").text(), &["on the site"]);
    assert!(!follow(&folder, "b/").text().contains("on the site"));
    assert!(!text(&folder.read("site/sheets/b/en.html")).contains("-kit.pdf"));
    folder.write(
        "c.toml",
        sheet("c", "section = [{ markdown = 'missing.md' }]"),
    );
    assert_has(&folder.refused("publish c.toml -o other"), &["missing.md"]);
}

#[test]
fn a_password_is_neither_published_nor_repeated() {
    let folder = Folder::new();
    folder.write("c.toml", sheet("a", ""));
    folder.write(
        "d.toml",
        format!("buy = 'https://ann:Zpw@example.org/'\n{}", sheet("a", "")),
    );
    for line in [
        "c.toml --base-url https://ann:Zpw@example.org/",
        "c.toml --base-url ann:Zpw@example.org",
        "d.toml",
    ] {
        let said = folder.refused(&format!("publish {line} -o site"));
        assert!(said.contains("password") && !said.contains("Zpw"), "{said}");
    }
}

#[test]
fn a_move_can_be_declared() {
    let folder = Folder::new();
    publish(
        &folder,
        &[sheet("a", "")],
        "--base-url http://example.org/games",
    );
    let moved = "publish c.toml -o site --base-url https://games.example.org";
    assert_has(
        &folder.refused(moved),
        &["--moved-from http://example.org/games/"],
    );
    folder.refused(&format!("{moved} --moved-from http://example.org/other"));
    folder.ok(&format!("{moved} --moved-from http://example.org/games"));
    folder.ok(moved);
}
