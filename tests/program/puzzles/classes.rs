//! Worksheets for a class.

use super::*;

const NAMES: [&str; 7] = ["Анна", "Борис", "Вера", "Глеб", "Дарья", "Егор", "Жанна"];

fn class() -> Vec<String> {
    let surnames = ["Ким", "Ли", "Цой", "Шевченко"];
    surnames
        .iter()
        .flat_map(|surname| NAMES.map(|name| format!("{surname} {name}")))
        .collect()
}

fn worksheets(line: &str) -> Vec<Drawn> {
    let folder = Folder::new();
    folder.write("class.txt", class().join("\n"));
    Drawn::pdf_words(&folder.made(&format!("{line} --worksheet --names class.txt")))
}

#[test]
fn twenty_eight_pupils_get_a_page_each_and_a_key_by_name_in_32_pages() {
    for (line, rule) in [
        ("sea-battle-puzzles", "не касаются"),
        (
            "sea-battle-puzzles --paper letter --level easy",
            "не касаются",
        ),
        ("checkers-puzzles --level medium", "Бить обязательно"),
        ("address-practice", "столбец"),
    ] {
        let pages = worksheets(line);
        assert!(pages.len() <= 32, "{line}: {}", pages.len());
        let key = part(&pages[28..], "Ключ для учителя");
        for (name, page) in class().iter().zip(&pages) {
            let text = page.text().replace('\n', " ");
            assert_has(&text, &[name, "Дата", rule, "Задача 4"]);
            assert!(
                !text.contains("Имя") && !text.contains("hexsheet"),
                "{line}"
            );
            assert_has(&key, &[name]);
        }
    }
}

#[test]
fn two_pupils_with_small_boards_share_a_page_on_either_side_of_its_middle() {
    for line in [
        "sea-battle-puzzles --level starter",
        "checkers-puzzles --level starter",
        "address-practice --size 6",
    ] {
        let pages = worksheets(line);
        assert_eq!(pages[14].words[0].text, "Ключ для учителя", "{line}");
        for (pair, page) in class().chunks(2).zip(&pages) {
            let height = |name: &String| {
                page.words
                    .iter()
                    .find(|word| word.text.ends_with(name))
                    .unwrap()
                    .at
                    .1
            };
            assert!(
                height(&pair[0]) < 148.5 && height(&pair[1]) > 148.5,
                "{line}"
            );
            assert!(
                page.words
                    .iter()
                    .all(|word| (word.at.1 - 148.5).abs() > 4.0),
                "{line}"
            );
        }
    }
}

#[test]
fn a_worksheet_has_the_puzzles_of_its_seeds_book() {
    for template in ["sea-battle-puzzles", "checkers-puzzles", "address-practice"] {
        let facts = |more: &str| {
            Vec::from_iter(
                Puzzle::all(&format!("{template} --puzzles 4 --copies 2 {more}"))
                    .into_iter()
                    .map(|it| it.0),
            )
        };
        assert_eq!(facts("--worksheet"), facts(""));
    }
}

#[test]
fn more_pictures_give_a_class_a_dozen_different_ones() {
    for line in ["--more-pictures --puzzles 4", "--level starter --puzzles 3"] {
        let mut shapes = BTreeSet::new();
        for puzzle in Puzzle::all(&format!("address-practice --copies 28 {line}")) {
            if puzzle.0["task"] == "picture" {
                let cells: BTreeSet<At> = puzzle.cells(&puzzle.0["given"]);
                let first = *cells.first().unwrap();
                shapes.insert(Vec::from_iter(
                    cells.iter().map(|at| (at.0 - first.0, at.1 - first.1)),
                ));
            }
        }
        assert!(shapes.len() >= 12, "{line}: {}", shapes.len());
    }
}

#[test]
fn each_pupils_booklet_says_to_fold_it_on_its_own() {
    let sides = pages("address-practice --puzzles 2 --names A,B --booklet --lang en");
    let notes = Vec::from_iter(
        sides
            .iter()
            .map(Drawn::text)
            .filter(|text| text.contains("flipping")),
    );
    // The cover with "How to solve", two pupils, and the key.
    assert_eq!(notes.len(), 4);
    assert!(notes.iter().all(|text| text.contains("on its own")));
}

#[test]
fn the_terminal_says_so_too() {
    let output =
        Folder::new().ok("make address-practice --puzzles 2 --names A,B --booklet -o a.pdf");
    assert_has(&text(&output.stderr), &["4 booklets", "on its own"]);
}

#[test]
fn a_worksheet_stays_whole_or_at_least_its_rule_stays_with_a_puzzle() {
    let starter =
        pages("sea-battle-puzzles --worksheet --level starter --puzzles 6 --answers=false");
    assert_eq!(starter.len(), 1);
    let folder = Folder::new();
    let line = "checkers-puzzles --worksheet --level easy --paper a5";
    let said = folder.refused(&format!("make {line} --cell 20mm"));
    let offered = said
        .split_once("that fits is ")
        .unwrap()
        .1
        .split(' ')
        .next()
        .unwrap();
    assert_has(
        &pages(&format!("{line} --cell {offered}mm"))[0].text(),
        &["Бить", "Задача 1"],
    );
}

#[test]
fn hints_for_a_class_have_names_and_come_with_the_steps_that_they_speak_of() {
    let pages =
        pages("sea-battle-puzzles --worksheet --level easy --names Ann,Bob --hints --lang en");
    assert_has(&part(&pages, "How to solve"), &["Step 3."]);
    assert_has(&part(&pages, "Hints"), &["Ann", "Bob"]);
}

#[test]
fn a_worksheet_takes_half_a_page_or_a_page_as_asked() {
    let folder = Folder::new();
    for template in ["sea-battle-puzzles", "checkers-puzzles", "address-practice"] {
        for (size, expected) in [("half", 2), ("page", 4)] {
            let flags =
                format!("--worksheet --worksheet-size {size} --names A,B,C,D --answers=false");
            let pdf = folder.made(&format!("{template} {flags}"));
            assert_eq!(Drawn::pdf_pages(&pdf).len(), expected, "{template} {size}");
        }
    }
    let line = "make sea-battle-puzzles --worksheet --worksheet-size half --puzzles 9 --names A,B";
    assert_has(&folder.refused(line), &["half a page does not hold"]);
}

#[test]
fn names_with_no_seed_stand_on_the_player_line_of_empty_sheets() {
    let folder = Folder::new();
    let pages = Drawn::pdf_pages(&folder.made("sea-battle --lang en --names Anna,Boris"));
    assert_eq!(pages.len(), 2);
    for (page, name) in pages.iter().zip(["Anna", "Boris"]) {
        let at = |text: &str| page.words.iter().find(|it| it.text == text).unwrap().at;
        let (word, name) = (at("Player"), at(name));
        assert!(name.0 > word.0 && (name.1 - word.1).abs() < 1.0);
        assert!(!page.text().contains("Variant"));
    }
}
