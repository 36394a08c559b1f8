//! A drawing stays in its cells, whatever is changed in the form.

use std::collections::BTreeMap;

use super::*;
use crate::{content::Layer, editor::set_key, geom::Color, hex::Orientation};

/// A column and a row, counted from 0 with a zigzag as one.
type Spot = (i32, i32);

fn spot(figure: &Figure, cell: Cell) -> Spot {
    match figure.board.orientation() {
        Orientation::Flat => (cell.x, cell.y / 2),
        Orientation::Pointy => (cell.x / 2, cell.y),
    }
}

fn fills(toml: &str) -> BTreeMap<Spot, Color> {
    let figure = field(toml);
    let filled = figure.pick(|look| look.fill).into_iter();
    filled
        .map(|(cell, color)| (spot(&figure, cell), color))
        .collect()
}

fn stroke(toml: &str, kind: Kind, keys: &[(&str, &str)], cells: &[Cell]) -> String {
    let target = Target {
        counts: laid_out(toml).counts.values,
        touches: Vec::from_iter(cells.iter().map(|&cell| Touch::new(cell, Some(1)))),
        ..Target::default()
    };
    let command = Command::Draw {
        target,
        edit: paint(kind, keys),
    };
    command.apply(toml).unwrap_or(toml.to_owned())
}

#[rustfmt::skip]
const SETTINGS: [(&str, &[&str]); 14] = [
    ("columns", &["3", "5", "8", "11", "abc", "0"]),
    ("rows", &["2", "6", "10", "-1"]),
    ("orientation", &["flat", "pointy", "round"]),
    ("high", &["odd", "even"]),
    ("numbering", &["half-rows", "rows", "wargame", "slanted"]),
    ("lang", &["en", "ru"]),
    ("column-start", &["1", "4"]),
    ("row-direction", &["up", "down"]),
    ("column-direction", &["left", "right"]),
    ("order", &["row-column", "column-row"]),
    ("separator", &["", ".", ","]),
    ("padding", &["0", "3"]),
    ("title", &["Island", "\"; # not a comment"]),
    ("landscape", &["true", "false"]),
];

#[test]
fn paint_stays_in_its_cells_through_random_commands_and_mistakes() {
    let mut refused = 0;
    let mut cut_off = 0;
    for seed in 0..30 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut toml = "# mine\ncolumns = 6 # six\nrows = 5\n".to_owned();
        let mut painted = BTreeMap::new();
        for _ in 0..14 {
            let figure = field(&toml);
            let cells = figure.board.cells();
            let first = random.usize(..cells.len());
            let run = &cells[first..cells.len().min(first + random.usize(1..6))];
            match random.u8(..6) {
                0 | 1 => {
                    let color = ["red", "blue"][random.usize(..2)];
                    toml = stroke(&toml, Kind::Fill, &[("fill", color)], run);
                    painted.extend(
                        run.iter()
                            .map(|&cell| (spot(&figure, cell), Color::parse(color).unwrap())),
                    );
                }
                2 => {
                    let kind = [Kind::Path, Kind::Wall, Kind::Ship][random.usize(..3)];
                    toml = stroke(&toml, kind, &[], run);
                }
                _ => {
                    let (key, values) = SETTINGS[random.usize(..SETTINGS.len())];
                    match set(&[(key, values[random.usize(..values.len())])]).apply(&toml) {
                        Ok(text) => toml = text,
                        Err(_) => refused += 1,
                    }
                }
            }
            let figure = field(&toml);
            let shown =
                Vec::from_iter(figure.board.cells().iter().map(|&cell| spot(&figure, cell)));
            let mut expected = painted.clone();
            expected.retain(|spot, _| shown.contains(spot));
            cut_off += usize::from(expected.len() < painted.len());
            assert_eq!(fills(&toml), expected, "seed {seed}\n{toml}");
            assert!(
                toml.starts_with("# mine\n") && toml.contains("# six"),
                "{toml}"
            );
        }
    }
    assert!(refused > 5 && cut_off > 5, "{refused} {cut_off}");
}

#[test]
fn what_is_cut_off_comes_back_with_its_column() {
    let start = "columns = 10\nrows = 8\n\n[[cells]]\nat = \"1A..3O, 10B\"\nfill = \"red\"\n";
    let narrow = set_key(start, "columns", Some("9")).unwrap();
    assert!(laid_out(&narrow).warnings().is_empty());
    let painted = stroke(&narrow, Kind::Fill, &[("fill", "red")], &[Cell::new(4, 0)]);
    assert_eq!(fills(&painted).len(), fills(start).len());
    let wide = set_key(&painted, "columns", Some("10")).unwrap();
    assert_eq!(fills(&wide).len(), fills(start).len() + 1);
    assert_eq!(set_key(&narrow, "columns", Some("10")).unwrap(), start);
}

#[test]
fn a_stroke_changes_nothing_while_an_address_is_wrong() {
    let toml = "size = 4\n[[cells]]\nat = \"1A, nowhere\"\nfill = \"red\"\n";
    let command = Command::Draw {
        target: aimed("size = 4", 0, "2B"),
        edit: paint(Kind::Fill, &[("fill", "red")]),
    };
    assert_eq!(command.apply(toml).unwrap_err().code(), "bad-address");
}

#[test]
fn a_title_leaves_a_drawing_on_the_bottom_row_of_an_open_grid() {
    let last = *field("").board.cells().last().unwrap();
    let drawn = stroke("", Kind::Fill, &[("fill", "red")], &[last]);
    let by_hand = format!(
        "[[cells]]\nat = \"{}\"\nfill = \"red\"\n",
        field("").address(last)
    );
    let with_emoji = format!("{by_hand}text = \"🌲\"\n");
    for toml in [drawn, by_hand, with_emoji] {
        let titled = set(&[("title", "Island"), ("landscape", "true")])
            .apply(&toml)
            .unwrap();
        assert_eq!(fills(&titled), fills(&toml));
    }
}

#[test]
fn every_example_keeps_its_drawing_under_other_addresses() {
    let examples = [
        include_str!("../../../examples/maps/wargame.toml"),
        include_str!("../../../examples/maps/crawl.toml"),
        include_str!("../../../examples/figures/captures.toml"),
        include_str!("../../../examples/figures/sunk.toml"),
        include_str!("../../../examples/figures/fleet-wrong.toml"),
    ];
    let drawing = |toml: &str| -> (Vec<Cell>, Vec<Layer>) {
        let figure = field(toml);
        // Cells that show no addresses get numbers for the referee's key.
        let layers = figure
            .layers
            .into_iter()
            .filter(|it| !matches!(it, Layer::Numbers(_)));
        (figure.board.cells().to_vec(), layers.collect())
    };
    let keys = set(&[
        ("numbering", "rows"),
        ("letters", "latin"),
        ("column-start", "5"),
        ("row-start", "E"),
    ]);
    for example in examples {
        let renamed = keys.apply(example).unwrap();
        assert_eq!(drawing(&renamed), drawing(example), "{renamed}");
        assert!(laid_out(&renamed).warnings().is_empty(), "{renamed}");
    }
}

#[test]
fn a_hexagon_grows_round_its_drawing() {
    let toml = "shape = \"hexagon\"\nsize = 3\n[[cells]]\nat = \"3E\"\nfill = \"red\"\n";
    for key in [("size", "6"), ("orientation", "pointy")] {
        let figure = field(&set_key(toml, key.0, Some(key.1)).unwrap());
        assert_eq!(figure.pick(|look| look.fill)[0].0, figure.board.middle());
    }
}

#[test]
fn a_column_that_is_cut_off_is_not_taken_for_a_row() {
    let start =
        "columns = 5\nrows = 4\nnumbering = 'wargame'\n[[cells]]\nat = '0402'\nfill = 'red'\n";
    let narrow = set_key(start, "columns", Some("3")).unwrap();
    assert!(fills(&narrow).is_empty());
    assert_eq!(set_key(&narrow, "columns", Some("5")).unwrap(), start);
}

#[test]
fn a_setting_that_is_put_back_gives_the_same_page() {
    let mut drawn = done(
        BLANK,
        ink("Wall"),
        "0101:0 0101:4 0303:0 0303:1 0303:2 0403:4 0403:5 0606:2",
    );
    drawn = erased(
        &done(&drawn, ink("River"), "0102 0202 0302 0402 0505"),
        "0302",
    );
    drawn = done(
        &done(&drawn, ink("Ship of 3 cells"), "0205 0406"),
        ink("Arrow"),
        "0501 0603",
    );
    let page = |toml: &str| crate::editor::display_list(&laid_out(toml), 0).unwrap();
    let others: [(&str, &[&str]); 2] = [("shape", &["rhombus"]), ("lengths", &["alternating"])];
    for toml in [&drawn, WARGAME, CRAWL] {
        let typed = super::super::edit::open(toml).unwrap();
        for (key, values) in SETTINGS.into_iter().chain(others) {
            let old = typed.get(key).and_then(|it| it.as_value());
            if old.is_some_and(|it| it.is_inline_table()) {
                continue;
            }
            let old = old.map(|it| it.as_str().map_or(it.to_string(), str::to_owned));
            for value in values {
                let Ok(changed) = set(&[(key, value)]).apply(toml) else {
                    continue;
                };
                let back = set_key(&changed, key, old.as_deref().map(str::trim)).unwrap();
                assert!(page(&back) == page(toml), "{key} = {value}\n{back}");
            }
        }
    }
}
