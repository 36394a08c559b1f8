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
    assert!(
        toml(
            "key.csv",
            "The Vale,,\n,,\nhex,terrain,name\n0101,forest,\n"
        )
        .contains("title = \"The Vale\"")
    );
}

#[test]
fn rows_about_one_cell_are_merged_and_a_clash_names_both() {
    let merged = format!("{HEADING}0101,hills,OAKHAM,A town.\n0101,hills,,A well.\n0101,,Cave,");
    assert_eq!(warnings("a.csv", &merged), []);
    assert!(toml("a.csv", &merged).contains("symbol = \"hills, cave\""));
    assert!(toml("a.csv", &merged).contains("text = \"OAKHAM\""));
    let clash = made("a.csv", "hex,terrain\n0101,forest\n0102,lake\n101,hills\n");
    let message = clash.warnings()[0].message(Lang::En);
    assert!(
        message.starts_with("line 4") && message.contains("`forest` on line 2"),
        "{message}"
    );
}

#[test]
fn a_table_for_dice_is_not_taken_for_cells() {
    let clean = "Hex,Terrain\n0101,forest\n0201,water";
    let text = "Hex,Terrain\n0101,forest\n\nd100,Encounter\n1-60,Wolves\n61,Bandits\n100,Dragon\n0201,water";
    assert_eq!(toml("a.csv", text), toml("a.csv", clean));
    assert_eq!(warnings("a.csv", text), [("other-table", Some(4))]);
    for other in [
        "Hex,Terrain\n0101,forest\n0201,water\n\nValue,Item\n250,Silver cup",
        "X,Y,Terrain\n1,1,forest\n2,1,water\n\nMin,Max,Monster\n1,3,Wolves",
        "Hex,Terrain,,Hex,Terrain\n0101,forest,,0201,water\n,,,d6,Weather\n,,,1,Rain",
        "Hex,Terrain\n0101,forest\n0201,water\nHex,Rumour,True?\n0201,Dragon hoard,yes",
    ] {
        assert_eq!(toml("a.csv", other), toml("a.csv", clean), "{other}");
        assert!(!warnings("a.csv", other).is_empty(), "{other}");
    }
}

#[test]
fn a_key_may_be_a_table_in_a_markdown_note() {
    let note =
        "# The Vale\n\nHex | Terrain\n--- | ---\n**0101** | [[forest]]\n0201 | [water](sea.md)\n";
    let clean = "The Vale\nHex,Terrain\n0101,forest\n0201,water";
    assert_eq!(toml("vale.md", note), toml("vale.md", clean));
}

#[test]
fn a_bad_row_costs_only_itself() {
    let text = format!(
        "{HEADING}0101,hills\nnorth,hills\n\n0102,hills,\"Mine\n0103,water,\n0201,lake,\"Old Mill\"\n901.901,lake\n,,Done so far:"
    );
    let expected = [
        ("not-an-address", 3),
        ("open-quote", 5),
        ("stray-cell", 8),
        ("no-address", 9),
    ];
    assert_eq!(
        warnings("a.csv", &text),
        expected.map(|(code, line)| (code, Some(line)))
    );
    assert_eq!(made("a.csv", &text).fields()[0].cells, 6);
    assert!(toml("a.csv", &text).contains("at = \"0103\"\nfill"));
    assert!(error("a.csv", "terrain,hex\nhills,north\n").starts_with("line 2, column 2: `north`"));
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
    let prose =
        "0101,,\"A cave, in the forest by the lake.\"\n0102,,Old ruins stand on a hill here";
    assert!(!toml("a.csv", prose).contains("[[cells]]"));
    assert_eq!(warnings("a.csv", prose)[0].0, "unused-columns");
    assert!(toml("a.csv", "Location,Terrain\n0101,lake").contains("symbol = \"lake\""));
}

#[test]
fn an_instruction_is_no_title_and_unused_columns_are_named() {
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
fn a_remark_or_a_range_is_not_drawn_and_its_line_is_named() {
    let text = "Hex,Terrain,Name,Location\n0101,hills (gold)\n0102,lake,Old Mine [secret]\n\
                0103,lake,,Oakham: vampire\n0104,lake,,Secret door\n0201-0203,lake";
    let clean = "Hex,Terrain,Name\n0101,hills\n0102,lake,Old Mine\n0103,lake,Oakham\n0104,lake";
    assert_eq!(toml("a.csv", text), toml("a.csv", clean));
    let lines = warnings("a.csv", text)
        .into_iter()
        .map(|(_, line)| line.unwrap());
    assert_eq!(Vec::from_iter(lines), [2, 3, 4, 5, 6]);
}
