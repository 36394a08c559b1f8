use super::*;

const HEADING: &str = "Hex,Terrain,Settlement,Description\n";

#[test]
fn a_key_is_the_same_however_a_spreadsheet_saves_it() {
    let clean = toml(
        "key.csv",
        "hex,terrain,name\n0101,forest,\n0102,hills,Old Mill\n0201,water,\n",
    );
    for saved in [
        "\u{feff}Hex #;Terrain type;Place name\r\n101;Forest;\r\n;;\r\n102;Hills;Old Mill\r\n201;Water;\r\n",
        "sep=;\nName;X;Y;Biome;Notes\n;1;1;forest;\"a, b\nc\"\nOld Mill;1;2;hills;\n;2;1;water;",
        "```csv\nhex,terrain,name\n0101,forest,\n0102,hills,Old Mill\n0201,water,\n```\n",
        "| Hex | Terrain | Name |\n|:--|---|---|\n| 0101 | forest | |\n| 0102 | hills | Old Mill |\n| 0201 | water | |",
        "Hex,Terrain,,Hex,Terrain,Name\n0101,forest,,0102,hills,Old Mill\n0201,water",
        "Hex,Terrain\n0101,forest\n0201,water\n\nName,Terrain,Hex\nOld Mill,hills,0102",
        "0101\tforest\n0102\thills\tOld Mill\n0201\twater\n",
        "1,1,forest\r1,2,hills,Old Mill\r2,1,water\r",
        "\"=\"\"0101\"\"\",forest\n'0102,hills,\"Old Mill\"\n02.01,water\n",
    ] {
        assert_eq!(toml("key.csv", saved), clean, "{saved}");
    }
    for above in [
        "The Vale,,\n,,",
        "# Exported: 2019-07-03",
        "see example.org first",
        "GM map: the duke is a lich",
    ] {
        for heading in ["hex,terrain,name\n", ""] {
            let saved = format!(
                "{above}\n{heading}0101,forest,\n0102,hills,Old Mill\n0201,water,\nTotal,3"
            );
            assert_eq!(toml("key.csv", &saved), clean, "{saved}");
        }
    }
}

#[test]
fn rows_about_one_cell_are_merged_and_a_clash_names_both() {
    let merged = format!("{HEADING}0101,hills,OAKHAM,A town.\n0101,hills,,A well.\n0101,,Cave,");
    assert_eq!(warnings("a.csv", &merged), []);
    assert!(toml("a.csv", &merged).contains("symbol = \"hills, cave\""));
    assert!(toml("a.csv", &merged).contains("text = \"OAKHAM\""));
    let message = error("a.csv", "hex,terrain\n0101,forest\n0102,lake\n101,hills\n");
    assert!(
        message.starts_with("line 4") && message.contains("`forest` on line 2"),
        "{message}"
    );
}

#[test]
fn a_table_that_does_not_say_what_it_is_is_asked_about_and_every_answer_works() {
    for (table, code, answer) in [
        (
            "01,02,,0102,,OAKHAM,1700000002,Tom Reed,\"A market town.\"",
            "no-address-column",
            "x=1,y=2,name=6",
        ),
        (
            "0101,forest,Oakham,Tom Reed",
            "no-address-column",
            "hex=1,terrain=2,name=3",
        ),
        (
            "0101,forest,x\n0102,lake,",
            "no-address-column",
            "hex=1,terrain=2,name=none",
        ),
        (
            "Loc,Terrain,Name\n0101,forest,Oakham",
            "no-address-column",
            "hex=1,terrain=2",
        ),
        (
            "q,r,Terrain\n1,2,forest",
            "no-address-column",
            "x=1,y=2,terrain=3",
        ),
        (
            "Hex,Real name,Player name\n0101,Lair,Hill",
            "column-in-doubt",
            "name=3",
        ),
        (
            "Hex,Name,Name for players\n0101,Lair,Hill",
            "column-in-doubt",
            "name=3",
        ),
        (
            "Hex,Terrain,Terrain\n0101,lake,hills",
            "column-in-doubt",
            "terrain=2",
        ),
        (
            "Hex,Terrain,GM only\n0101,lake,yes\n0102,lake,no",
            "ticks-in-doubt",
            "secret=3",
        ),
        (
            "Hex,Terrain,Not secret\n0101,lake,x\n0102,lake,",
            "ticks-in-doubt",
            "public=3",
        ),
        (
            "Hex,Terrain,Не разведано\n0101,lake,да",
            "ticks-in-doubt",
            "unexplored=3",
        ),
        ("Hex,Terrain,\n0101,lake,*", "ticks-in-doubt", "ignore=3"),
    ] {
        let question = refusal("a.csv", table);
        assert_eq!(question.code(), code, "{table}");
        let offered = question.remedies().iter().flat_map(|hint| &hint.remedy);
        let offered = Vec::from_iter(offered.flat_map(|(_, value)| value.as_deref()));
        assert!(offered.contains(&answer), "{question}");
        for headings in offered {
            let sheet = Sheet::from_file("a.csv", table)
                .unwrap()
                .set("headings", headings);
            assert!(sheet.unwrap().layout().is_ok(), "{table}: {headings}");
        }
    }
}

#[test]
fn a_class_list_or_counters_never_become_a_map() {
    for (table, advice) in [
        (
            "№;ФИО;День рождения;Телефон\n1;Иванова Анна;14.03;+7 900 555-01-10",
            "--names a.csv",
        ),
        ("Name,Cell\nIda Marsh,0101", "--names a.csv"),
        ("1;Иванова Анна;14.03", "--names a.csv"),
        (
            "Count,Name,Fill,Attack\n12,Archers,red,3\n4,Knights,blue,5",
            "[[tiles]]",
        ),
    ] {
        let error = refusal("a.csv", table);
        assert!(error.to_string().contains(advice), "{error}");
    }
}

#[test]
fn a_key_may_be_a_table_in_a_markdown_note() {
    let note = "# The Vale\n\nHex | Terrain\n--- | ---\n**0101** | [[forest]]\n0201 | [water](sea.md)\n<!-- 0301 | cave -->\nThat is all.";
    let clean = "Hex,Terrain\n0101,forest\n0201,water";
    assert_eq!(toml("vale.md", note), toml("vale.md", clean));
}

#[test]
fn a_row_that_cannot_be_drawn_is_refused_at_its_line() {
    let start = format!("{HEADING}0101,hills\n0102,hills\n0201,lake\n0202,lake\nThe north\n\n");
    assert_eq!(warnings("a.csv", &start), []);
    for (row, code) in [
        ("north,hills", "not-an-address"),
        ("0201-0203,lake", "not-an-address"),
        ("d100,Encounter\n61,Bandits", "not-an-address"),
        (",hills,Mine", "no-address"),
        ("0103,hills,\"Mine\n0104,water,\"Old Mill\"", "open-quote"),
        ("901.901,lake", "stray-cell"),
        ("0103,A long and windy moor with no end.", "prose-terrain"),
        ("0103,#N/A", "cell-without-value"),
    ] {
        assert_eq!(
            refused("a.csv", &format!("{start}{row}")),
            (code, 8),
            "{row}"
        );
    }
}

#[test]
fn a_name_is_a_label_and_prose_is_never_terrain() {
    for heading in ["Feature", "Location"] {
        let file = toml(
            "a.csv",
            format!("Hex,Terrain,{heading}\n0101,lake,Lake Mirror\n0102,hills,Black Tower"),
        );
        assert!(
            file.contains("name = \"lake\"") && file.contains("text = \"Lake Mirror\""),
            "{file}"
        );
        assert!(
            file.contains("symbol = \"hills, tower\"") && file.contains("text = \"Black Tower\"")
        );
    }
    let prose = toml("a.csv", "0101,lake,\"A cave, in the forest by the lake.\"");
    assert!(prose.contains("description = \"A cave") && !prose.contains("text = "));
    assert!(toml("a.csv", "Location,Terrain\n0101,lake").contains("symbol = \"lake\""));
}

#[test]
fn unused_columns_are_named() {
    let text = "DO NOT SORT THIS SHEET\nHex,Terrain,GM notes,Rumours\n0101,lake,Lair,Deep";
    let file = toml("a.csv", text);
    assert!(
        !["title", "Lair", "Deep"]
            .iter()
            .any(|words| file.contains(words)),
        "{file}"
    );
    let document = made("a.csv", text);
    assert!(
        document.warnings()[0]
            .message(Lang::En)
            .ends_with("“GM notes”, “Rumours”")
    );
}

#[test]
fn an_address_saved_as_a_decimal_keeps_its_row() {
    let clean = toml("a.csv", "0109,lake\n0110,hills\n0111,forest");
    assert_eq!(toml("a.csv", "1.09,lake\n1.1,hills\n1.11,forest"), clean);
    assert_eq!(toml("a.csv", "1,09;lake\n1,1;hills\n1,11;forest"), clean);
    assert_eq!(toml("a.csv", "1.9,lake\n1.10,hills\n1.11,forest"), clean);
}

#[test]
fn names_in_latin_code_pages_are_read() {
    for (bytes, name) in [
        (&b"\xa3\xf3d\x9f"[..], "Łódź"),
        (b"\xc0 bord", "À bord"),
        (b"\xd0\xee\xf9\xe0", "Роща"),
    ] {
        let file = toml("a.csv", [b"Hex,Terrain,Name\n0101,town,", bytes].concat());
        assert!(file.contains(name), "{file}");
    }
}

#[test]
fn a_large_map_of_mixed_terrain_opens() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut text = String::new();
    for cell in 0..150 * 150 {
        let terrain = ["forest", "hills", "water"][random.usize(..3)];
        text += &format!("{},{},{terrain}\n", 1 + cell / 150, 1 + cell % 150);
    }
    assert_eq!(made("a.csv", &text).fields()[0].cells, 22_500);
}

#[test]
fn a_remark_is_for_the_referee_alone() {
    let text = "Hex,Terrain,Name,Location\n0101,hills (gold)\n0102,lake,Old Mine [secret]\n\
                0103,lake,,Oakham: vampire\n0104,lake,,Secret door";
    let clean = "Hex,Terrain,Name\n0101,hills\n0102,lake\n0103,lake,Oakham\n0104,lake";
    let players = |text: &str| {
        let sheet = Sheet::from_file("a.csv", text).unwrap();
        sheet
            .set("view", "players")
            .unwrap()
            .layout()
            .unwrap()
            .pdf()
            .unwrap()
    };
    assert!(players(text) == players(clean));
    let key = printed(&made("a.csv", text)).join(" ");
    for words in ["(gold)", "Old Mine", "vampire", "Secret door"] {
        assert!(key.contains(words), "{key}");
    }
}

#[test]
fn whatever_may_mark_a_secret_hides_it_or_is_asked_about() {
    let for_players = |text: &str, headings: &str| {
        let sheet = Sheet::from_file("a.csv", text)?.set("headings", headings)?;
        let document = sheet.set("view", "players")?.layout()?;
        Ok::<_, Diagnostic>(printed(&document).join(" "))
    };
    let shows_town_only =
        |words: String| assert!(words.contains("Town") && !words.contains("Lair"), "{words}");
    for (heading, open, hidden) in [
        ("Visibility", "public", "secret"),
        ("Status", "known", "hidden"),
        ("Secret (GM)", "", "a lich"),
    ] {
        let text = format!(
            "Hex,Terrain,Name,{heading}\n0101,forest,Town,{open}\n0102,hills,Lair,{hidden}"
        );
        assert_eq!(
            for_players(&text, "name=3").unwrap_err().code(),
            "ticks-in-doubt"
        );
        shows_town_only(for_players(&text, "secret=4").unwrap());
    }
    let top = "Hex,Terrain,Name\n0101,forest,Town";
    for rest in [
        "\n\nSecret places\n0102,hills,Lair",
        "\nSecret places\nHex,Terrain,Name\n0102,hills,Lair",
        " <!-- Lair -->",
    ] {
        shows_town_only(for_players(&format!("{top}{rest}"), "name=3").unwrap());
    }
    assert_eq!(
        refused("a.csv", &format!("{top}\n# 0201,hills,Lair")),
        ("not-an-address", 3)
    );
}
