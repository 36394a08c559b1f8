//! Class lists and map keys, as spreadsheet programs save them. `tests/fixtures/tables/README.md`
//! says what the workbooks hold.

use std::io::{Cursor, Read, Write};

use crate::{
    drawn::Drawn,
    folder::{Folder, assert_has, text},
};

const FIXTURES: &str = "tests/fixtures/tables";
const CLASS: &str = "sea-battle --seed 1 --names";

/// `workbook` with `old` replaced in each of its parts.
fn edited(workbook: &[u8], old: &str, new: &str) -> Vec<u8> {
    let mut archive = zip::ZipArchive::new(Cursor::new(workbook)).unwrap();
    let mut out = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for name in Vec::from_iter(archive.file_names().map(|name| name.unwrap().into_owned())) {
        let mut part = Vec::new();
        archive
            .by_name(&name)
            .unwrap()
            .read_to_end(&mut part)
            .unwrap();
        out.start_file(name, zip::write::SimpleFileOptions::default())
            .unwrap();
        out.write_all(text(&part).replace(old, new).as_bytes())
            .unwrap();
    }
    out.finish().unwrap().into_inner()
}

#[test]
fn a_class_list_of_any_kind_prints_only_its_names() {
    let folder = Folder::with(FIXTURES);
    folder.write(
        "class.tsv",
        "Фамилия\tИмя\tТелефон\nИванова\tАнна\t+7 900\nЁлкин\tПётр\t+7 901",
    );
    let typed = folder.made(&format!("{CLASS} 'Иванова Анна, Ёлкин Пётр'"));
    assert_has(&Drawn::pdf(&typed).text(), &["Вариант 1. Иванова Анна"]);
    folder.write("5a", "Иванова Анна\nЁлкин Пётр");
    for file in ["class.xlsx", "class.ods", "class.tsv", "5a"] {
        let output = folder.ok(&format!("make {CLASS} {file} -o -"));
        assert!(output.stdout == typed, "{file}");
        assert_has(&text(&output.stderr), &["read 2 names"]);
    }
    folder.write("empty.txt", "");
    assert_has(
        &folder.refused(&format!("make {CLASS} empty.txt")),
        &["no names in empty.txt"],
    );
}

#[test]
fn a_key_in_a_workbook_is_the_key_in_a_csv() {
    let folder = Folder::with(FIXTURES);
    let csv = "Hex,Terrain,Name\n0109,forest,\n0110,hills,Old Mill\n0209,lake,\n0210,water,";
    folder.write("key.csv", csv);
    for file in ["key.xlsx", "key.ods"] {
        assert!(folder.made(file) == folder.made("key.csv"), "{file}");
    }
}

#[test]
fn a_workbook_that_is_damaged_or_would_fill_the_memory_is_refused() {
    let folder = Folder::with(FIXTURES);
    let repeated = "<table:table-cell table:number-columns-repeated=\"16000\" office:value-type=\"float\" office:value=\"1\"/>";
    let rows = format!(
        "<table:table-row table:number-rows-repeated=\"6000\">{repeated}</table:table-row></table:table>"
    );
    folder.write(
        "repeats.ods",
        edited(&folder.read("key.ods"), "</table:table>", &rows),
    );
    let far = "<row r=\"1048576\"><c r=\"XFD1048576\"><v>1</v></c></row></sheetData>";
    folder.write(
        "far.xlsx",
        edited(&folder.read("key.xlsx"), "</sheetData>", far),
    );
    for file in ["repeats.ods", "far.xlsx"] {
        assert_has(
            &folder.refused(&format!("make {file}")),
            &["more than 2000000 cells"],
        );
    }
    folder.write("cut.xlsx", &folder.read("key.xlsx")[..900]);
    assert_has(
        &folder.refused("make cut.xlsx"),
        &["cannot be read as a workbook"],
    );
    folder.write("old.xls", "");
    assert_has(&folder.refused("make old.xls"), &[".xlsx, .ods or CSV"]);
}
