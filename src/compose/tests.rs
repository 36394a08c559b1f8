//! What sheets and their diagrams hold, against the book and the games' published boards.

use super::*;
use crate::Sheet;

fn contents(toml: &str) -> Contents {
    let spec = Sheet::from_toml("test.toml", toml).unwrap().merged(Spec::read).unwrap();
    Contents::new(&spec, Counts::open([1, 1])).unwrap()
}

fn addresses(field: &Field, real: &Field, pick: impl Fn(&Look) -> bool) -> String {
    field.cells().filter(|(_, look)| pick(look)).map(|(cell, _)| real.address(cell)).collect::<Vec<_>>().join(" ")
}

fn diagrams(contents: &Contents) -> Vec<&Field> {
    contents.sections.iter().flat_map(|section| &section.diagrams).map(|diagram| &diagram.field).collect()
}

#[test]
fn checkers_start_and_crown_where_the_book_says() {
    let field = &contents("template = 'checkers-1'").fields[0];
    let side = |dark| addresses(field, field, |look| look.mark == Some(Mark::Piece { dark, king: false }));
    assert_eq!([side(true), side(false)], ["1А 2Б 3А 4Б 5А 6Б 7А", "1Л 2К 3Л 4К 5Л 6К 7Л"]);
    assert_eq!(addresses(field, field, |look| look.crowning), "1А 1Л 3А 3Л 5А 5Л 7А 7Л");
    assert_eq!(contents("template = 'checkers-2'\ncolumns = 9\npieces = true").pieces, Some([11, 11]));
}

#[test]
fn sea_battle_diagrams_show_the_books_example() {
    let contents = contents("template = 'sea-battle'\nrules = true");
    let (real, [right, wrong, address, hit, sunk]) = (&contents.fields[0], diagrams(&contents).try_into().unwrap());
    let count = |field: &Field, pick: fn(&Look) -> bool| field.looks.iter().filter(|look| pick(look)).count();
    assert_eq!([right, wrong].map(|field| count(field, |look| look.fill.is_some())), [20, 20]);
    assert!(count(right, |look| look.struck) == 0 && count(wrong, |look| look.struck) >= 2);
    assert_eq!(addresses(address, real, |look| look.text.as_deref() == Some("9Д")), "9Д");
    assert_eq!(addresses(hit, real, |look| look.text.is_some()), "8Г 8Е 9В 9Ё 10Г 10Е");
    assert_eq!(addresses(sunk, real, |look| look.mark == Some(Mark::Cross)), "8Г 9Д");
    assert_eq!(addresses(sunk, real, |look| look.mark == Some(Mark::Dot)), "7В 7Д 8Б 8Е 9В 9Ё 10Г 10Е");
}

#[test]
fn checkers_diagrams_follow_the_variant() {
    for (name, forward) in [("checkers-1", 3), ("checkers-2", 2)] {
        let contents = contents(&format!("template = '{name}'\nrules = true"));
        let shown = |field: &Field| (field.arrows.len(), field.looks.iter().filter(|look| look.struck).count());
        // Start, step, capture, double capture, huffing, crowning, a king's move and capture.
        let expected = [(0, 0), (forward, 0), (1, 1), (1, 2), (2, 1), (1, 0), (12, 0), (2, 1)];
        assert_eq!(diagrams(&contents).into_iter().map(shown).collect::<Vec<_>>(), expected);
        let backward = &diagrams(&contents)[2].arrows[0].path;
        assert!(backward[1].y > backward[0].y);
    }
}

#[test]
fn a_users_diagram_computes_moves_and_dots() {
    let diagram = "rules = true\n[[section]]\n[[section.diagram]]\nshape = 'hexagon'\nsize = 2\n";
    let jump = contents(&format!(
        "{diagram}moves = '2E'\ncells = [{{ at = '2E', mark = 'light' }}, {{ at = '2C', mark = 'dark' }}]"
    ));
    assert_eq!(diagrams(&jump)[0].arrows, [Arrow { path: vec![Cell::new(1, 4), Cell::new(1, 0)], dashed: false }]);
    let dots = contents(&format!("{diagram}around = '2A'\narrows = '2A -> 2C > 1D'"));
    let field = diagrams(&dots)[0];
    assert_eq!(
        (addresses(field, field, |look| look.mark.is_some()).as_str(), field.arrows[0].path.len()),
        ("1B 2C 3B", 3)
    );
}

#[test]
fn lists_ranges_and_holes_pick_their_cells() {
    let picked = |at: &str| {
        let field =
            &contents(&format!("columns = 4\nrows = 3\nholes = '2D'\n[[cells]]\nmark = 'dot'\nat = {at}")).fields[0];
        addresses(field, field, |look| look.mark.is_some())
    };
    for at in ["'1A..3C'", "'3c:1a'", "'1A-3C'", "'1A, c1; 2-B, 3 A, 3C'", "['1A 1C', '2B..2D', '3A…3C']"] {
        assert_eq!(picked(at), "1A 1C 2B 3A 3C", "{at}");
    }
    assert_eq!(picked("'all'").split(' ').count(), 11);
}

#[test]
fn the_examples_are_the_real_boards() {
    let count = |field: &Field, pick: &dyn Fn(&Look) -> bool| field.looks.iter().filter(|look| pick(look)).count();
    let hexdame = &contents(include_str!("../../examples/hexdame.toml")).fields[0];
    let men = [false, true].map(|dark| count(hexdame, &|look| look.mark == Some(Mark::Piece { dark, king: false })));
    assert_eq!(
        (hexdame.board == Board::new(Shape::hexagon(5), hexdame.board.orientation()).unwrap(), men),
        (true, [16, 16])
    );
    let chess = &contents(include_str!("../../examples/glinski.toml")).fields[0];
    let mut shades: Vec<u8> = chess.looks.iter().map(|look| look.fill.unwrap().luma()).collect();
    shades.sort_unstable();
    assert_eq!(shades.chunk_by(|a, b| a == b).map(<[u8]>::len).collect::<Vec<_>>(), [30, 31, 30]);
    let crawl = &contents(include_str!("../../examples/hex-crawl.toml")).fields[0];
    assert_eq!(addresses(crawl, crawl, |look| look.text.is_some()), "0404");
}

/// Not expected values but a promise: seeds are printed and shared, so these can never change.
#[test]
fn a_seed_gives_the_same_fleet_in_every_release() {
    let fleets = |more: &str| {
        let contents = contents(&format!("template = 'sea-battle'\nseed = 1\n{more}"));
        let ship =
            |ship: &Ship| ship.iter().map(|&cell| contents.fields[0].address(cell)).collect::<Vec<_>>().join("-");
        contents
            .fleets
            .iter()
            .map(|fleet| fleet.iter().map(ship).collect::<Vec<_>>().join(" ") + "\n")
            .collect::<String>()
    };
    let crowded = fleets("columns = 6\nrows = 7");
    assert_eq!(fleets("copies = 2") + &crowded, include_str!("../../tests/fixtures/format-1/seed-1.txt"));
}

#[test]
fn russian_counts_agree() {
    let words = [1, 2, 5, 11, 21, 49, 112].map(|count| cells_in_words(count, crate::Lang::Ru).replace('\u{a0}', " "));
    assert_eq!(words, ["1 сота", "2 соты", "5 сот", "11 сот", "21 сота", "49 сот", "112 сот"]);
}
