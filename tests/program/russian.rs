//! Help, errors and warnings follow `--lang`, or else the locale.

use crate::folder::{Folder, PROGRAM, assert_has, text};

fn said(line: &str) -> String {
    let output = Folder::new()
        .command(PROGRAM, line)
        .env("LC_ALL", "ru_RU.UTF-8")
        .output()
        .unwrap();
    text(&[output.stdout, output.stderr].concat())
}

#[test]
fn the_terminal_speaks_russian() {
    for line in [
        "--help",
        "make -h",
        "make --help",
        "book -h",
        "publish -h",
        "list",
        "check grid",
        "make",
        "mkae",
        "make grid --colums 3",
        "make grid --cell 900",
        "make no.toml",
        "make grid --dpi 90",
        "new grid",
    ] {
        let all = said(line);
        let english = all.split_whitespace().find(|word| {
            [
                "the", "error:", "Usage:", "Options:", "help:", "Print", "wrote",
            ]
            .contains(word)
        });
        assert!(
            all.contains(['а', 'е', 'о']) && english.is_none(),
            "{line}: {english:?}\n{all}"
        );
    }
    assert_has(&said("make grid --cell 900 --lang en"), &["error:"]);
    assert_has(
        &Folder::new().refused("--lang ru make grid --cell 900"),
        &["ошибка:"],
    );
}

#[test]
fn json_is_the_same_in_both_languages() {
    let line = "check grid --overlap 5 --json -q";
    assert_eq!(said(line), text(&Folder::new().ok(line).stdout));
}

#[test]
fn measures_have_a_decimal_comma() {
    for line in [
        "check sea-battle",
        "make sea-battle --cell 30.5mm --paper 200.5x300",
        "make grid --cell 0,1",
        "make grid --size 150 --labels left -o a.pdf",
        "make grid --size 2 --fill gray --line-color #999 -o a.pdf",
        "make grid --size 30 --cell 25 --tile --overlap 250.5",
        "make address-practice --cell 40.5",
    ] {
        let all = said(line);
        // The user's own flags are quoted as they were typed.
        let ours = all.lines().filter(|said| !said.contains("--"));
        let characters = Vec::from_iter(ours.flat_map(str::chars));
        let has = |sign: char| {
            characters
                .windows(3)
                .any(|it| it[0].is_ascii_digit() && it[1] == sign && it[2].is_ascii_digit())
        };
        assert!(has(',') && !has('.'), "{line}\n{all}");
    }
}
