//! A mistake is named, with its place and a way out, and changes no file.

use crate::folder::{Folder, assert_has, text};

#[test]
fn a_mistake_in_a_file_is_shown_at_its_line() {
    let folder = Folder::new();
    folder.write("a.pdf", "an earlier print");
    let cases: [(&str, &[&str]); 13] = [
        ("colums = 7", &["unknown key `colums`", "columns"]),
        ("template = 'sea-batle'", &["sea-batle", "sea-battle"]),
        ("holes = '1Б'", &["column 1 has no cell `1Б`", "1А", "1В"]),
        ("cell = 0", &["zero"]),
        ("cell = '-5mm'", &["negative"]),
        ("cell = nan", &["not a number"]),
        ("cell = '5 px'", &["unknown unit `px`", "25mm"]),
        ("cell = 25mm", &["quotes"]),
        ("margin = 200", &["no room"]),
        ("paper = 'leter'", &["unknown paper", "letter"]),
        ("letters = 'АБА'", &["repeats `А`"]),
        ("title = 'Остров 島'", &["島", "font"]),
        ("format = 2", &["format 2", "newer"]),
    ];
    for (line, parts) in cases {
        folder.write("a.toml", format!("lang = 'ru'\nlabels = 'left'\n{line}\n"));
        assert_has(
            &folder.refused("make a.toml"),
            &[parts, &["a.toml:3", line]].concat(),
        );
    }
}

#[test]
fn a_mistake_on_the_command_line_is_named() {
    let folder = Folder::new();
    let cases: [(&str, &[&str]); 18] = [
        ("sea-batle", &["sea-batle", "sea-battle"]),
        ("gone.toml", &["cannot read gone.toml"]),
        ("grid -o a.jpg", &["`.jpg`", ".pdf"]),
        ("grid -o a.svg --format png", &["does not match"]),
        ("grid --cell 10 --cell-side 5", &["`cell`", "`cell-side`"]),
        ("grid --landscape --portrait", &["both"]),
        ("grid --columns 0", &["`columns`", "from 1"]),
        ("grid --size 5 --letters АБВ", &["3 letters"]),
        ("grid --set nonsense", &["KEY=VALUE"]),
        ("grid --per-page 0", &["per-page"]),
        ("grid --per-page 3", &["2, 4, 6 or 8"]),
        ("grid --rules", &["rules"]),
        ("sea-battle --pieces", &["pieces"]),
        ("grid --seed 1", &["sea-battle"]),
        ("sea-battle --columns 3 --rows 3", &["fleet"]),
        ("sea-battle --fleet 11", &["11"]),
        (
            "checkers-1 --cell 45mm",
            &[
                "largest cell",
                "most cells",
                "smallest standard paper",
                "--tile",
                "4 pages",
            ],
        ),
        ("checkers-1 --cell 45mm --tile --overlap 300", &["overlap"]),
    ];
    for (line, parts) in cases {
        assert_has(&folder.refused(&format!("make {line}")), parts);
        assert_has(&folder.refused(&format!("check {line}")), parts);
    }
}

#[test]
fn a_flag_with_no_effect_is_never_passed_over_in_silence() {
    let folder = Folder::new();
    let idle = [
        "--dpi 600",
        "--svg-text",
        "--overlap 5",
        "--tile",
        "--fleet 2,1",
        "--padding 3",
        "--crown-rows 2",
    ];
    for flag in idle.into_iter().chain([
        "--high even --shape hexagon",
        "--arrange row",
        "--picture-opacity 0.5",
    ]) {
        let said = text(&folder.run(&format!("make grid {flag}")).stderr);
        assert_has(&said, &["no effect", &flag.split(' ').next().unwrap()[2..]]);
    }
    assert_has(
        &text(&folder.ok("book --format pdf --dpi 600").stderr),
        &["--dpi has no effect"],
    );
}

#[test]
fn an_unwritable_path_is_named() {
    let folder = Folder::new();
    folder.write("file", "mine");
    assert_has(
        &folder.failed(1, "make grid -o file/a.pdf"),
        &["cannot write file/a.pdf", "not a folder"],
    );
    // Of nine files the last cannot be written, so none is.
    folder.write("output/checkers-2.png/mine", "mine");
    assert_has(
        &folder.failed(1, "book --dpi 10"),
        &["checkers-2.png", "it is a folder"],
    );
}

#[test]
fn the_largest_cell_is_told_in_the_measure_that_was_given() {
    let folder = Folder::new();
    for key in ["cell-side", "cell-corners"] {
        let said = folder.refused(&format!("make grid --size 10 --{key} 40mm"));
        let before = said.split_once(&format!(" mm as `{key}`")).unwrap().0;
        let size = before.rsplit([' ', '(']).next().unwrap();
        folder.ok(&format!("check grid --size 10 --{key} {size}mm"));
    }
    assert_has(
        &folder.refused("make sea-battle --cell 15mm --per-page 4"),
        &["leave out `per-page`"],
    );
}
