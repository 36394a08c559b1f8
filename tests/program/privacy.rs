//! Non-interference: two inputs that differ only in private content give the same site, links
//! included, and the same players' copy, byte for byte.

use std::collections::BTreeMap;

use fastrand::Rng;

use crate::{
    drawn::Drawn,
    folder::{Folder, assert_has, text, tree},
};

/// Columns 1 to 3 of a board of 6 × 4 are explored.
fn address(random: &mut Rng, columns: std::ops::RangeInclusive<u8>) -> String {
    format!("0{}0{}", random.u8(columns), random.u8(1..=4))
}

fn pick<'a>(random: &mut Rng, all: &[&'a str]) -> &'a str {
    all[random.usize(..all.len())]
}

/// A drawing table within `columns`. Two tables may have one name and different looks.
fn table(random: &mut Rng, columns: std::ops::RangeInclusive<u8>, word: &str) -> String {
    let [a, b] = [(); 2].map(|()| address(random, columns.clone()));
    let column = &a[..2];
    let color = pick(random, &["red", "gold", "teal"]);
    let name = pick(random, &["Mountain", "Road", word]);
    let own = match random.u8(..8) {
        0 => format!("[[cells]]\nat = '{a}..{b}'\nfill = '{color}'"),
        1 => format!("[[cells]]\nat = '{a}'\nsymbol = 'volcano'\ntext = '{word}'"),
        2 => format!("[[cells]]\nat = '{a}..{b}'\nmark = 'light'\ndisc = 'auto'"),
        3 => format!(
            "[[path]]\nat = '{column}01 > {column}03'\nwidth = {}\narrow = true",
            random.u8(1..5)
        ),
        4 => format!("[[path]]\nat = '{column}02 > {column}04'\njumps = true"),
        5 => format!("[[edge]]\nat = '{a}:top'\ncolor = '{color}'"),
        6 => format!("[[region]]\nat = '{a}..{b}'\nfill = '#ff000020'"),
        _ => format!("[[ship]]\nat = '{column}01 > {column}02'\nwrong = true"),
    };
    format!("{own}\nname = '{name}'\n")
}

/// The same public content for one `seed`, and private content from `private`, if any.
fn map(seed: u64, private: &mut Option<Rng>) -> String {
    let mut random = Rng::with_seed(seed);
    let has_fog = random.bool();
    let size = pick(
        &mut random,
        &[
            "columns = 6\nrows = 4",
            "columns = 6\nrows = 4",
            "cell = 14",
        ],
    );
    let mut top = format!("{size}\nnumbering = 'wargame'\nlegend = true\npaper = 'a6'\ndpi = 10\n");
    let mut tables = Vec::from_iter((0..4).map(|_| table(&mut random, 1..=3, "Open")));
    if has_fog {
        top += "explored = '0101..0304'\n";
    }
    let Some(random) = private else {
        return top + &tables.concat();
    };
    top += &format!(
        "# Z{}\nview = '{}'\n",
        random.u8(..),
        pick(random, &["referee", "players"])
    );
    if has_fog {
        top += &format!("holes = '0604'\narrows = '0501 > 050{}'\n", random.u8(2..5));
    }
    for _ in 0..5 {
        let hidden = match random.u8(..4) {
            0 if has_fog => table(random, 4..=5, "Zfar"),
            1 => format!(
                "[[cells]]\nat = '{}'\ndescription = 'Znote'\n",
                address(random, 1..=6)
            ),
            2 if !size.starts_with("cell") => {
                "[[cells]]\nat = '0601'\npicture = 'z.png'\n[[cells]]\nat = '0601'\nsecret = true\n"
                    .into()
            }
            _ => table(random, 1..=5, "Zlair") + "secret = true\n",
        };
        tables.insert(random.usize(..=tables.len()), hidden);
    }
    top + &tables.concat()
}

fn key(private: &mut Option<Rng>) -> String {
    let mut text = String::new();
    let mut rows = [
        "0101,moor,Oakham,,yes,",
        "0102,hills,,,yes,",
        "0202,ash,,,yes,",
        "0303,,,,no,",
    ]
    .map(String::from);
    if let Some(random) = private {
        text += "Zplot: the duke is a lich\n";
        let yes = pick(random, &["x", "hide", "Zunder the mill"]);
        rows[0] += "Zreeve";
        rows[1] = format!(
            "0102,hills,Zlair,{yes},yes,\n0{}09,,Zfar,{yes},no,",
            random.u8(4..9)
        );
        rows[3] = format!("0303,{},Zтайна,,no,", pick(random, &["abyss", "lake"]));
    }
    text + "Hex,Terrain,Name,Secret,Explored,Description\n" + &rows.join("\n")
}

/// A catalogue with a map alone, as a part, and as a figure of a chapter and of a kit.
fn project(seed: u64, mut private: Option<Rng>) -> Folder {
    let folder = Folder::new();
    let mut word = || {
        private
            .as_mut()
            .map_or(String::new(), |it| format!("Z{}", it.alphabetic()))
    };
    let [place, pupil, comment] = [word(), word(), word()];
    let notes = match &*comment {
        "" => String::new(),
        _ => format!("<!-- {comment} -->\n\n[//]: # ({comment})\n\n"),
    };
    folder.write(&format!("maps{place}/map.toml"), map(seed, &mut private));
    folder.write(
        &format!("maps{place}/z.png"),
        folder.made("grid --size 1 --paper fit --dpi 20 --format png"),
    );
    folder.write("key.csv", key(&mut private));
    folder.write(
        "class.csv",
        format!("Name,Phone\nAnna{pupil},1\nBoris{pupil},2"),
    );
    folder.write("tiles.csv", format!("Count,Text,Notes\n2,Bee,{comment}"));
    folder.write("rules.md", format!("# Rules\n\n{notes}See [the *notes*](n{place}.md).\n\n![Map](maps{place}/map.toml) ![](key.csv)"));
    let class = "template = 'sea-battle'\nseed = 1\nsize = 4\nfleet = 1\nnames = 'class.csv'";
    let parts = [
        "file = 'key.csv'",
        "markdown = 'rules.md'",
        class,
        &format!("file = 'maps{place}/map.toml'\nview = 'referee'"),
    ];
    folder.write(
        "book.toml",
        parts.map(|it| format!("[[part]]\n{it}\n")).concat(),
    );
    let sheets = [
        format!("file = 'maps{place}/map.toml'\nlanguages = 'en, ru'"),
        "file = 'key.csv'".into(),
        "file = 'book.toml'".into(),
        format!("name = 'class'\n{class}"),
        "name = 'game'\nsize = 2\ntiles = [{ from = 'tiles.csv' }]\nsection = [{ markdown = 'rules.md' }]".into(),
    ];
    let sheets = sheets
        .map(|it| format!("[[sheet]]\ndpi = 10\n{it}\n"))
        .concat();
    folder.write(
        "c.toml",
        format!("papers = 'a4'\nlanguages = 'en'\n{sheets}"),
    );
    folder.write("editor/index.html", "stands in for the sheet maker");
    folder
}

fn published(folder: &Folder) -> BTreeMap<String, Vec<u8>> {
    folder.ok("publish c.toml -o site --editor editor --base-url https://example.org/");
    tree(&folder.path("site"))
}

fn link(folder: &Folder, name: &str) -> String {
    let page = text(&folder.read(&format!("site/sheets/{name}/index.html")));
    let link = page.split('"').find(|part| part.contains("#1.")).unwrap();
    hexsheet::link::decode(link).unwrap()
}

#[test]
fn private_content_changes_no_byte_of_a_site() {
    for seed in 0..3 {
        let [bare, full] = [None, Some(Rng::with_seed(seed))].map(|private| project(seed, private));
        let [expected, site] = [&bare, &full].map(published);
        assert_eq!(link(&bare, "map"), link(&full, "map"));
        assert_eq!(link(&bare, "key"), link(&full, "key"));
        assert!(expected.keys().eq(site.keys()));
        let others = site
            .iter()
            .filter(|(name, bytes)| expected[*name] != **bytes);
        let others = Vec::from_iter(others.map(|(name, _)| name));
        assert!(others.is_empty(), "seed {seed}: {others:?}");
        assert_has(&Drawn::pdf(&site["class.pdf"]).text(), &["Variant 1"]);
        assert!(!Drawn::pdf(&site["class.pdf"]).text().contains("Anna"));
    }
}

#[test]
fn private_content_changes_no_byte_of_a_players_copy() {
    let pdf = |text: &str| {
        let sheet = hexsheet::Sheet::from_toml("a.toml", text)
            .unwrap()
            .set("view", "players");
        let document = sheet
            .unwrap()
            .layout()
            .unwrap_or_else(|error| panic!("{error}"));
        document.pdf().unwrap()
    };
    for seed in 0..150 {
        let full = map(seed, &mut Some(Rng::with_seed(!seed)));
        assert!(pdf(&map(seed, &mut None)) == pdf(&full), "{full}");
    }
}

#[test]
fn private_content_changes_no_byte_of_the_sheet_makers_link() {
    use hexsheet::editor::{Assets, set_key};
    let link = |text: &str| {
        let sheet = hexsheet::Sheet::from_toml("a.toml", text).unwrap();
        Assets::default().link(&sheet).unwrap()
    };
    let for_players = |text: &str| link(&set_key(text, "view", Some("players")).unwrap());
    for seed in 0..60 {
        let full = map(seed, &mut Some(Rng::with_seed(!seed)));
        // A setting fixes the counts of a board that fills its page, so those are set by hand.
        if full.starts_with("cell") {
            let players = |text: &str| format!("view = 'players'\n{}", text.replace("view =", "#"));
            assert_eq!(
                link(&players(&map(seed, &mut None))),
                link(&players(&full)),
                "{full}"
            );
        } else {
            assert_eq!(
                for_players(&map(seed, &mut None)),
                for_players(&full),
                "{full}"
            );
        }
    }
    for start in [
        "'sea-battle'",
        "'sea-battle'\nseed = 3",
        "'checkers-puzzles'",
    ] {
        let class = |[a, b]: [&str; 2]| {
            link(&format!(
                "template = {start} # {a}\nlogo = '{b}/a.png'\nnames = ['{a}', '{b}']"
            ))
        };
        assert_eq!(class(["Anna", "Boris"]), class(["Vera", "Gleb"]));
    }
}

#[test]
fn a_customise_link_and_its_files_give_the_published_pages() {
    let folder = project(1, Some(Rng::with_seed(1)));
    let site = published(&folder);
    for (name, flags, file) in [
        ("map", "", "a6"),
        ("key", "", "a4"),
        ("class", "", "a4"),
        ("game", "--rules", "a4-kit"),
    ] {
        let opened = format!("site/sheets/{name}/opened.toml");
        folder.write(&opened, link(&folder, name));
        let expected = &site[&format!("sheets/{name}/{name}-en-{file}.pdf")];
        assert!(
            folder.made(&format!("{opened} {flags}")) == *expected,
            "{name}"
        );
    }
}

#[test]
fn only_the_catalogue_publishes_secrets() {
    let folder = Folder::new();
    let map = "size = 3\ndpi = 10\nview = 'referee'\ncells = [{ at = '1A', text = 'Zlair', secret = true }]";
    folder.write("a.toml", map);
    let referee = "view = 'referee'\n";
    for (site, sheet, is_shown) in [
        ("", "", false),
        (referee, "", true),
        ("", referee, true),
        (referee, "view = 'players'", false),
    ] {
        folder.write(
            "c.toml",
            format!("{site}[[sheet]]\nfile = 'a.toml'\n{sheet}"),
        );
        let said = text(&folder.ok("publish c.toml -o site").stderr);
        assert_eq!(
            Drawn::pdf(&folder.read("site/a.pdf"))
                .text()
                .contains("Zlair"),
            is_shown
        );
        assert_eq!(
            said.matches("players' copy").count(),
            usize::from(!is_shown),
            "{said}"
        );
    }
}

#[test]
fn a_picture_with_unexplored_parts_is_not_published() {
    let folder = Folder::new();
    folder.write(
        "z.png",
        folder.made("grid --size 1 --paper fit --dpi 20 --format png"),
    );
    folder.write(
        "c.toml",
        "[[sheet]]\nname = 'a'\nsize = 3\ndpi = 10\npicture = 'z.png'\nexplored = '1A'",
    );
    folder.write("editor/index.html", "");
    assert!(!published(&folder).keys().any(|name| name.contains("file-")));
}

#[test]
fn the_two_copies_have_two_names() {
    let folder = Folder::new();
    folder.write("a.toml", "size = 2\nexplored = '1A'");
    folder.write("b.toml", "size = 2\nexplored = '1A'\nview = 'players'");
    for line in [
        "a.toml --view players",
        "a.toml",
        "b.toml",
        "b.toml --view referee",
        "a.toml --view players -o c.pdf",
    ] {
        folder.ok(&format!("make {line}"));
    }
    let names = [
        "a-players.pdf",
        "a.pdf",
        "a.toml",
        "b-referee.pdf",
        "b.pdf",
        "b.toml",
        "c.pdf",
    ];
    assert_eq!(folder.names(), names);
}
