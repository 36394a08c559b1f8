//! The players' copy holds nothing that is hidden, and the referee's holds everything.

use crate::{
    drawn::Drawn,
    folder::{Folder, assert_has, text},
};

const BOARD: &str = "title = 'Vale'\ncolumns = 6\nrows = 4\nnumbering = 'wargame'\nlegend = true\n\
                     paper = 'a5'\ndpi = 40\nexplored = '0101..0304'\n";
const OPEN: &str = "[[cells]]\nat = '0101..0202'\nfill = 'lightgreen'\nname = 'Meadow'\n\
                    [[path]]\nat = '0103 > 0303'\nname = 'Road'\n";
/// Each is hidden in its own way, and has a word that starts with Z.
const HIDDEN: [&str; 10] = [
    "[[cells]]\nat = '0201'\nplace = 'cave'\ntext = 'Zcave'\nname = 'Zlair'\nsecret = true",
    "[[cells]]\nat = '0102'\ndescription = 'Zwell'",
    "[[cells]]\nat = '0503'\nfill = 'red'\nsymbol = 'castle'\ntext = 'Zfort'\nname = 'Zkeep'",
    "[[path]]\nat = '0101 > 0301'\nwidth = '4mm'\nname = 'Ztunnel'\nsecret = true",
    // It looks like the road.
    "[[path]]\nat = '0501 > 0504'\nname = 'Ztrail'\ntext = 'Zgo'",
    "[[edge]]\nat = '0101 | 0102'\nname = 'Zdoor'\nsecret = true",
    "[[region]]\nat = '0101..0202'\nfill = '#ff000040'\nname = 'Zcurse'\nsecret = true",
    // It borders the explored cells.
    "[[region]]\nat = '0401..0604'\nname = 'Zrealm'",
    "[[ship]]\nat = '0302 > 0304'\nname = 'Zsub'\nsecret = true",
    "[[ship]]\nat = '0601 > 0602'\nname = 'Zraider'",
];

#[test]
fn the_players_files_are_the_same_whatever_is_hidden() {
    let folder = Folder::new();
    folder.write("bare.toml", [BOARD, OPEN].concat());
    folder.write(
        "full.toml",
        format!("holes = '0602'\n{BOARD}{OPEN}{}", HIDDEN.join("\n"))
            .replace("0601 > 0602", "0601"),
    );
    for flags in [
        "",
        "--format svg",
        "--format png",
        "--mono",
        "--legend=false",
    ] {
        let [bare, full] = ["bare", "full"]
            .map(|name| folder.made(&format!("{name}.toml --view players {flags}")));
        assert!(bare == full, "{flags}");
    }
    let players = Drawn::pdf_words(&folder.made("full.toml --view players"));
    assert_eq!(players.len(), 1);
    assert_has(&players[0].text(), &["Meadow", "Road", "0604", "0602"]);

    let pages = Drawn::pdf_words(&folder.made("full.toml"));
    let all = pages[0].text() + &pages[1].text();
    for table in HIDDEN {
        let words = table.split('\'').filter(|word| word.starts_with('Z'));
        assert_has(&all, &Vec::from_iter(words));
    }
    assert_has(&all, &["Secret", "Explored"]);
    assert_has(&pages[1].text(), &["0102", "Zwell"]);
}

#[test]
fn a_line_ends_at_the_side_where_it_leaves_what_is_explored() {
    let folder = Folder::new();
    let sheet = |end: &str| {
        format!(
            "{BOARD}view = 'players'\n[[path]]\nat = '0101 > 0301 > 0401 > {end}'\narrow = true\nwidth = 1"
        )
    };
    folder.write("north.toml", sheet("0501 > 0601"));
    folder.write("south.toml", sheet("0404"));
    folder.write(
        "side.toml",
        format!("{BOARD}view = 'players'\n[[path]]\nat = '0101 > 0301:bottom-right'\nwidth = 1"),
    );
    assert!(folder.made("north.toml") == folder.made("south.toml"));
    let ends = |name: &str| {
        let drawn = Drawn::pdf(&folder.made(name));
        let mut ends = Vec::from_iter(drawn.lines.iter().map(|(_, to)| format!("{to:.1?}")));
        ends.sort();
        ends
    };
    assert_eq!(ends("north.toml"), ends("side.toml"));
}

#[test]
fn a_picture_loses_its_pixels_outside_the_explored_cells() {
    let folder = Folder::new();
    folder.write(
        "a.toml",
        format!("{BOARD}picture = 'map.png'\nview = 'players'\nlegend = false").replacen(
            "legend = true\n",
            "",
            1,
        ),
    );
    // The explored cells lie in the left 53% of the board, which the picture spans.
    let made_with = |right: u8| {
        let level = |x: u32, _| image::Luma([if x < 60 { 200 } else { right }]);
        let picture = image::GrayImage::from_fn(100, 60, level);
        picture.save(folder.path("map.png")).unwrap();
        [folder.made("a.toml"), folder.made("a.toml --view referee")]
    };
    let [dark, light] = [10, 180].map(made_with);
    assert!(dark[0] == light[0] && dark[1] != light[1]);
}

const KEY: &str = "Hex,Terrain,Name,Feature,Secret,Explored,Description\n\
                   0101,forest,Oakham,village,,yes,Zmarket\n\
                   0102,hills,Zlair,cave,yes,yes,Zdragon\n\
                   0201,lake,,,Zhoard,x,\n\
                   0202,forest,Zcamp,,no,no,\n";

#[test]
fn a_spreadsheets_columns_make_both_copies() {
    let folder = Folder::new();
    folder.write("a.csv", KEY);
    let output = folder.ok("make a.csv -o -");
    assert_eq!(text(&output.stderr), "");
    let pages = Drawn::pdf_words(&output.stdout);
    assert_has(&pages[0].text(), &["Oakham", "Zlair", "Zcamp"]);
    assert_has(
        &pages[1].text(),
        &[
            "0101 · Oakham · forest, village",
            "Zmarket",
            "0102 · Zlair · hills Secret: Zlair (cave).",
            "0201 · lake",
            "Zhoard",
        ],
    );
    let players = Drawn::pdf_words(&folder.made("a.csv --view players"));
    let words = players[0].text();
    assert_has(&words, &["Oakham", "hills", "0202"]);
    assert!(players.len() == 1 && !words.contains('Z') && !words.contains("cave"));
}

#[test]
fn a_secret_row_gives_nothing_away_however_it_says_so() {
    let folder = Folder::new();
    let key = |row: &str| format!("Hex,Terrain,Name,Secret\n0101,forest\n0202,forest\n{row}");
    for (secret, open, in_key) in [
        ("0102,hills,Zlair,yes (DC 15)", "0102,hills", "(DC 15)"),
        ("0102,hills,Zlair,\"Да, Zbridge\"", "0102,hills", "Zbridge"),
        ("0102,hills/zcult,,yes", "0102,hills", "zcult"),
        ("0102,hills,Zlair,x (DC 15)", "0102,hills", "(DC 15)"),
        ("0102,hills,Zlair,GM only", "0102,hills", "Zlair"),
        (
            "0102,ash,Zlair,yes\n0201,ash",
            "0102,ash\n0201,ash",
            "Zlair",
        ),
        ("0102,swamp,,yes", "", "swamp"),
        ("0909,,Zlair,yes", "", "Zlair"),
        ("0102,hills,Zlair,hide", "0102,hills", "Zlair"),
        ("0102,hills,Zlair,*", "0102,hills", "Zlair"),
        ("0102,hills,Zlair,1.0", "0102,hills", "Zlair"),
        ("0102,hills,Zlair,скрыто", "0102,hills", "Zlair"),
        ("0102,hills,Zlair,not for players", "0102,hills", "Zlair"),
        ("0102,hills,Zlair,no idea", "0102,hills", "no idea"),
    ] {
        folder.write("a.csv", key(open));
        let expected = folder.made("a.csv --view players");
        folder.write("a.csv", key(secret));
        assert!(folder.made("a.csv --view players") == expected, "{secret}");
        let pages = Drawn::pdf_words(&folder.made("a.csv"));
        assert_has(&String::from_iter(pages.iter().map(Drawn::text)), &[in_key]);
    }
}

#[test]
fn a_table_with_nothing_but_secret_hides_all_that_is_in_its_cells() {
    let folder = Folder::new();
    let board = "size = 3\nlegend = true\nfill = 'wheat'\nview = 'players'\n\
                 [[cells]]\nat = '1A'\nsymbol = 'forest'\nname = 'Wood'\n";
    folder.write("bare.toml", board);
    let tower = "[[cells]]\nat = '2B'\nfill = 'red'\nsymbol = 'tower'\ntext = 'Ztop'\nname = 'Ztower'\n\
                 [[cells]]\nat = '2B'\ndescription = 'Zmage'\nsecret = true";
    folder.write("full.toml", [board, tower].concat());
    let [bare, full] = ["bare", "full"].map(|it| folder.made(&format!("{it}.toml --format svg")));
    assert_eq!(text(&bare), text(&full));
}

#[test]
fn a_comment_in_markdown_is_never_printed() {
    let folder = Folder::new();
    folder.write("a.toml", "[[part]]\nmarkdown = 'a.md'");
    let made = |text: &str| {
        folder.write("a.md", text);
        folder.made("a.toml")
    };
    let clean = made("# Inn\n\nThe door\nis shut, `%%`.\n\n> Knock\n> twice\n");
    for (open, close) in [("<!--", "-->"), ("%%", "%%")] {
        let text = "<Z>\n# Inn <Z>\n\n<\n# Z\n\n![](z.toml) it`s\n>\n\nThe <Z> door <Z> <Z>\n<Z>\nis shut<Z>, `%%`.\n\n    <Z>\n\n» Knock\n» <Z>\n» twice\n<Z>";
        let marked = text
            .replace('<', open)
            .replace('>', close)
            .replace('»', ">");
        assert!(made(&marked) == clean, "{marked}");
        folder.write("a.md", format!("One\n\n{open} Z"));
        assert_has(&folder.refused("make a.toml"), &["line 3", "not closed"]);
    }
}
