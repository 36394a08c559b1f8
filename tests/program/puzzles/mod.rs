//! Puzzle books, proven from `check --json` by solvers that share no code with hexsheet's.

mod checkers;
mod classes;
mod pages;
mod sea_battle;
mod taught_steps;

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use crate::{
    drawn::Drawn,
    folder::{Folder, PROGRAM, assert_has, project, text},
};

/// A column, and a horizontal line of centres.
type At = (i64, i64);
const WAYS: [At; 6] = [(0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1)];

struct Puzzle(Value);

impl Puzzle {
    fn all(line: &str) -> Vec<Self> {
        let report = Folder::new().report(line);
        assert_eq!(report["warnings"], serde_json::json!([]), "{line}");
        report["puzzles"]
            .as_array()
            .unwrap()
            .iter()
            .cloned()
            .map(Self)
            .collect()
    }

    fn board(&self) -> BTreeMap<&str, At> {
        let place = |cell: &Value| {
            (
                cell["column"].as_i64().unwrap(),
                cell["row"].as_i64().unwrap(),
            )
        };
        self.0["cells"]
            .as_array()
            .unwrap()
            .iter()
            .map(|cell| (cell["address"].as_str().unwrap(), place(cell)))
            .collect()
    }

    fn cells<T: FromIterator<At>>(&self, list: &Value) -> T {
        let board = self.board();
        list.as_array()
            .unwrap()
            .iter()
            .map(|address| board[address.as_str().unwrap()])
            .collect()
    }
}

/// With their words only.
fn pages(line: &str) -> Vec<Drawn> {
    Drawn::pdf_words(&Folder::new().made(line))
}

/// The words of the pages whose title is `title`, with plain spaces.
fn part(pages: &[Drawn], title: &str) -> String {
    let own = pages.iter().filter(|page| page.words[0].text == title);
    Vec::from_iter(own.map(Drawn::text))
        .join(" ")
        .replace(['\u{a0}', '\n'], " ")
}

/// `3G` as a book prints it.
fn printed(address: &str) -> String {
    let (number, letter) = address.split_at(address.find(char::is_alphabetic).unwrap());
    format!("{number}-{}", letter.replace('З', "Зэ"))
}

#[test]
fn worksheets_name_true_neighbours_and_come_in_four_kinds() {
    let sheets = Puzzle::all("address-practice --puzzles 12");
    assert_eq!(
        sheets
            .iter()
            .map(|it| it.0["task"].as_str().unwrap())
            .collect::<BTreeSet<_>>()
            .len(),
        4
    );
    for sheet in sheets.iter().filter(|it| it.0["task"] == "neighbours") {
        let (given, board): (Vec<At>, BTreeSet<At>) = (
            sheet.cells(&sheet.0["given"]),
            sheet.board().into_values().collect(),
        );
        let near = given
            .iter()
            .flat_map(|at| WAYS.map(|way| (at.0 + way.0, at.1 + way.1)))
            .filter(|at| board.contains(at));
        assert_eq!(
            sheet.cells::<BTreeSet<At>>(&sheet.0["solution"]),
            near.collect()
        );
    }
}

#[test]
fn a_class_gets_a_variant_each_and_the_teacher_one_key() {
    let folder = Folder::new();
    folder.write("class.txt", "\u{feff}Аня\r\n\r\nБорис\r\nВера\r\n");
    for line in [
        "sea-battle-puzzles --puzzles 2 --size 6 --level easy",
        "sea-battle --seed 3",
    ] {
        let pages: Vec<String> =
            Drawn::pdf_words(&folder.made(&format!("{line} --names class.txt")))
                .iter()
                .map(Drawn::text)
                .collect();
        assert_eq!(
            ["Вариант 1. Аня", "Вариант 3. Вера", "Ключ для учителя"]
                .map(|words| pages.iter().any(|page| page.contains(words))),
            [true; 3],
            "{line}"
        );
    }
    assert_has(
        &folder.refused("make sea-battle-puzzles --puzzles 20 --copies 30"),
        &["600", "500"],
    );
}

#[test]
fn what_cannot_be_made_is_refused_with_advice_that_works() {
    let folder = Folder::new();
    for (line, advice, mended) in [
        (
            "sea-battle-puzzles --size 1 --fleet 1 --level hard",
            "`starter` gives",
            "sea-battle-puzzles --size 1 --fleet 1 --level starter --puzzles 1",
        ),
        (
            "checkers-puzzles --shape rhombus --size 9 --puzzles 2",
            "template's own board",
            "checkers-puzzles --puzzles 2",
        ),
        (
            "address-practice --labels none",
            "left, bottom",
            "address-practice",
        ),
        (
            "address-practice --labels inside",
            "left, bottom",
            "address-practice",
        ),
        (
            "checkers-puzzles --labels none",
            "left, bottom",
            "checkers-puzzles --labels inside --puzzles 1",
        ),
        (
            "sea-battle-puzzles --numbering slanted --lean left",
            "leave out `numbering`",
            "sea-battle-puzzles --numbering slanted --puzzles 1",
        ),
    ] {
        assert_has(&folder.refused(&format!("make {line}")), &[advice]);
        folder.ok(&format!("check {mended}"));
    }
}

#[test]
fn the_layout_is_checked_before_the_search_and_the_size_that_it_offers_fits() {
    let folder = Folder::new();
    // This board gives no puzzle, which only a search would tell.
    let said = folder.refused("make checkers-puzzles --start-rows 0 --cell 200mm");
    assert_has(&said, &["cells of 200 mm do not fit"]);
    for template in ["sea-battle-puzzles", "checkers-puzzles", "address-practice"] {
        let said = folder.refused(&format!("make {template} --cell 30mm"));
        let offered = said
            .split_once("that fits is ")
            .unwrap()
            .1
            .split(' ')
            .next()
            .unwrap();
        folder.ok(&format!("check {template} --cell {offered}mm"));
    }
}

/// Not expected values but a promise: seeds are printed, so `tests/fixtures/puzzle-seeds.txt` can
/// never change.
#[test]
fn a_seed_gives_the_same_book_on_any_number_of_cores_in_every_release() {
    for cores in ["1", "3"] {
        let answers = |template: &str| {
            let output = Folder::new()
                .command(
                    PROGRAM,
                    &format!("check {template} --puzzles 3 --seed 7 --json"),
                )
                .env("RAYON_NUM_THREADS", cores)
                .output();
            let mut report: Value = serde_json::from_slice(&output.unwrap().stdout).unwrap();
            let line = |puzzle: &mut Value| {
                puzzle.as_object_mut().unwrap().shift_remove("cells");
                format!("{puzzle}\n")
            };
            report["puzzles"]
                .as_array_mut()
                .unwrap()
                .iter_mut()
                .map(line)
                .collect::<String>()
        };
        let kept = text(&std::fs::read(project("tests/fixtures/puzzle-seeds.txt")).unwrap());
        assert!(
            ["sea-battle-puzzles", "checkers-puzzles", "address-practice"]
                .map(answers)
                .concat()
                == kept,
            "{cores} cores"
        );
    }
}

#[test]
fn advice_never_sets_one_key_twice() {
    let said = Folder::new().refused("make sea-battle-puzzles --size 3 --puzzles 500");
    assert!(
        said.lines()
            .all(|line| line.matches("`puzzles`").count() <= 1),
        "{said}"
    );
}
