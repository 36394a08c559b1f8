//! Maps: what lies over what, the legend, the two copies, and `mono`.

use super::*;
use crate::{geom::PT, page::PrintLayer};

const BOARD: &str = "columns = 6\nrows = 4\nnumbering = 'wargame'\n";

fn of(name: &str, text: &str, keys: &[(&str, &str)]) -> Document {
    let sheet = Sheet::from_file(name, text.as_bytes()).unwrap();
    let sheet = keys
        .iter()
        .fold(sheet, |it, (key, value)| it.set(key, value).unwrap());
    sheet.layout().unwrap()
}

fn map(tables: &str, keys: &[(&str, &str)]) -> Page {
    of("a.toml", &format!("{BOARD}{tables}"), keys)
        .pages()
        .remove(0)
}

fn colors(page: &Page, name: &str) -> Vec<Color> {
    let color = |item: &Item| match item {
        Item::Fill(_, color) => Some(*color),
        Item::Stroke(_, pen) => Some(pen.color),
        _ => None,
    };
    items(page, name).filter_map(color).collect()
}

fn legend(page: &Page) -> Vec<String> {
    runs(page, "legend").into_iter().map(Run::text).collect()
}

#[test]
fn terrain_recedes_and_places_stand_out() {
    let page = map(
        "cells = [{ at = '0202', fill = '#a9cf8e', symbol = 'grass' }, { at = '0402', symbol = 'town' }]",
        &[],
    );
    assert!(ink(&page, "terrain").size().area() < 0.7 * ink(&page, "marks").size().area());
    for color in colors(&page, "terrain") {
        let [r, g, b] = color.rgb();
        assert!(g > r && g > b && (2.0..3.0).contains(&color.contrast(Color::hex(0xa9cf8e))));
    }
    let own = map(
        "cells = [{ at = '0202', symbol = 'grass', color = 'red' }]",
        &[],
    );
    assert_eq!(colors(&own, "terrain"), [Color::hex(0xff0000)]);
}

#[test]
fn water_lies_under_roads_and_terrain_gives_way_to_both() {
    let page = map(
        "cells = [{ at = '0302', symbol = 'forest' }, { at = '0502', symbol = 'town' }]
        path = [{ at = '0102 > 0502', color = 'brown' }]
        edge = [{ at = '0401:top-left > 0404:top-left', color = 'steelblue' }]",
        &[],
    );
    assert_eq!(
        colors(&page, "paths"),
        ["steelblue", "brown"].map(|it| Color::parse(it).unwrap())
    );
    let order = |name: &str| {
        let found = page
            .groups()
            .enumerate()
            .find(|it| it.1.name.ends_with(name))
            .unwrap();
        (found.1.print_layer, found.0)
    };
    assert!(order("terrain") < order("paths") && order("paths") < order("marks"));
    assert!(order("paths").0 > PrintLayer::Grid);
    let sign = ink(&page, "terrain");
    assert!(
        lines(&page, "paths")
            .iter()
            .all(|&(a, b, _)| sign.cut((a, b)).is_none())
    );
}

#[test]
fn a_river_ends_at_the_shore() {
    let end = |route: &str| {
        let tables = format!(
            "cell = 20\ncells = [{{ at = '0304, 0404', symbol = 'water' }}]\npath = [{{ at = '{route}', color = 'blue' }}]"
        );
        let all = lines(&map(&tables, &[]), "paths");
        all.iter().map(|(a, b, _)| (*a - *b).length()).sum::<f64>()
    };
    // Two cells and a half, from the middle of 0301 to the top of 0304.
    for route in [
        "0301 > 0304",
        "0301 > 0303",
        "0304 > 0301",
        "0301 > 0304 > 0404",
    ] {
        assert_near(end(route), 50.0, 1e-6);
    }
}

#[test]
fn a_route_along_edges_is_the_edges_that_it_passes() {
    let pdf = |at: &str| {
        of("a.toml", &format!("{BOARD}edge = [{{ at = '{at}' }}]"), &[])
            .pages()
            .remove(0)
    };
    let middles = |page: Page| {
        BTreeSet::from_iter(
            lines(&page, "arrows")
                .iter()
                .map(|(a, b, _)| spot(a.toward(*b, 0.5))),
        )
    };
    let typed = middles(pdf("0201|0301, 0201|0302, 0202|0302, 0202|0303, 0203|0303"));
    assert_eq!(middles(pdf("0301:bottom-left > 0203|0303")), typed);
}

#[test]
fn a_games_board_is_not_drawn_as_a_map() {
    let board = of(
        "a.toml",
        "shape = 'hexagon'\nsize = 3\ncells = [{ at = '3E', fill = 'pink', symbol = 'tree' }]",
        &[],
    );
    for page in [
        board.pages().remove(0),
        first("sea-battle", "cells=[{at='2Б',symbol='tree'}]"),
    ] {
        assert!(items(&page, "terrain").next().is_none() && !ink(&page, "marks").is_empty());
    }
}

const KEY: &str = "Hex,Terrain,Name,Feature\n0101,Forest,,\n0102,Dark forest,,town\n0201,Plains,[[Oakham]],town\n\
    0202,Grassland,,ruin\n0301,Desert,Glass Oasis,Oasis\n0302,Moor,,\n";

#[test]
fn the_legend_has_each_terrain_and_place_once_and_no_two_alike() {
    for mono in ["false", "true"] {
        let page = of("a.csv", KEY, &[("mono", mono)]).pages().remove(0);
        let mut names = legend(&page);
        names.sort();
        assert_eq!(
            names,
            [
                "dark forest",
                "desert",
                "forest",
                "grassland",
                "moor",
                "oasis",
                "plains",
                "ruin",
                "town"
            ]
        );
        let look = |group: &Group| {
            let shapes = group.items.iter().filter_map(|item| match item {
                Item::Fill(path, color) => {
                    Some((spot(path.bounds().centre() - path.points()[0]), *color))
                }
                Item::Stroke(path, _) => Some((
                    spot(path.bounds().centre() - path.points()[0]),
                    Color::BLACK,
                )),
                _ => None,
            });
            Vec::from_iter(shapes)
        };
        let entries = page.groups().filter(|it| it.name.ends_with("legend"));
        assert_eq!(BTreeSet::from_iter(entries.map(look)).len(), names.len());
        let words =
            Vec::from_iter(runs(&page, "field-1-text").into_iter().map(Run::text)).join(" ");
        assert_eq!(words, "Oakham Glass Oasis");
    }
}

#[test]
fn in_black_and_white_the_ground_is_white_and_each_kind_of_line_has_its_style() {
    let page = map(
        "fill = '#dfeac0'
        cells = [{ at = '0101..0304', fill = '#a9cf8e', symbol = 'forest' }, { at = '0401..0404', fill = 'tan', symbol = 'hills' }]
        path = [{ at = '0102 > 0502', color = 'brown' }]
        edge = [{ at = '0401:top-left > 0404:top-left', color = 'steelblue' }]",
        &[("mono", "true")],
    );
    assert!(colors(&page, "fills").iter().all(|&it| it == Color::WHITE));
    let pens = items(&page, "paths").filter_map(|it| {
        if let Item::Stroke(_, pen) = it {
            Some(*pen)
        } else {
            None
        }
    });
    let [water, casing, core] = Vec::from_iter(pens)[..] else {
        panic!()
    };
    assert!(
        water == crate::page::Stroke::new(water.width, water.color) && water.width > casing.width
    );
    assert_eq!([casing.color, core.color], [Color::BLACK, Color::WHITE]);
}

#[test]
fn both_copies_have_one_place_and_scale() {
    let mut random = fastrand::Rng::with_seed(34);
    for _ in 0..20 {
        let (columns, rows) = (random.u32(4..16), random.u32(4..12));
        let table = |index: u32| {
            let (x, y, is_secret) = (1 + index % 4, 1 + index / 4, index % 3 == 2);
            format!(
                "[[cells]]\nat = '{x:02}{y:02}'\nfill = '#{:06x}'\nname = 'Land {index}'\nsecret = {is_secret}\n",
                0xa0c0e0 + 0x050300 * index
            )
        };
        let tables = String::from_iter((0..random.u32(3..16)).map(table));
        let legend = random.bool();
        let text = format!(
            "columns = {columns}\nrows = {rows}\nnumbering = 'wargame'\nlegend = {legend}\nexplored = '0101..0302'\nregion = [{{ at = '0101..0404', secret = true }}]\n{tables}"
        );
        let [referee, players] = ["referee", "players"]
            .map(|view| of("a.toml", &text, &[("view", view)]).pages().remove(0));
        assert_eq!(referee.size, players.size, "{text}");
        assert_eq!(ink(&referee, "outline"), ink(&players, "outline"), "{text}");
        assert_printable(&referee, None, &text);
        assert!(of("a.toml", &text, &[]).warnings().is_empty(), "{text}");
    }
}

#[test]
fn the_key_goes_by_address_on_reading_paper() {
    let tables = "cells = [{ at = '0402', description = \"Late.\\nHP 12\" }, { at = '0103', description = \"Early,\\nand long.\" }]";
    for (paper, reading) in [
        ("a2", Size::new(210.0, 297.0)),
        ("tabloid", Size::new(215.9, 279.4)),
    ] {
        let pages = of("a.toml", &format!("{BOARD}{tables}"), &[("paper", paper)]).pages();
        assert_eq!(pages[1].size, reading);
        assert!(items(&pages[0], "tags").next().is_none());
        let mut rows: Vec<(f64, String)> = Vec::new();
        for run in runs(&pages[1], "section") {
            assert!(run.size < 18.0 * PT);
            match rows.last_mut().filter(|it| it.0 == run.origin.y) {
                Some((_, row)) => row.push_str(&run.text()),
                None => rows.push((run.origin.y, run.text())),
            }
        }
        let rows = Vec::from_iter(rows.iter().map(|it| it.1.replace(' ', "")));
        assert_eq!(rows, ["0103", "Early,andlong.", "0402", "Late.", "HP12"]);
    }
}

#[test]
fn the_ruler_moves_to_the_free_side() {
    let page = first("grid", "columns=22;rows=17;cell=16mm;paper=a3");
    assert!(ink(&page, "ruler").left > ink(&page, "outline").right);
    assert_printable(&page, None, "the ruler");
}

#[test]
fn a_travellers_words_are_small_print() {
    let page = of("a.txt", "0101 gas naval size-4 \"Alba\"\n0303 empty", &[])
        .pages()
        .remove(0);
    let words = Vec::from_iter(runs(&page, "field-1-text").into_iter().map(Run::text));
    assert_eq!(words.join(" "), "Alba gas naval size-4");
}

#[test]
fn a_path_along_the_top_row_is_unbroken() {
    let page = map("cell = 20\npath = [{ at = '0101 > 0501' }]", &[]);
    assert_eq!(items(&page, "paths").count(), 1);
    assert_near(
        lines(&page, "paths")
            .iter()
            .map(|(a, b, _)| (*a - *b).length())
            .sum(),
        80.0,
        1e-6,
    );
}

#[test]
fn dashed_lines_of_two_colours_differ_in_black_and_white() {
    let paths = "path = [{ at = '0102 > 0502', color = 'brown', style = 'dashed' }, { at = '0103 > 0503', color = 'navy', style = 'dashed' }]";
    let page = map(paths, &[("mono", "true")]);
    let pens = items(&page, "paths").filter_map(|it| {
        if let Item::Stroke(_, pen) = it {
            Some(*pen)
        } else {
            None
        }
    });
    let pens = Vec::from_iter(pens.filter(|pen| pen.color == Color::BLACK));
    assert!(pens.len() == 2 && pens[0] != pens[1]);
}

#[test]
fn an_address_gives_way_to_a_keyhole() {
    let text = format!("{BOARD}edge = [{{ at = '0201:top', secret = true }}]");
    assert!(of("a.toml", &text, &[]).warnings().is_empty());
}

#[test]
fn a_named_cell_keeps_its_terrain_in_black_and_white() {
    let cells = "cells = [{ at = '0302', fill = 'green', symbol = 'jungle', text = 'Lost City of the Sharkmen' }]";
    let page = map(cells, &[("mono", "true")]);
    let sign = ink(&page, "terrain");
    assert!(!sign.is_empty());
    assert!(
        runs(&page, "field-1-text")
            .iter()
            .all(|it| !it.ink().meets(sign))
    );
}
