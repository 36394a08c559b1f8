//! Each tool, on the sheets that people start from.

use super::*;
use crate::{
    content::{Layer, Look, Mark, Symbol, Trace},
    editor::{inspection::Inspection, palette},
    geom::Color,
};

/// The addresses along each path, with a bar where it ends at a side.
fn routes(toml: &str, is_meant: fn(Trace) -> bool) -> Vec<String> {
    let figure = field(toml);
    let mut routes = Vec::new();
    for layer in &figure.layers {
        if let Layer::Path(stops, _, trace) = layer
            && is_meant(*trace)
        {
            let name = |stop: &crate::content::Stop| match stop.side {
                Some(_) => "|".to_owned(),
                None => figure.address(stop.cell),
            };
            routes.push(Vec::from_iter(stops.iter().map(name)).join(" "));
        }
    }
    routes
}

fn count(toml: &str, is_meant: fn(&Look) -> bool) -> usize {
    field(toml).pick(|look| is_meant(look).then_some(())).len()
}

fn has_no_warnings(toml: &str) {
    let document = laid_out(toml);
    assert!(
        document.warnings().is_empty(),
        "{:?}\n{toml}",
        document.warnings()
    );
}

#[test]
fn terrain_brings_its_legend_and_erasing_it_gives_the_first_text_back() {
    let forest = done(BLANK, ink("Forest"), "0101 0102 0103");
    let table = "at = \"0101..0103\"\nfill = \"#a9cf8e\"\nname = { en = \"Forest\", ru = \"Лес\" }";
    assert_eq!(
        forest,
        format!("{BLANK}legend = true\n\n[[cells]]\n{table}\nsymbol = \"forest\"\n")
    );
    assert_eq!(done(&forest, ink("Forest"), "0102"), forest);
    assert_eq!(erased(&forest, "0101 0102 0103"), BLANK);
}

#[test]
fn every_ready_made_ink_has_a_label_and_a_picture() {
    let mut pictures = std::collections::BTreeSet::new();
    let inks = palette::ready_made(crate::Lang::En);
    for ready in &inks {
        let sample = palette::sample(ready.clone()).unwrap();
        pictures.insert(laid_out(&sample).svg(0).unwrap());
    }
    assert_eq!(pictures.len(), inks.len());
}

#[test]
fn a_town_stands_in_a_swamp_whichever_came_first() {
    let both = [Symbol::Swamp, Symbol::Town];
    for [first, second] in [["Swamp", "Town"], ["Town", "Swamp"]] {
        let toml = done(&done(BLANK, ink(first), "0202"), ink(second), "0202");
        assert_eq!(look(&toml, "0202").symbols(), both);
        assert_eq!(
            look(&erased(&toml, "0202"), "0202").symbols(),
            [Symbol::Swamp]
        );
    }
    let typed = done(CRAWL, ink("Swamp"), "0304");
    assert_eq!(look(&typed, "0304").symbols(), both);
    assert_eq!(look(&typed, "0304").text.as_deref(), Some("Saltby"));
}

#[test]
fn the_bucket_stops_at_other_ground() {
    let shore = done(BLANK, ink("Coast"), "0301 0302 0303 0304 0305 0306");
    let bucket = Edit::Bucket {
        ink: ready_ink("Water"),
    };
    let sea = done(&shore, bucket, "0101");
    assert_eq!(count(&sea, |look| look.symbols() == [Symbol::Water]), 2 * 6);
}

#[test]
fn the_eraser_takes_one_piece_of_a_river_and_leaves_the_land() {
    let land = done(BLANK, ink("Mountains"), "0101 0102 0103 0104 0105");
    let river = done(&land, ink("River"), "0101 0105");
    let cut = erased(&river, "0103");
    assert_eq!(routes(&cut, |_| true), ["0101 0102 |", "| 0104 0105"]);
    assert_eq!(count(&cut, |look| look.fill.is_some()), 5);
    let bare = done(&river, erase(Kind::Terrain), "0103");
    assert_eq!(routes(&bare, |_| true), routes(&river, |_| true));
    assert_eq!(count(&bare, |look| look.fill.is_some()), 4);
}

#[test]
fn a_river_that_is_drawn_in_two_strokes_is_one() {
    let toml = done(
        &done(BLANK, ink("River"), "0101 0103"),
        ink("River"),
        "0103 0203",
    );
    assert_eq!(routes(&toml, |_| true), ["0101 0102 0103 0203"]);
}

#[test]
fn a_road_on_another_tools_map_is_drawn_like_its_own() {
    let map = "0101 grass\n0102 grass\n0201 grass\n0202 grass\n0101-0102 road\n";
    let toml = crate::import::maps::read("map.txt", map.as_bytes(), &Default::default())
        .unwrap()
        .unwrap()
        .toml;
    let pens = |toml: &str| {
        let pen = |layer| match layer {
            Layer::Path(_, pen, _) => Some(pen),
            _ => None,
        };
        Vec::from_iter(field(toml).layers.into_iter().filter_map(pen))
    };
    let own = pens(&toml).remove(0);
    assert_eq!(
        pens(&done(&toml, ink("Road"), "0201 0202")),
        [own.clone(), own]
    );
}

#[test]
fn one_side_of_a_wall_is_erased_from_either_cell() {
    let sides = |toml: &str| {
        let count = |layer: &Layer| match layer {
            Layer::Edges(edges, _) => edges.len(),
            _ => 0,
        };
        field(toml).layers.iter().map(count).sum::<usize>()
    };
    let wall = done(BLANK, ink("Wall"), "0202:3 0202:2 0203:0");
    assert_eq!(sides(&wall), 2);
    assert_eq!(sides(&erased(&wall, "0203:0")), 1);
    assert_eq!(sides(&erased(WARGAME, "0701:5")), sides(WARGAME) - 1);
}

#[test]
fn what_a_map_of_characters_draws_is_erased_cell_by_cell() {
    let figure = field(HEXDAME);
    let top = figure.address(figure.pick(|look| look.mark)[0].0);
    let fewer = erased(HEXDAME, &top);
    assert_eq!(count(&fewer, Look::is_piece), 2 * 16 - 1);
    has_no_warnings(&fewer);

    let figure = field(ISLAND);
    let discs = figure.pick(|look| look.disc.clone());
    let fewer = erased(ISLAND, &figure.address(discs[0].0));
    assert_eq!(field(&fewer).pick(|look| look.disc.clone()), discs[1..]);

    let letters = erased("map = 'a b a'\nshow-chars = true", "1A");
    let left = field(&letters).pick(|look| look.text.clone());
    assert_eq!([&*left[0].1, &*left[1].1], ["b", "a"]);
}

#[test]
fn a_games_pieces_moves_and_dots_are_erased() {
    let is_move = |trace| trace == Trace::Jumps;
    let no_piece = erased(CAPTURES, "2К");
    assert_eq!(count(&no_piece, Look::is_piece), 3);
    assert_eq!(routes(&no_piece, is_move), routes(CAPTURES, is_move));
    let no_arrow = done(CAPTURES, erase(Kind::Arrow), "2К");
    assert_eq!(
        (
            count(&no_arrow, Look::is_piece),
            routes(&no_arrow, is_move).len()
        ),
        (4, 0)
    );

    let is_dot = |look: &Look| look.mark == Some(Mark::Dot);
    let no_dot = erased(SUNK, "9Ё");
    assert_eq!(count(&no_dot, is_dot), 8 - 1);

    let start = "template = 'checkers-1'\n";
    let fewer = erased(start, "1А");
    assert_eq!(
        count(&fewer, Look::is_piece),
        count(start, Look::is_piece) - 1
    );
    for toml in [no_piece, no_arrow, no_dot, fewer] {
        has_no_warnings(&toml);
    }
}

#[test]
fn an_arrow_goes_straight_unless_the_hand_turns() {
    let arrow = |at: &str| routes(&done(BLANK, ink("Arrow"), at), |_| true);
    assert_eq!(arrow("0102 0202 0302 0402 0502"), ["0102 0502"]);
    assert_eq!(arrow("0101 0102 0103 0203 0304"), ["0101 0103 0304"]);
    assert_eq!(
        tried(BLANK, ink("Arrow"), "0101").unwrap_err().code(),
        "drag-a-line"
    );
}

#[test]
fn a_ship_is_straight_and_on_the_board() {
    let ship = |at: &str| routes(&done(BLANK, ink("Ship of 3 cells"), at), |_| true);
    assert_eq!(ship("0101"), ["0101 0102 0103"]);
    assert_eq!(ship("0106"), ["0106 0105 0104"]);
    assert_eq!(ship("0101 0102 0303"), ["0101 0201 0302 0402"]);
}

#[test]
fn each_field_of_the_sea_battle_has_its_own_drawing() {
    let start = "template = 'sea-battle'\n";
    let toml = done(start, ink("Dot"), "1А");
    let shot = Command::Draw {
        target: aimed(&toml, 1, "2Б"),
        edit: ink("Cross"),
    };
    let toml = shot.apply(&toml).unwrap();
    let toml = done(&toml, ink("Ship of 2 cells"), "5Д");
    let marks = Vec::from_iter(
        fields(&toml)
            .iter()
            .map(|field| field.pick(|look| look.mark)),
    );
    assert_eq!(
        marks,
        [
            [(Cell::new(0, 0), Mark::Dot)],
            [(Cell::new(1, 1), Mark::Cross)]
        ]
    );
    assert_eq!(laid_out(&toml).fields(), laid_out(start).fields());
    has_no_warnings(&toml);

    let holed = done(&toml, Edit::Hole, "9Д");
    assert!(
        fields(&holed)
            .iter()
            .all(|field| field.board.cells().len() == 99)
    );
    let under_ship = tried(&toml, Edit::Hole, "5Д");
    assert_eq!(under_ship.unwrap_err().code(), "cell-in-use");
}

#[test]
fn a_place_moves_with_its_name() {
    let moved = done(CRAWL, drag(Kind::Place), "0304 0405");
    assert_eq!(look(&moved, "0304"), look(CRAWL, "0405"));
    assert_eq!(look(&moved, "0405"), look(CRAWL, "0304"));
    let off = tried(CRAWL, drag(Kind::Terrain), "0601 0101");
    assert_eq!(off.unwrap_err().code(), "no-room-there");
}

#[test]
fn a_patch_is_restyled_alone_and_renamed_with_its_kind() {
    let two = done(
        &done(BLANK, ink("Forest"), "0101 0102"),
        ink("Forest"),
        "0505",
    );
    let restyle = |keys: &[(&str, &str)], is_all: bool| {
        let thing = Selected {
            kind: Kind::Terrain,
            is_all,
        };
        done(
            &two,
            Edit::Restyle {
                thing,
                changes: Style::of(keys),
            },
            "0101",
        )
    };
    let is_red = |look: &Look| look.fill == Color::parse("red") && !look.symbols().is_empty();
    assert_eq!(count(&restyle(&[("fill", "red")], false), is_red), 2);
    assert_eq!(count(&restyle(&[("fill", "red")], true), is_red), 3);
    let name = "{ en = \"Forest\", ru = \"Лес\" }";
    assert_eq!(
        restyle(&[("name", "Oaks")], false),
        two.replace(name, "\"Oaks\"")
    );
}

#[test]
fn the_pointer_finds_all_that_a_cell_holds() {
    let found = Inspection::new(CRAWL, &aimed(CRAWL, 0, "0905"), false).unwrap();
    let kinds = Vec::from_iter(found.things.iter().map(|thing| thing.ink.kind));
    assert_eq!(
        kinds,
        [
            Kind::Place,
            Kind::Text,
            Kind::Description,
            Kind::Path,
            Kind::Border
        ]
    );
    assert_eq!(found.address, "0905");
}

#[test]
fn a_long_name_can_be_read_on_small_cells() {
    let start = "size = 16\ncell = 10\n";
    has_no_warnings(&done(
        start,
        paint(Kind::Text, &[("text", "Солнечногорск")]),
        "7G",
    ));
}

#[test]
fn the_eraser_says_when_it_finds_nothing() {
    let nothing = tried(BLANK, erase(None), "0101");
    assert_eq!(nothing.unwrap_err().code(), "nothing-to-erase");
}

#[test]
fn no_ship_or_sign_gives_way_to_another_in_silence() {
    let one = done(BLANK, ink("Ship of 3 cells"), "0103");
    let two = done(&one, ink("Ship of 2 cells"), "0102");
    assert_eq!(routes(&two, |_| true).len(), 2);
    let on_top = tried(&one, ink("Ship of 2 cells"), "0104");
    assert_eq!(on_top.unwrap_err().code(), "no-room-there");

    let swapped = done(CRAWL, drag(Kind::Place), "0304 0506");
    assert_eq!(look(&swapped, "0304"), look(CRAWL, "0506"));
    assert_eq!(look(&swapped, "0506"), look(CRAWL, "0304"));
}

#[test]
fn an_imported_map_keeps_a_true_legend_and_takes_a_green_forest() {
    let map = b"0101 water\n0102 swamp tower\n0201 green forest\n";
    let toml = crate::import::maps::read("map.txt", map, &Default::default())
        .unwrap()
        .unwrap()
        .toml;
    assert!(toml.contains("swamp, tower") && !erased(&toml, "0102").contains("tower"));
    assert_eq!(
        look(&done(&toml, ink("Forest"), "0101"), "0101"),
        look(&toml, "0201")
    );
}

#[test]
fn each_number_follows_the_highest() {
    let toml = done(
        &done(BLANK, ink("Number"), "0202 0101"),
        ink("Number"),
        "0303",
    );
    let numbers = ["0202", "0101", "0303"].map(|at| look(&toml, at).disc.unwrap().to_string());
    assert_eq!(numbers, ["1", "2", "3"]);
}

#[test]
fn the_bucket_stops_at_a_wall() {
    let walled = done(
        BLANK,
        ink("Wall"),
        "0303:0 0303:1 0303:2 0303:3 0303:4 0303:5",
    );
    let bucket = || Edit::Bucket {
        ink: ready_ink("Water"),
    };
    let wet = |at: &str| count(&done(&walled, bucket(), at), |look| look.fill.is_some());
    assert_eq!([wet("0303"), wet("0101")], [1, 6 * 6 - 1]);
}

#[test]
fn a_ship_is_not_dragged_onto_another() {
    let two = done(
        &done(BLANK, ink("Ship of 2 cells"), "0101"),
        ink("Ship of 2 cells"),
        "0301",
    );
    assert_eq!(
        tried(&two, drag(Kind::Ship), "0101 0302")
            .unwrap_err()
            .code(),
        "no-room-there"
    );
    assert!(
        routes(&done(&two, drag(Kind::Ship), "0101 0102"), |_| true).contains(&"0102 0103".into())
    );
}

#[test]
fn a_town_is_deleted_with_its_name() {
    let gone = done(
        CRAWL,
        Edit::Delete {
            thing: one(Kind::Place),
        },
        "0304",
    );
    assert!(CRAWL.contains("Saltby") && !gone.contains("Saltby"));
}

#[test]
fn an_emptied_value_deletes_nothing() {
    let toml = done(
        BLANK,
        paint(Kind::Fill, &[("fill", "red"), ("name", "Duchy")]),
        "0101 0102",
    );
    let reset = done(&toml, restyle(Kind::Fill, &[("fill", "")]), "0101");
    assert_eq!(reset, toml.replace("red", "transparent"));
    for (kind, key) in [
        (Kind::Text, "text"),
        (Kind::Disc, "disc"),
        (Kind::Description, "description"),
    ] {
        let toml = done(BLANK, paint(kind, &[(key, "7")]), "0101");
        for edit in [restyle(kind, &[(key, " ")]), paint(kind, &[(key, "")])] {
            assert_eq!(
                tried(&toml, edit, "0101").unwrap_err().code(),
                "nothing-left"
            );
        }
    }
}

#[test]
fn a_stroke_on_hex_paper_changes_no_size() {
    for (start, cell) in [
        ("", 10.0),
        ("cell = 15", 15.0),
        ("cell = 20", 20.0),
        ("cell = 25", 25.0),
    ] {
        let before = laid_out(start);
        let target = Target {
            counts: before.counts.values,
            cell,
            ..aimed(start, 0, "1A")
        };
        let drawn = Command::Draw {
            target,
            edit: ink("Forest"),
        }
        .apply(start)
        .unwrap();
        let after = laid_out(&drawn);
        assert_eq!(after.fields(), before.fields(), "{drawn}");
        assert_eq!(after.page_size(), before.page_size());
    }
}

#[test]
fn a_hole_in_a_cropped_board_can_be_tapped() {
    let cells =
        |toml: &str| crate::editor::json(&crate::editor::surface::surfaces(&laid_out(toml), 0)[0]);
    let start = format!("{BLANK}crop = '0202..0505'\n");
    assert_eq!(cells(&done(&start, Edit::Hole, "0303")), cells(&start));
}
