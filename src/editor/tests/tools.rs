//! Each tool, on the sheets that people start from.

use super::*;
use crate::{
    book::{Layer, Look, Mark, Symbol, Trace},
    diagnostic::Result,
    editor::{inspection::Inspection, palette},
    geom::Color,
};

const BLANK: &str = "size = 6\nnumbering = 'wargame'\n";

fn cell(figure: &Figure, address: &str) -> Cell {
    figure
        .addresses()
        .read(address, &figure.uncropped().board)
        .unwrap()
}

/// `at` is addresses parted by spaces, each with any side's number after a colon.
fn aimed(toml: &str, command: Command, at: &str) -> Command {
    let figure = &fields(toml)[command.field];
    let touch = |typed: &str| {
        let (address, side) = typed.split_once(':').unwrap_or((typed, ""));
        Touch::new(cell(figure, address), side.parse().ok())
    };
    Command {
        touches: at.split(' ').map(touch).collect(),
        ..command
    }
}

fn tried(toml: &str, command: Command, at: &str) -> Result<String> {
    aimed(toml, command, at).apply(toml)
}

fn done(toml: &str, command: Command, at: &str) -> String {
    tried(toml, command, at).unwrap_or_else(|error| panic!("{error}"))
}

fn erased(toml: &str, at: &str) -> String {
    done(toml, act(Action::Erase, None), at)
}

fn look(toml: &str, address: &str) -> Look {
    let figure = field(toml);
    let (looks, numbers) = figure.looks();
    looks[numbers[figure.board.index(cell(&figure, address)).unwrap()] as usize].clone()
}

/// The addresses along each path, with a bar where it ends at a side.
fn routes(toml: &str, is_meant: fn(Trace) -> bool) -> Vec<String> {
    let figure = field(toml);
    let mut routes = Vec::new();
    for layer in &figure.layers {
        if let Layer::Path(stops, _, trace) = layer
            && is_meant(*trace)
        {
            let name = |stop: &crate::book::Stop| match stop.side {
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
        let sample = palette::sample(&ink(&ready.label)).unwrap();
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
    let bucket = Command {
        action: Action::Bucket,
        ..ink("Water")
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
    let bare = done(&river, act(Action::Erase, Some(Kind::Terrain)), "0103");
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
    let toml = crate::input::import::read("map.txt", map.as_bytes(), &Default::default())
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
    let no_arrow = done(CAPTURES, act(Action::Erase, Some(Kind::Arrow)), "2К");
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
    let shot = Command {
        field: 1,
        ..ink("Cross")
    };
    let toml = done(&done(start, ink("Dot"), "1А"), shot, "2Б");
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

    let holed = done(&toml, act(Action::Hole, None), "9Д");
    assert!(
        fields(&holed)
            .iter()
            .all(|field| field.board.cells().len() == 99)
    );
    let under_ship = tried(&toml, act(Action::Hole, None), "5Д");
    assert_eq!(under_ship.unwrap_err().code(), "cell-in-use");
}

#[test]
fn a_place_moves_with_its_name() {
    let moved = done(CRAWL, act(Action::Move, Some(Kind::Place)), "0304 0405");
    assert_eq!(look(&moved, "0304"), look(CRAWL, "0405"));
    assert_eq!(look(&moved, "0405"), look(CRAWL, "0304"));
    let off = tried(CRAWL, act(Action::Move, Some(Kind::Terrain)), "0601 0101");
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
        let command = Command {
            action: Action::Restyle,
            is_all,
            ..paint(Kind::Terrain, keys)
        };
        done(&two, command, "0101")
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
    let found = Inspection::new(CRAWL, &aimed(CRAWL, Command::default(), "0905")).unwrap();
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
    let nothing = tried(BLANK, act(Action::Erase, None), "0101");
    assert_eq!(nothing.unwrap_err().code(), "nothing-to-erase");
}

#[test]
fn no_ship_or_sign_gives_way_to_another_in_silence() {
    let one = done(BLANK, ink("Ship of 3 cells"), "0103");
    let two = done(&one, ink("Ship of 2 cells"), "0102");
    assert_eq!(routes(&two, |_| true).len(), 2);
    let on_top = tried(&one, ink("Ship of 2 cells"), "0104");
    assert_eq!(on_top.unwrap_err().code(), "no-room-there");

    let swapped = done(CRAWL, act(Action::Move, Some(Kind::Place)), "0304 0506");
    assert_eq!(look(&swapped, "0304"), look(CRAWL, "0506"));
    assert_eq!(look(&swapped, "0506"), look(CRAWL, "0304"));
}

#[test]
fn an_imported_map_keeps_a_true_legend_and_takes_a_green_forest() {
    let map = b"0101 water\n0102 swamp tower\n0201 green forest\n";
    let toml = crate::input::import::read("map.txt", map, &Default::default())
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

/// The same cell as the players see it.
fn look_for_players(toml: &str, address: &str) -> Look {
    let sheet = crate::Sheet::from_toml("a", toml).unwrap();
    let document = sheet.set("view", "players").unwrap().layout().unwrap();
    let work = Work::new(&|_| unreachable!(), &|_, _| ());
    let figure = Composer::new(&document.spec, &work)
        .unwrap()
        .field(0)
        .unwrap();
    let looks = figure.pick(|look| Some(look.clone()));
    let cell = cell(&figure, address);
    looks.into_iter().find(|(at, _)| *at == cell).unwrap().1
}

#[test]
fn a_secret_place_takes_its_name_along_and_leaves_the_ground() {
    let mut toml = done(BLANK, ink("Forest"), "0202 0203");
    toml = done(&toml, ink("Castle"), "0202 0404");
    toml = done(&toml, paint(Kind::Text, &[("text", "Lair")]), "0202");
    let open = toml.clone();
    toml = done(&toml, act(Action::Secret, None), "0202");
    assert_eq!(look(&toml, "0202"), look(&open, "0202"));
    assert_eq!(look_for_players(&toml, "0202"), look(&toml, "0203"));
    assert_eq!(look_for_players(&toml, "0404"), look(&toml, "0404"));

    // It stays secret when it is renamed and moved, and a new castle is not secret.
    let mut changed = done(&toml, paint(Kind::Text, &[("text", "Den")]), "0202");
    changed = done(&changed, act(Action::Move, Some(Kind::Place)), "0202 0505");
    changed = done(&changed, ink("Castle"), "0101");
    assert_eq!(look(&changed, "0505").text.as_deref(), Some("Den"));
    assert_eq!(look_for_players(&changed, "0505"), Look::default());
    assert_eq!(
        look_for_players(&changed, "0101").symbols(),
        [Symbol::Castle]
    );

    toml = done(&toml, act(Action::Secret, None), "0202");
    assert!(!toml.contains("secret"), "{toml}");
    assert!(tried(&toml, act(Action::Secret, None), "0606").is_err());
}

#[test]
fn a_secret_cell_stays_secret_when_its_description_changes() {
    let mut toml = done(BLANK, ink("Forest"), "0202");
    toml += "\n[[cells]]\nat = '0202'\ndescription = 'Old'\nsecret = true\n";
    for text in ["New", ""] {
        let describe = paint(Kind::Description, &[("description", text)]);
        toml = done(&toml, describe, "0202");
        assert!(!toml.contains("Old") && toml.contains(text), "{toml}");
        assert_eq!(look_for_players(&toml, "0202"), Look::default(), "{toml}");
    }
}

#[test]
fn a_stroke_explores_cells_or_hides_them_again() {
    let explore = |toml: &str, at: &str| done(toml, act(Action::Explore, None), at);
    let toml = explore(BLANK, "0101 0102 0103 0201");
    assert!(toml.contains("explored = \"0101..0103, 0201\""), "{toml}");
    let toml = explore(&toml, "0201 0101 0102 0103 0104");
    assert!(toml.contains("explored = \"none\""), "{toml}");
}
