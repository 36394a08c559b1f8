//! A workbook is read as it looks. Each is written here as `.xlsx` and as `.ods`.

use std::io::{Cursor, Write};

use crate::{
    drawn::Drawn,
    folder::{Folder, assert_has},
};

/// Rows part their cells with `|`. A cell is a text; `<` or `^`, which is merged with the one on its
/// left or above; `=`, a formula with no value; or `value~format~shown`, a number. A row that starts
/// with `!` is hidden, and so is a column whose first cell ends with one.
type Sheet<'a> = (&'a str, &'a [&'a str]);

fn cells<'a>(rows: &[&'a str]) -> Vec<Vec<&'a str>> {
    let cells = |row: &&'a str| row.trim_start_matches('!').split('|').collect();
    rows.iter().map(cells).collect()
}

/// How many rows and columns the cell at a place spans.
fn span(cells: &[Vec<&str>], row: usize, column: usize) -> (usize, usize) {
    let below = cells[row + 1..]
        .iter()
        .take_while(|it| it.get(column) == Some(&"^"));
    let beside = cells[row][column + 1..].iter().take_while(|it| **it == "<");
    (1 + below.count(), 1 + beside.count())
}

fn zipped(files: &[(String, String)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(name, zip::write::SimpleFileOptions::default())
            .unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn xlsx(sheets: &[Sheet<'_>]) -> Vec<u8> {
    let place =
        |row: usize, column: usize| format!("{}{}", char::from(b'A' + column as u8), row + 1);
    let [mut listed, mut targets, mut formats] = [const { String::new() }; 3];
    let mut styles = vec!["<xf numFmtId='0'/>".to_owned()];
    let mut files = Vec::new();
    for (number, (name, rows)) in sheets.iter().enumerate() {
        let cells = cells(rows);
        let [mut columns, mut data, mut merges] = [const { String::new() }; 3];
        for (y, row) in cells.iter().enumerate() {
            data += &format!("<row r='{}' hidden='{}'>", y + 1, rows[y].starts_with('!'));
            for (x, cell) in row
                .iter()
                .enumerate()
                .filter(|(_, it)| !["<", "^"].contains(it))
            {
                let at = place(y, x);
                if y == 0 && cell.ends_with('!') {
                    columns += &format!("<col min='{0}' max='{0}' hidden='1'/>", x + 1);
                }
                data += &match Vec::from_iter(cell.trim_end_matches('!').split('~'))[..] {
                    ["="] => format!("<c r='{at}'><f>A1</f><v/></c>"),
                    [value, format, _] => {
                        let id = 200 + styles.len();
                        formats += &format!("<numFmt numFmtId='{id}' formatCode='{format}'/>");
                        styles.push(format!("<xf numFmtId='{id}'/>"));
                        format!("<c r='{at}' s='{}'><v>{value}</v></c>", styles.len() - 1)
                    }
                    ref text => {
                        format!("<c r='{at}' t='inlineStr'><is><t>{}</t></is></c>", text[0])
                    }
                };
                let (down, across) = span(&cells, y, x);
                if down + across > 2 {
                    merges += &format!(
                        "<mergeCell ref='{at}:{}'/>",
                        place(y + down - 1, x + across - 1)
                    );
                }
            }
            data += "</row>";
        }
        let sheet = format!(
            "<worksheet><cols>{columns}</cols><sheetData>{data}</sheetData><mergeCells>{merges}</mergeCells></worksheet>"
        );
        files.push((format!("xl/worksheets/{number}.xml"), sheet));
        listed += &format!("<sheet name='{name}' sheetId='{number}' r:id='r{number}'/>");
        targets += &format!(
            "<Relationship Id='r{number}' Type='{RELATIONS}/worksheet' Target='worksheets/{number}.xml'/>"
        );
    }
    const RELATIONS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let root = format!(
        "<Relationship Id='r' Type='{RELATIONS}/officeDocument' Target='xl/workbook.xml'/>"
    );
    let parts = [
        (
            "_rels/.rels",
            format!("<Relationships>{root}</Relationships>"),
        ),
        (
            "xl/workbook.xml",
            format!("<workbook xmlns:r='{RELATIONS}'><sheets>{listed}</sheets></workbook>"),
        ),
        (
            "xl/_rels/workbook.xml.rels",
            format!("<Relationships>{targets}</Relationships>"),
        ),
        (
            "xl/styles.xml",
            format!(
                "<styleSheet><numFmts>{formats}</numFmts><cellXfs>{}</cellXfs></styleSheet>",
                styles.concat()
            ),
        ),
    ];
    files.extend(parts.map(|(name, text)| (name.to_owned(), text)));
    zipped(&files)
}

fn ods(sheets: &[Sheet<'_>]) -> Vec<u8> {
    let visibility = |is_hidden: bool| if is_hidden { "collapse" } else { "visible" };
    let mut xml = String::new();
    for (name, rows) in sheets {
        let cells = cells(rows);
        xml += &format!("<table:table table:name='{name}'>");
        for cell in &cells[0] {
            xml += &format!(
                "<table:table-column table:visibility='{}'/>",
                visibility(cell.ends_with('!'))
            );
        }
        for (y, row) in cells.iter().enumerate() {
            xml += &format!(
                "<table:table-row table:visibility='{}'>",
                visibility(rows[y].starts_with('!'))
            );
            for (x, cell) in row.iter().enumerate() {
                let (down, across) = span(&cells, y, x);
                xml += &match cell.trim_end_matches('!').rsplit('~').next().unwrap() {
                    "<" | "^" => "<table:covered-table-cell/>".to_owned(),
                    "=" => "<table:table-cell table:formula='of:=[.A1]'/>".to_owned(),
                    shown => format!(
                        "<table:table-cell table:number-rows-spanned='{down}' table:number-columns-spanned='{across}'>\
                         <office:annotation><text:p>Zcomment</text:p></office:annotation><text:p>{shown}</text:p></table:table-cell>"
                    ),
                };
            }
            xml += "</table:table-row>";
        }
        xml += "</table:table>";
    }
    zipped(&[(
        "content.xml".to_owned(),
        format!("<office:spreadsheet>{xml}</office:spreadsheet>"),
    )])
}

/// Writes both workbooks, and gives each command with `FILE` as one of them.
fn both(folder: &Folder, sheets: &[Sheet<'_>], command: &str) -> [String; 2] {
    folder.write("a.xlsx", xlsx(sheets));
    folder.write("a.ods", ods(sheets));
    ["a.xlsx", "a.ods"].map(|name| command.replace("FILE", name))
}

const MAP: &str = "FILE --view players";
const CLASS: &str = "sea-battle --seed 1 --names FILE";
const TILES: &str = "grid --set tiles.1.from=FILE";

#[test]
fn a_workbook_gives_what_it_shows() {
    let folder = Folder::new();
    let cases: [(&str, &[&str], &str); 7] = [
        (
            MAP,
            &[
                "Vale|<|<|<",
                "Hex|Terrain|Name|Secret",
                "0101|lake|Za|yes",
                "0102|^|Zb|^",
                "0201|hills|Zc|^",
                "0202|hills|Top|",
            ],
            "Hex,Terrain,Name\n0101,lake\n0102,lake\n0201,hills\n0202,hills,Top",
        ),
        (
            TILES,
            &["Count|Text", "6|A", "^|B", "Horse|<", "2|C"],
            "Count,Text\n6,A\n6,B\n2,C",
        ),
        (
            CLASS,
            &[
                "№|ФИО|<|<|Телефон",
                "1|Орлова|Вера|Ильинична|555",
                "2|Ким Борис|<|<|556",
            ],
            "Орлова Вера Ильинична\nКим Борис",
        ),
        (
            CLASS,
            &["Name|Surname!", "Anna|Za", "!Zed|Zb", "Boris|Zc"],
            "Anna\nBoris",
        ),
        (
            MAP,
            &["Hex|Name!|Terrain", "0101|Za|lake", "!0909|Zb|lake"],
            "Hex,Terrain\n0101,lake",
        ),
        (
            TILES,
            &[
                "Text",
                "0.25~0%~25%",
                "7~000~007",
                "0.333333333333333~0.0~0.3",
                "0.0840277777777778~h:mm~2:01",
            ],
            "Text\n25%\n007\n0.3\n2:01",
        ),
        (
            MAP,
            &[
                "Hex|Terrain|Cost",
                "1.1~00.00~01.10|lake|=",
                "45567~dd.mm~02.10|hills|#N/A",
            ],
            "Hex,Terrain\n0110,lake\n0210,hills",
        ),
    ];
    for (command, rows, plain) in cases {
        folder.write("a.csv", plain);
        let expected = folder.made(&command.replace("FILE", "a.csv"));
        for command in both(&folder, &[("One", rows)], command) {
            assert!(folder.made(&command) == expected, "{command}: {rows:?}");
        }
    }
}

#[test]
fn a_cell_with_no_value_is_named() {
    let folder = Folder::new();
    for cell in ["=", "#N/A"] {
        for (command, heading, row) in [
            (MAP, "Hex|Secret", "0101"),
            (CLASS, "No|Name", "1"),
            (TILES, "Text|Count", "A"),
        ] {
            for command in both(
                &folder,
                &[("One", &[heading, &format!("{row}|{cell}")])],
                command,
            ) {
                assert_has(
                    &folder.refused(&format!("make {command}")),
                    &["cell B2", "no value"],
                );
            }
        }
    }
}

#[test]
fn hiding_the_secret_column_tells_no_secret() {
    let folder = Folder::new();
    for command in both(
        &folder,
        &[("One", &["Hex|Name|Secret!", "0101|Zlair|yes"])],
        MAP,
    ) {
        assert_has(
            &folder.refused(&format!("make {command}")),
            &["“Secret”", "is hidden"],
        );
    }
}

#[test]
fn of_two_class_lists_the_user_chooses() {
    let folder = Folder::new();
    let sheets: [Sheet<'_>; 3] = [
        ("Notes", &["Hello"]),
        ("5 A", &["Name", "Anna"]),
        ("5 B", &["Name", "Boris"]),
    ];
    for command in both(&folder, &sheets, CLASS) {
        let question = folder.refused(&format!("make {command}"));
        assert_has(&question, &["--headings sheet=5-a", "--headings sheet=5-b"]);
        assert!(!question.contains("Notes"));
        let chosen = folder.made(&format!("{command} --headings sheet=5-b"));
        assert_has(&Drawn::pdf(&chosen).text(), &["Boris"]);
    }
}
