//! Figures, maps and files for a print shop.

use serde_json::json;

use crate::{
    drawn::Drawn,
    folder::{Folder, assert_has, project_files, text},
};

#[test]
fn each_figure_of_the_book_is_cropped_and_has_no_warning() {
    let folder = Folder::with("examples/figures");
    let names: Vec<String> = project_files("examples/figures", "toml")
        .iter()
        .map(|path| path.file_name().unwrap().to_string_lossy().into_owned())
        .collect();
    for report in folder.report(&names.join(" ")).as_array().unwrap() {
        assert!(
            report["warnings"] == json!([])
                && report["pages"] == 1
                && report["paper"]["width_mm"].as_f64() < Some(150.0),
            "{report}"
        );
    }
    folder.ok(&format!("make {} --format svg -o out", names.join(" ")));
    assert_eq!(folder.names().len(), 2 * names.len());
}

#[test]
fn a_fleet_that_breaks_the_rules_is_named_unless_it_is_the_wrong_example() {
    let folder = Folder::new();
    let warnings = |more: &str| {
        folder.write(
            "s.toml",
            format!("template = 'sea-battle'\nlang = 'en'\n[[ship]]\nat = '1A > 1C'\n[[ship]]\nat = '2D'\n{more}"),
        );
        folder.report("s.toml")["warnings"].to_string()
    };
    assert_has(&warnings(""), &["1A", "2D"]);
    assert_eq!(warnings("wrong = true"), "[]");
}

#[test]
fn a_bad_address_points_at_itself_and_names_the_nearest_cell() {
    let folder = Folder::new();
    let said = |table: &str| {
        folder.write(
            "s.toml",
            format!("size = 4\nnumbering = 'wargame'\n{table}"),
        );
        folder.refused("check s.toml")
    };
    assert_has(
        &said("[[region]]\nat = '0101, 0509'"),
        &["s.toml:4:13", "0404"],
    );
    assert_has(
        &said("[[edge]]\nat = '0101 | 0303'"),
        &["0101", "0303", "edge"],
    );
}

#[test]
fn another_tools_map_and_its_sheet_file_give_one_page() {
    let folder = Folder::with("examples/maps");
    for name in ["marches.txt", "valley.csv"] {
        folder.ok(&format!("new {name} -o {name}.toml"));
        assert!(
            folder.made(name) == folder.made(&format!("{name}.toml")),
            "{name}"
        );
        assert_eq!(folder.report(name)["warnings"], json!([]));
    }
}

#[test]
fn drawing_tables_add_to_those_beneath() {
    let folder = Folder::new();
    let (star, tan) = ("{at='1A',mark='star'}", "{at='2B',fill='tan'}");
    for board in [
        "size = 3\ncells = [CELLS]",
        "size = 3\nfield = [{ cells = [CELLS] }]",
    ] {
        folder.write("a.toml", board.replace("CELLS", star));
        folder.write(
            "both.toml",
            board.replace("CELLS", &format!("{star}, {tan}")),
        );
        let expected = folder.made("both.toml");
        let flag = format!("cells=[{}]", tan.replace('\'', "\""));
        assert!(
            folder.made(&format!("a.toml --set '{flag}'")) == expected,
            "{board}"
        );
        assert!(folder.made("a.toml --set cells=[]") == folder.made("grid --size 3"));
        folder.write(
            "c.toml",
            format!("[[sheet]]\nfile = 'a.toml'\ndpi = 10\ncells = [{tan}]"),
        );
        folder.ok("publish c.toml -o site");
        assert!(folder.read("site/a.pdf") == expected, "{board}");
    }
    let key = "Hex,Terrain,Name\n0101,forest,Oakham\n0202,lake,";
    folder.write("key.csv", key);
    folder.write(
        "book.toml",
        "[[part]]\nfile = 'key.csv'\ncells = [{ at = '0201', text = 'Camp' }]",
    );
    let words = crate::drawn::Drawn::pdf_words(&folder.made("book.toml"))[0].text();
    assert_has(&words, &["Oakham", "forest", "Camp"]);
}

#[test]
fn a_bleed_sets_the_boxes_and_each_job_has_a_layer() {
    let folder = Folder::new();
    let line = "grid --size 3 --paper a5 --portrait --gap 3 --bleed 3 --fill gold --labels inside";
    let pdf = lopdf::Document::load_mem(&folder.made(line)).unwrap();
    let page = pdf.get_dictionary(pdf.page_iter().next().unwrap()).unwrap();
    let width = |name: &[u8]| {
        let edges = page.get(name).unwrap().as_array().unwrap();
        ((edges[2].as_float().unwrap() - edges[0].as_float().unwrap()) * 25.4 / 72.0).round()
    };
    assert_eq!([width(b"TrimBox"), width(b"BleedBox")], [148.0, 154.0]);
    assert!(pdf.catalog().unwrap().has(b"OCProperties"));
    assert_has(
        &text(&folder.made(&format!("{line} --format svg"))),
        &[
            "inkscape:groupmode=\"layer\"",
            "inkscape:label=\"cut\"",
            "inkscape:label=\"artwork\"",
        ],
    );
}

#[test]
fn pages_keeps_the_pages_named_and_a_kit_has_bookmarks() {
    let folder = Folder::new();
    let pages = Drawn::pdf_pages(&folder.made("checkers-1 --rules --pieces --pages 2 --lang en"));
    assert!(pages.len() == 1 && pages[0].text().contains("Rules"));
    let kit = lopdf::Document::load_mem(&folder.made("checkers-1 --rules --pieces")).unwrap();
    assert_eq!(
        kit.get_toc()
            .unwrap()
            .toc
            .iter()
            .map(|entry| entry.page)
            .collect::<Vec<_>>(),
        [1, 2, 3]
    );
}

#[test]
#[ignore = "needs outside readers and fonts"]
fn other_peoples_fonts_open_in_outside_readers_and_hebrew_runs_leftward() {
    let folder = Folder::new();
    for (font, title) in [
        ("opentype/cantarell/Cantarell-Regular.otf", "Остров"),
        ("truetype/dejavu/DejaVuSans.ttf", "שלום"),
    ] {
        folder.ok(&format!(
            "make grid --size 2 --font /usr/share/fonts/{font} --title '{title} ⚓' -o a.pdf"
        ));
        let read = folder.shell("qpdf --check a.pdf >/dev/null && gs -q -o /dev/null -sDEVICE=nullpage -dPDFSTOPONERROR a.pdf && pdftotext a.pdf -");
        assert!(
            read.status.success() && read.stderr.is_empty(),
            "{font}: {}",
            text(&read.stderr)
        );
        assert_has(&text(&read.stdout), &[title, "⚓"]);
    }
    folder.ok("make grid --qr https://example.org/ИГРЫ/ --dpi 150 -o qr.png");
    assert_eq!(
        text(&folder.shell("zbarimg -q --raw --nodbus qr.png").stdout).trim(),
        "https://example.org/ИГРЫ/"
    );
}

#[test]
#[ignore = "needs an outside validator"]
fn the_examples_and_templates_follow_the_schema() {
    let files = ["templates", "examples", "examples/figures"]
        .map(|folder| project_files(folder, "toml"))
        .concat();
    let script = "import json, sys, tomllib, jsonschema\nschema = json.load(open(sys.argv[1]))\nfor name in sys.argv[2:]: jsonschema.validate(tomllib.load(open(name, 'rb')), schema)";
    let output = std::process::Command::new("/usr/bin/python3")
        .args(["-c", script])
        .arg(crate::folder::project("docs/sheet.schema.json"))
        .args(files)
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", text(&output.stderr));
}
