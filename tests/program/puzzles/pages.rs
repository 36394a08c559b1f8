//! What a book's pages show.

use super::*;

/// How many puzzles each page of puzzles has.
fn puzzles_by_page(line: &str) -> Vec<usize> {
    let is_title = |word: &&crate::drawn::Word| word.text.starts_with("Puzzle ");
    let pages = pages(&format!("{line} --lang en"));
    let own = pages.iter().filter(|page| page.words[0].text == "Puzzles");
    own.map(|page| page.words.iter().filter(is_title).count())
        .collect()
}

#[test]
fn a_page_has_four_puzzles_or_as_many_as_asked() {
    for template in ["sea-battle-puzzles", "checkers-puzzles", "address-practice"] {
        let line = format!("{template} --puzzles 8");
        assert_eq!(puzzles_by_page(&line), [4, 4], "{template}");
        assert_eq!(
            puzzles_by_page(&format!("{line} --cell 8mm --per-page 4")),
            [4, 4],
            "{template}"
        );
        assert_eq!(
            puzzles_by_page(&format!("{line} --per-page 3")),
            [3, 3, 2],
            "{template}"
        );
    }
    assert_eq!(
        puzzles_by_page("sea-battle-puzzles --puzzles 2 --per-page 1"),
        [1, 1]
    );
    assert_eq!(
        puzzles_by_page("sea-battle-puzzles --puzzles 7 --per-page 6"),
        [6, 1]
    );
}

#[test]
fn the_last_page_alone_says_how_to_make_the_book_again() {
    let folder = Folder::new();
    let line = "sea-battle-puzzles --size 6 --puzzles 3 --level medium --paper letter --mono --title 'Our fleet'";
    let book = folder.made(line);
    let pages = Drawn::pdf_words(&book);
    let command = |page: &Drawn| {
        let texts = page.words.iter().map(|word| word.text.as_str());
        Vec::from_iter(texts.filter(|text| text.starts_with("--") || text.starts_with("hexsheet")))
            .join(" ")
    };
    let (last, others) = pages.split_last().unwrap();
    assert!(others.iter().all(|page| command(page).is_empty()));
    let again = command(last)
        .replace("hexsheet make ", "")
        .replace('"', "'");
    assert!(folder.made(&again) == book, "{again}");
    assert!(!pages[0].words.iter().any(|word| word.text == "1"));
    let without = Drawn::pdf_words(&folder.made(&format!("{line} --recipe=false")));
    assert!(without.iter().all(|page| command(page).is_empty()));
}

#[test]
fn no_address_on_a_page_reads_as_a_number() {
    for line in [
        "address-practice --level easy",
        "checkers-puzzles --seed 11 --puzzles 6",
        "sea-battle-puzzles --puzzles 6",
        "sea-battle --labels inside --rules --key 4О",
        "address-practice --lang en",
    ] {
        let text = Vec::from_iter(pages(line).iter().map(Drawn::text)).join(" ");
        assert_eq!(text.matches("-З").count(), text.matches("-Зэ").count());
        let letters = Vec::from_iter(text.chars());
        let misleads = |a: char, b: char| a.is_ascii_digit() && "ЗОOI".contains(b);
        assert!(
            !letters
                .windows(2)
                .any(|it| misleads(it[0], it[1]) || misleads(it[1], it[0])),
            "{line}"
        );
    }
}

#[test]
fn a_level_is_read_as_a_page_names_it_and_as_files_have_it() {
    let folder = Folder::new();
    let book = |level: &str| folder.made(&format!("address-practice --puzzles 1 --level {level}"));
    let easy = book("easy");
    assert!(
        ["лёгкий", "легкий", "Лёгкая", "простой"]
            .iter()
            .all(|level| book(level) == easy)
    );
}

#[test]
fn a_starter_has_a_small_board_with_large_cells_unless_one_is_given() {
    for template in ["sea-battle-puzzles", "checkers-puzzles", "address-practice"] {
        let line = format!("{template} --level starter");
        let report = Folder::new().report(&line);
        let puzzle = Puzzle(report["puzzles"][0].clone());
        assert_eq!(
            puzzle.board().values().map(|at| at.0).max(),
            Some(5),
            "{template}"
        );
        assert!(
            puzzles_by_page(&line).iter().all(|&count| count <= 6),
            "{template}"
        );
        let larger = Puzzle::all(&format!("{line} --columns 7 --puzzles 1")).remove(0);
        assert_eq!(
            larger.board().values().map(|at| at.0).max(),
            Some(7),
            "{template}"
        );
    }
}
