//! What sheets and their diagrams hold, against the book and the games' published boards.

use super::*;
use crate::{
    Sheet,
    content::{Layer, Look, Mark, Trace},
    hex::{Board, Cell, Shape},
    registry,
};

fn content(toml: &str) -> Content {
    let table = Sheet::from_toml("test.toml", toml).unwrap().table();
    let spec = registry::read_spec(table.unwrap()).unwrap();
    let ignored = crate::diagnostic::Sink::default();
    let work = Work::new(&spec, crate::env::Env::new(&|_| unreachable!()), &ignored);
    let composer = Composer::new(&spec, &work).unwrap();
    composer.content(Counts::UNUSED).unwrap().0.content
}

fn field(toml: &str) -> Figure {
    content(toml).runs[0].figures()[0].clone()
}

fn addresses(figure: &Figure, real: &Figure, pick: impl Fn(&Look) -> bool) -> String {
    figure
        .pick(|look| pick(look).then_some(()))
        .into_iter()
        .map(|(cell, ())| real.address(cell))
        .collect::<Vec<_>>()
        .join(" ")
}

fn count(figure: &Figure, pick: impl Fn(&Look) -> bool) -> usize {
    figure.pick(|look| pick(look).then_some(())).len()
}

fn paths(layers: &[Layer], kind: Trace) -> Vec<Vec<Cell>> {
    let stops = layers.iter().filter_map(|layer| {
        if let Layer::Path(stops, _, trace) = layer {
            (*trace == kind).then_some(stops)
        } else {
            None
        }
    });
    stops
        .map(|stops| stops.iter().map(|stop| stop.cell).collect())
        .collect()
}

#[test]
fn checkers_start_and_crown_where_the_book_says() {
    let field = &field("template = 'checkers-1'");
    let side = |dark| {
        addresses(field, field, |look| {
            look.mark == Some(Mark::piece(dark, false))
        })
    };
    assert_eq!(
        [side(true), side(false)],
        ["1А 2Б 3А 4Б 5А 6Б 7А", "1Л 2К 3Л 4К 5Л 6К 7Л"]
    );
    assert_eq!(
        addresses(field, field, |look| look.has_crown),
        "1А 1Л 3А 3Л 5А 5Л 7А 7Л"
    );
}

#[test]
fn sea_battle_diagrams_show_the_books_example() {
    let content = content("template = 'sea-battle'\nrules = true");
    let real = content.runs[0].figures()[0];
    let figures = content.runs[1].figures();
    let [right, wrong, address, hit, sunk] = figures[..] else {
        panic!("five diagrams")
    };
    assert_eq!(
        [right, wrong].map(|figure| paths(&figure.layers, Trace::Hull).concat().len()),
        [20, 20]
    );
    // On that page a cross means a hit.
    assert_eq!(
        count(wrong, |look| look.is_struck || look.mark.is_some()),
        0
    );
    assert_eq!(
        addresses(address, real, |look| look.text.as_deref() == Some("9Д")),
        "9Д"
    );
    assert_eq!(
        addresses(hit, real, |look| look.text.is_some()),
        "8Г 8Е 9В 9Ё 10Г 10Е"
    );
    assert_eq!(
        addresses(sunk, real, |look| look.mark == Some(Mark::Cross)),
        "8Г 9Д"
    );
    assert_eq!(
        addresses(sunk, real, |look| look.mark == Some(Mark::Dot)),
        "7В 7Д 8Б 8Е 9В 9Ё 10Г 10Е"
    );
}

#[test]
fn checkers_diagrams_follow_the_variant() {
    for (name, forward) in [("checkers-1", 3), ("checkers-2", 2)] {
        let content = content(&format!("template = '{name}'\nrules = true"));
        let shown = |figure: &Figure| {
            (
                paths(&figure.layers, Trace::Jumps).len(),
                count(figure, |look| look.is_struck),
            )
        };
        // Start, step, capture, double capture, huffing, crowning, a king's move and capture.
        let expected = [
            (0, 0),
            (forward, 0),
            (1, 1),
            (1, 2),
            (2, 1),
            (1, 0),
            (12, 0),
            (2, 1),
        ];
        assert_eq!(
            content.runs[1]
                .figures()
                .into_iter()
                .map(shown)
                .collect::<Vec<_>>(),
            expected
        );
        let backward = &paths(&content.runs[1].figures()[2].layers, Trace::Jumps)[0];
        assert!(backward[1].y > backward[0].y);
    }
}

#[test]
fn a_users_diagram_computes_moves_and_dots() {
    let diagram = "rules = true\n[[section]]\n[[section.diagram]]\nshape = 'hexagon'\nsize = 2\n";
    let jump = content(&format!(
        "{diagram}moves = '2E'\ncells = [{{ at = '2E', mark = 'light' }}, {{ at = '2C', mark = 'dark' }}]"
    ));
    assert_eq!(
        paths(&jump.runs[1].figures()[0].layers, Trace::Jumps),
        [[Cell::new(1, 4), Cell::new(1, 0)]]
    );
    let dots = content(&format!("{diagram}around = '2A'\narrows = '2A -> 2C > 1D'"));
    let field = dots.runs[1].figures()[0];
    assert_eq!(
        (
            addresses(field, field, |look| look.mark.is_some()).as_str(),
            paths(&field.layers, Trace::Jumps)[0].len()
        ),
        ("1B 2C 3B", 3)
    );
}

#[test]
fn lists_ranges_and_holes_pick_their_cells() {
    let picked = |at: &str| {
        let field = &field(&format!(
            "columns = 4\nrows = 3\nholes = '2D'\n[[cells]]\nmark = 'dot'\nat = {at}"
        ));
        addresses(field, field, |look| look.mark.is_some())
    };
    for at in [
        "'1A..3C'",
        "'3c:1a'",
        "'1A-3C'",
        "'1A, c1; 2-B, 3 A, 3C'",
        "['1A 1C', '2B..2D', '3A…3C']",
    ] {
        assert_eq!(picked(at), "1A 1C 2B 3A 3C", "{at}");
    }
    assert_eq!(picked("'all'").split(' ').count(), 11);
}

#[test]
fn the_examples_are_the_real_boards() {
    let hexdame = &field(include_str!("../../examples/hexdame.toml"));
    let men = [false, true]
        .map(|dark| count(hexdame, |look| look.mark == Some(Mark::piece(dark, false))));
    assert_eq!(
        (
            *hexdame.board == Board::new(Shape::hexagon(5), hexdame.board.orientation()).unwrap(),
            men
        ),
        (true, [16, 16])
    );
    let chess = &field(include_str!("../../examples/glinski.toml"));
    let mut shades: Vec<u8> = chess
        .pick(|look| look.fill)
        .into_iter()
        .map(|(_, fill)| fill.luma())
        .collect();
    shades.sort_unstable();
    assert_eq!(
        shades
            .chunk_by(|a, b| a == b)
            .map(<[u8]>::len)
            .collect::<Vec<_>>(),
        [30, 31, 30]
    );
}

/// Not expected values but a promise: seeds are printed and shared, so these can never change.
#[test]
fn a_seed_gives_the_same_fleet_in_every_release() {
    let fleets = |more: &str| {
        let content = content(&format!("template = 'sea-battle'\nseed = 1\n{more}"));
        let Body::Boards(boards) = &content.runs[0].body else {
            panic!("the sheet comes first")
        };
        let ship = |ship: &Vec<Cell>| {
            ship.iter()
                .map(|&cell| boards.figures[0].address(cell))
                .collect::<Vec<_>>()
                .join("-")
        };
        boards
            .variants
            .iter()
            .map(|fleet| {
                paths(fleet, Trace::Hull)
                    .iter()
                    .map(ship)
                    .collect::<Vec<_>>()
                    .join(" ")
                    + "\n"
            })
            .collect::<String>()
    };
    let crowded = fleets("columns = 6\nrows = 7");
    assert_eq!(
        fleets("copies = 2") + &crowded,
        include_str!("../../tests/fixtures/format-1/seed-1.txt")
    );
}

#[test]
fn russian_counts_agree() {
    let words = [1_usize, 2, 5, 11, 21, 49, 112].map(|count| {
        say!(cell_count, count)
            .get(crate::Lang::Ru)
            .replace('\u{a0}', " ")
    });
    assert_eq!(
        words,
        [
            "1 сота",
            "2 соты",
            "5 сот",
            "11 сот",
            "21 сота",
            "49 сот",
            "112 сот"
        ]
    );
}

#[test]
fn a_ring_is_numbered_round_itself_and_a_range_costs_only_its_cells() {
    let ring =
        field("size = 7\nnumbering = 'wargame'\ncells = [{ at = '0404 ring 3', disc = 'auto' }]");
    let mut discs = ring.pick(|look| look.disc.as_ref()?.parse::<usize>().ok());
    discs.sort_by_key(|(_, number)| *number);
    assert_eq!(discs.len(), 18);
    for (index, (cell, _)) in discs.iter().enumerate() {
        assert_eq!(ring.board.distance(*cell, discs[(index + 1) % 18].0), 1);
    }
    // Were each charged for the whole board, they would pass the limit twice over.
    let regions = "[[cells]]\nat = '100100 within 10, 001001..002003'\nmark = 'dot'\n".repeat(500);
    let board = field(&format!(
        "size = 200\nnumbering = 'wargame'\npadding = 3\n{regions}"
    ));
    assert_eq!(
        count(&board, |look| look.mark.is_some()),
        1 + 3 * 10 * 11 + 6
    );
}

#[test]
fn an_empty_text_clears_the_one_beneath() {
    let cleared =
        field("size = 3\ncells = [{ at = '2B, 2D', text = 'Secret' }, { at = '2B', text = '' }]");
    assert_eq!(
        addresses(&cleared, &cleared, |look| look.text.is_some()),
        "2D"
    );
}

#[test]
fn a_cropped_maps_legend_has_only_what_shows() {
    let content = content(
        "size = 6\nnumbering = 'wargame'\nlegend = true\ncrop = '0101..0303'\n\
         cells = [{ at = '0202', fill = 'red', name = 'Near' }, { at = '0505', fill = 'blue', name = 'Far' }]\n\
         path = [{ at = '0101 > 0106', color = 'red', name = 'Road' }, { at = '0601 > 0606', name = 'River' }]",
    );
    let Body::Boards(boards) = &content.runs[0].body else {
        panic!("a board")
    };
    let content::PanelBody::Legend(entries) = &boards.aside.panels[0].body else {
        panic!("a legend")
    };
    assert_eq!(
        Vec::from_iter(entries.iter().map(|(_, name)| name)),
        ["Near", "Road"]
    );
}

#[test]
fn a_place_stands_beside_the_terrain_in_either_order() {
    use crate::content::Symbol::{Swamp, Town};
    let swamp = "[[cells]]\nat = '1A'\nsymbol = 'swamp'\n";
    let town = "[[cells]]\nat = '1A'\nplace = 'town'\n";
    for tables in [[swamp, town], [town, swamp]] {
        let figure = field(&format!("size = 2\n{}", tables.concat()));
        let symbols = figure.pick(|look| look.symbols.clone());
        assert_eq!(*symbols[0].1, [Swamp, Town]);
    }
}

#[test]
fn a_path_of_jumps_is_drawn_as_arrows_are() {
    let table = field("size = 4\n[[path]]\nat = '1A > 1E > 3G'\njumps = true");
    let key = field("size = 4\narrows = '1A > 1E > 3G'");
    assert_eq!(table.layers, key.layers);
    assert_eq!(paths(&table.layers, Trace::Jumps)[0].len(), 3);
}

#[test]
fn a_files_own_piece_and_colour_show_on_a_starting_cell() {
    let own = "template = 'checkers-1'\n[[cells]]\nat = '1А'\nmark = 'light-king'\nfill = 'red'";
    let (_, look) = &field(own).pick(|look| Some(look.clone()))[0];
    assert_eq!(look.mark, Some(Mark::LightKing));
    assert_eq!(look.fill, crate::geom::Color::parse("red"));
    assert!(look.has_crown && !look.is_small);
}
