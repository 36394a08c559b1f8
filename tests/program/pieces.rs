//! Counters from a spreadsheet, and SVG art.

use crate::{
    drawn::Drawn,
    folder::{Folder, assert_has, text},
};

const UNITS: &str =
    "Name,Type,Size,Attack,Move,Count\nGuards,пехота,XX,4,6,2\nHussars,cav,battalion,2,8,1\n";
const STAR: &str = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 10 10'>\
    <path fill='#123456' d='M5 0L8 10L0 4H10L2 10Z'/>MORE</svg>";

fn with_units(keys: &str) -> Folder {
    let folder = Folder::new();
    folder.write("units.csv", UNITS);
    folder.write(
        "a.toml",
        format!("[[tiles]]\nfrom = 'units.csv'\nshape = 'square'\nsize = '16mm'\n{keys}"),
    );
    folder
}

#[test]
fn fields_take_their_values_from_each_row() {
    let folder =
        with_units("unit = '{Type}'\nbottom = '{Attack}-{Move}'\nback-text = '{{{Name}}}'");
    assert!(!text(&folder.ok("make a.toml").stderr).contains("warning"));
    let words = Drawn::pdf(&folder.read("a.pdf")).words;
    let count = |text: &str| words.iter().filter(|it| it.text == text).count();
    assert_eq!(
        ["4-6", "2-8", "{Guards}", "XX", "battalion"].map(count),
        [2, 1, 2, 0, 0]
    );
}

#[test]
fn a_field_that_the_table_lacks_names_the_nearest_heading() {
    assert_has(
        &with_units("bottom = '{Atack}'").refused("make a.toml"),
        &["Atack", "`Attack`"],
    );
}

#[test]
fn the_warning_of_unused_columns_shows_the_keys_that_print_them() {
    let said = text(&with_units("").ok("make a.toml").stderr);
    assert_has(
        &said,
        &["unit = \"{Type}\"", "bottom = \"{Attack}-{Move}\""],
    );
}

#[test]
fn svg_art_stays_vector_on_pieces_in_cells_and_in_chapters() {
    let folder = Folder::new();
    folder.write("star.svg", STAR.replace("MORE", ""));
    folder.write(
        "piece.toml",
        "tiles = [{ size = 30, picture = 'star.svg', text = 'Star' }]",
    );
    folder.write(
        "cell.toml",
        "size = 2\ncells = [{ at = '1A', picture = 'star.svg' }]",
    );
    folder.write("chapter.md", "Words.\n\n![A star](star.svg)\n");
    for file in ["piece.toml", "cell.toml", "chapter.md"] {
        let svg = text(&folder.made(&format!("{file} --format svg")));
        assert!(svg.contains("#123456") && !svg.contains("<image"), "{file}");
        let pdf = lopdf::Document::load_mem(&folder.made(file)).unwrap();
        let mut streams = pdf.objects.values().filter_map(|it| it.as_stream().ok());
        assert!(
            !streams.any(|it| it.dict.has(b"BitsPerComponent")),
            "{file}"
        );
        let png = folder.made(&format!("{file} --format png --dpi 40"));
        let pixels = image::load_from_memory(&png).unwrap().into_rgb8();
        assert!(
            pixels.pixels().any(|it| it.0 == [0x12, 0x34, 0x56]),
            "{file}"
        );
    }
}

#[test]
fn what_an_svg_has_that_cannot_be_drawn_is_named() {
    let folder = Folder::new();
    folder.write("a.toml", "tiles = [{ size = 30, picture = 'star.svg' }]");
    let gradient = "<linearGradient id='g'><stop stop-color='red'/><stop offset='1'/></linearGradient>\
        <rect width='5' height='5' fill='url(#g)'/>";
    for (more, name) in [
        ("<text>A</text>", "<text>"),
        ("<image href='photo.png' width='5' height='5'/>", "<image>"),
        (gradient, "<linearGradient>"),
    ] {
        folder.write("star.svg", STAR.replace("MORE", more));
        assert_has(&folder.refused("make a.toml"), &["star.svg", name]);
    }
}

#[test]
fn a_rulebook_with_a_table_is_not_taken_for_a_map() {
    let folder = Folder::new();
    let prose =
        "Roll two dice when the party leaves the road, and read what it meets from this table.\n\n";
    folder.write(
        "dice.md",
        format!("{prose}| Roll | Meets |\n|-|-|\n| 101 | forest |\n| 102 | hills |\n"),
    );
    assert_has(&Drawn::pdf(&folder.made("dice.md")).text(), &["party"]);
    for rules in [
        "Roll | Meets\n-|-\n1-10 | wolves\n11-20 | nobody\n",
        "Roll | Meets\n-|-\n01-10 | wolves\n",
        "1.1 Set up, then roll.\n\n1.2 Move, then fight.\n\n1.3 Rest, then heal.\n",
        "### 1. Storm\n**Effect:** Pay 1, 2, or 3 coins.\n\n1944 was a hard year.\n",
    ] {
        folder.write("rules.md", format!("{prose}{rules}"));
        assert_has(&Drawn::pdf(&folder.made("rules.md")).text(), &["party"]);
    }
    for (text, word) in [
        ("# Wars\n\n1805 Austerlitz\n1812 Borodino\n", "Borodino"),
        (
            "# Weather\n\n| d6 | Sky |\n|-|-|\n| 1 | Rain |\n| 2-6 | Sun |\n",
            "Rain",
        ),
    ] {
        folder.write("rules.md", text);
        assert_has(&Drawn::pdf(&folder.made("rules.md")).text(), &[word]);
    }
    // Either reading of these would lose words or print a referee's notes.
    for cells in [
        "0101 forest\n0102 hills\n",
        "1910 forest\n",
        "1000 tower\n2500 keep\n5000 castle\n",
        "0600 dawn\n0900 march\n",
    ] {
        folder.write("notes.md", format!("{prose}{cells}"));
        assert_has(
            &folder.refused("make notes.md --view players"),
            &["a map or a text", "notes.md:3"],
        );
    }
    let key = "| Hex | Terrain | Secret |\n|-|-|-|\n| 0101 | forest | yes |\n\n`<!--`";
    folder.write("key.md", key);
    assert_has(&folder.refused("make key.md --view players"), &["key.md:5"]);
    let key = "| # | Terrain | Secret |\n|-|-|-|\n| 0101 | forest | yes |\n";
    folder.write("key.md", format!("{prose}{key}"));
    assert_has(&folder.refused("make key.md"), &["--headings hex=1"]);
    folder.write("key.md", "## 0101 Lair (secret)\n\nA dragon.");
    assert_has(
        &folder.refused("make key.md --view players"),
        &["would show all"],
    );
    folder.write("key.md", format!("Go.\n\n{}", key.replace('#', "Hex")));
    assert_has(&folder.refused("make key.md"), &["--headings hex=1"]);
    folder.write("book.toml", "part = [{ file = 'key.md' }]");
    assert_eq!(
        folder.report("book.toml")["warning_codes"][0],
        "text-beside-key"
    );
    folder.write("prices.md", "# Prices\n\n1000 castle\n1500 tower\n");
    assert_has(&folder.refused("make prices.md"), &["a map or a text"]);
    folder.write("map.md", "# The vale\n0101 forest\n0102 hills\n");
    assert!(
        !Drawn::pdf(&folder.made("map.md"))
            .text()
            .contains("0101 forest")
    );
    folder.write(
        "key.md",
        format!("{prose}| Hex | Terrain |\n|-|-|\n| 0101 | forest |\n| 0102 | hills |\n"),
    );
    assert_has(&folder.refused("make key.md"), &["--headings hex=1"]);
    assert!(
        !Drawn::pdf(&folder.made("key.md --headings hex=1"))
            .text()
            .contains("party")
    );
}

#[test]
fn an_empty_field_keeps_its_place_and_a_bad_one_names_its_row() {
    let folder = with_units("bottom = '{Attack}-{Move}'\nfill = '{Side}'");
    folder.write("units.csv", "Attack,Move,Side\n,6.0,red\n");
    assert!(
        Drawn::pdf(&folder.made("a.toml"))
            .words
            .iter()
            .any(|it| it.text == "•-6")
    );
    folder.write("units.csv", "Attack,Move,Side\n1,6,red\n2,6,German\n");
    assert_has(&folder.refused("make a.toml"), &["units.csv:3", "German"]);
}

#[test]
fn an_icon_with_unseen_parts_takes_the_ink_and_its_image_is_see_through() {
    let folder = Folder::new();
    let unseen =
        "<rect width='10' height='10' fill-opacity='0'/><g style='display:none'><text>A</text></g>";
    folder.write(
        "star.svg",
        STAR.replace("#123456", "#1e1e1e").replace("MORE", unseen),
    );
    folder.write("a.toml", "tiles = [{ shape = 'round', size = 30, picture = 'star.svg', color = 'red', back-text = 'B' }]");
    folder.ok("make a.toml --paper fit --format png --dpi 50 -o piece");
    let pixels = image::load_from_memory(&folder.read("piece-1.png"))
        .unwrap()
        .into_rgba8();
    assert_eq!(pixels.get_pixel(0, 0).0[3], 0);
    assert!(pixels.pixels().any(|it| it.0 == [255, 0, 0, 255]));
}

#[test]
fn a_white_icon_shows_on_a_white_piece_and_stays_white_on_a_red_one() {
    let folder = Folder::new();
    folder.write(
        "star.svg",
        STAR.replace("#123456", "white").replace("MORE", ""),
    );
    for (fill, level) in [("white", 0), ("red", 255)] {
        folder.write(
            "a.toml",
            format!("tiles = [{{ size = 30, picture = 'star.svg', fill = '{fill}' }}]"),
        );
        let png = folder.made("a.toml --paper fit --format png --dpi 50");
        let pixels = image::load_from_memory(&png).unwrap().into_rgb8();
        assert_eq!(
            pixels.get_pixel(pixels.width() / 2, pixels.height() / 2).0,
            [level; 3]
        );
    }
}
