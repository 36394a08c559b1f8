use super::read;
use crate::{Lang, Sheet};

fn toml(name: &str, text: impl AsRef<[u8]>) -> String {
    read(name, text.as_ref()).unwrap().unwrap().toml
}

fn error(name: &str, text: &str) -> String {
    Sheet::from_file(name, text)
        .unwrap_err()
        .message(Lang::En)
        .to_owned()
}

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
fn what_is_unclear_is_named_by_line_and_column() {
    assert!(
        error("key.csv", "terrain,hex\nforest,0101\n\nhills,north\n")
            .starts_with("line 4, column 2: `north`")
    );
    assert!(
        error("key.csv", "hex,terrain\n0101,forest\n101,hills\n").starts_with("line 3, column 1")
    );
    assert!(error("world.wxx", "\u{1f}\u{8b}").contains("Worldographer"));
    assert!(error("world.tmx", "<?xml version=\"1.0\"?>").contains("Tiled"));
}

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
        ["other-levels", "unknown-words"]
    );
    assert!(!toml("map.txt", text).contains("example.org"));
}

#[test]
fn a_sheet_file_under_another_name_is_still_one() {
    assert!(read("sheet.txt", b"rows = 3").unwrap().is_none());
}
