use super::*;

#[test]
fn a_path_takes_the_neighbour_with_the_nearest_numbers() {
    // From 0101, the neighbours in column 2 are rows 0 and 1; from 0201, those in column 3 are rows
    // 1 and 2.
    assert!(
        toml("map.txt", "0101 grass\n0303 grass\n0101-0302-0304 river")
            .contains("0101 > 0201 > 0302 > 0303 > 0304")
    );
}

#[test]
fn a_map_keeps_its_addresses_and_its_low_even_columns() {
    let text = "include https://example.org/a.txt\n-0100 forest “Oak Ham” 20\n0000 blight cliff2\n0201 water\n-0300-0201 road \"Way\"\n020101 sand";
    let document = Sheet::from_file("map.txt", text).unwrap().layout().unwrap();
    let [odd, even] = ["-0100", "0000"].map(|address| document.cell(0, address).unwrap());
    assert_eq!((even.x - odd.x, even.y - odd.y), (1, 1));
    assert_eq!(
        document
            .warnings()
            .iter()
            .map(|it| it.code())
            .collect::<Vec<_>>(),
        ["include-not-read", "unknown-words"]
    );
    assert!(!toml("map.txt", text).contains("example.org"));
}

/// From the cell `from` to the cell `to`, in lines of centres.
fn step(text: &str, from: &str, to: &str) -> (i32, i32) {
    let document = made("map.txt", text);
    assert!(
        document.warnings().is_empty(),
        "{text}: {:?}",
        document.warnings()
    );
    let [from, to] = [from, to].map(|address| document.cell(0, address).unwrap());
    (to.x - from.x, to.y - from.y)
}

#[test]
fn obsidians_options_are_followed() {
    let cells = "0101 grass\n0102 grass\n0103 grass\n0303 lake\n0101-0303 road";
    let with = |options: &str| format!("{options}\n{cells}");
    assert_eq!(step(&with("option swap-even-odd"), "0101", "0201"), (1, -1));
    assert_eq!(step(&with("option horizontal"), "0101", "0102"), (1, 1));
    assert_eq!(
        step(
            &with("option horizontal\noption swap-even-odd"),
            "0101",
            "0102"
        ),
        (-1, 1)
    );
    for (format, address) in [
        ("{X}.{Y}", "03.02"),
        ("{X}, {Y}", "03, 02"),
        ("{Y}:{X}", "02:03"),
    ] {
        let text = with(&format!("option coordinates-format {format}"));
        assert!(
            printed(&made("map.txt", &text)).contains(&address.to_owned()),
            "{format}"
        );
    }
    assert_eq!(
        warnings("map.txt", &with("option curve 3")),
        [("option-not-followed", Some(1))]
    );
}

#[test]
fn labels_are_printed_as_their_reader_sees_them() {
    for (line, labels) in [
        ("0101 lake \"Notes/Peak|The Peak\"", "The Peak"),
        (
            "0101 lake \"Oakham\" \"The Deep\" 40 rotate(30) translate(1, 2)",
            "Oakham\nThe Deep",
        ),
        ("0101 lake \"Mill &amp; Ford\"", "Mill & Ford"),
        (
            "0101 starport-A size-7 gas \"Alba\" uwp=\"A788899-C\"",
            "Alba\nA788899-C\ngas",
        ),
        ("New Alba 0101 A788899-C N G", "New Alba\nA788899-C\nN G"),
    ] {
        let text = format!("{line}\n0303 lake");
        let document = made("map.txt", &text);
        assert_eq!(
            document.spec.fields[0]
                .paints
                .last()
                .unwrap()
                .look
                .text
                .as_deref(),
            Some(labels)
        );
        assert_eq!(warnings("map.txt", &text), [], "{line}");
    }
}

#[test]
fn an_unknown_word_colours_a_cell_with_no_ground_and_is_written_into_any_other() {
    let text = "0101 water dry\n0102 water haunted\n0103 blight";
    let document = made("map.txt", text);
    assert!(printed(&document).contains(&"haunted".to_owned()));
    let opaque = document.spec.fields[0]
        .paints
        .iter()
        .filter(|it| it.look.fill.is_some_and(|fill| fill.is_opaque()));
    assert_eq!(
        Vec::from_iter(opaque.map(|it| it.at[0].text.as_str())),
        ["0101, 0102", "0103"]
    );
}

#[test]
fn what_is_not_drawn_is_named_by_its_line() {
    let start =
        "0101 lake\n# 0105\nswamp2 attributes fill=\"red\"\n3rd edition\ninclude a/default.txt\n";
    let off_map = warnings("map.txt", &format!("{start}0909-0911 road"));
    assert_eq!(off_map, [("path-off-map", Some(6))]);
    for (line, code) in [
        ("01O2 water", "unread-line"),
        ("104 swamp", "unread-line"),
        (
            "include https://example.org/contrib/gridmapper.txt",
            "square-grid",
        ),
        (
            &format!("0102 town \"{}\"", "Long ".repeat(13)),
            "label-too-long",
        ),
    ] {
        assert_eq!(refused("map.txt", &format!("{start}{line}")), (code, 6));
    }
    assert!(
        made("map.txt", "99.01 hill\n100.01 hill")
            .cell(0, "100001")
            .is_some()
    );
}

#[test]
fn routes_of_different_kinds_differ() {
    let text = "0101 lake\n0303 lake\n0101-0103 trade\n0201-0203 communication\n0301-0303 ley\n0101-0301 rift";
    let document = made("map.txt", text);
    let pens = Vec::from_iter(
        document.spec.fields[0]
            .drawn_lines
            .iter()
            .map(|line| &line.pen),
    );
    assert!((0..4).all(|a| (0..a).all(|b| pens[a] != pens[b])));
}

#[test]
fn each_block_and_level_has_a_page_and_its_own_legend() {
    let text = "1066 was a year.\nSee 0101, 0102, and the map.\n## North\n```text-mapper\n0101 town \"Oakham\"\n```\n\
                ```text-mapper\n0101 lake \"Mere\"\n010101 cave\n```";
    let document = made("note.md", text);
    let on_pages = document.pages.iter().map(|page| {
        let mut words =
            Vec::from_iter(page.items().filter_map(|item| Some(item.as_text()?.text())));
        words.retain(|words| !["0101", "50 mm"].contains(&words.as_str()));
        words.sort();
        words.join("; ")
    });
    let expected = [
        "North; Oakham; town",
        "Map 2, level 0; Mere; lake",
        "Map 2, level 1; cave",
    ];
    assert_eq!(Vec::from_iter(on_pages), expected);
}

#[test]
fn a_warning_of_the_layout_points_at_the_users_own_label() {
    let long = "W".repeat(58);
    // There is no room for so many long names, however they are placed.
    let cells = (1..=12).flat_map(|x| (1..=12).map(move |y| (x, y)));
    let text = String::from_iter(cells.map(|(x, y)| format!("{x:02}{y:02} hill \"{long}\"\n")));
    let document = made("map.txt", &text);
    assert!(!document.warnings().is_empty());
    for warning in document.warnings() {
        let line = text.lines().nth(warning.line().unwrap() - 1).unwrap();
        assert!(warning.message(Lang::En).contains(&line[..4]), "{warning}");
        assert!(warning.to_string().contains("map.txt:"), "{warning}");
    }
}

#[test]
fn a_block_in_a_callout_is_read_and_one_in_a_comment_is_not() {
    let note = "> [!map]\n> ```text-mapper\n> 0101 town \"Oakham\"\n> <!--\n> 0102 cave \"Lair\"\n> -->\n> ```\n\
                %%\n```text-mapper\n0101 cave \"Lair\"\n```\n%%";
    assert_eq!(
        toml("note.md", note),
        toml("map.txt", "0101 town \"Oakham\"")
    );
}
