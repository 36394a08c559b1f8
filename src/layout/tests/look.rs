//! Labels, lines, fills, marks and their stand-ins without colour.

use std::collections::BTreeSet;

use super::*;
use crate::{geom::Color, page::Stroke};

/// One flat cell, 40 mm across flats, in the middle of A4.
fn one_cell(keys: &str) -> Page {
    first(
        "grid",
        &format!("columns=1;rows=1;cell=40;ruler=false;portrait=true;{keys}"),
    )
}

const MIDDLE: Point = Point::new(105.0, 148.5);

/// Whether `ink` lies inside that cell.
fn is_inside(ink: Rect) -> bool {
    let inside = |at: Point| {
        at.y.abs() < 20.0 && at.y.abs() / 2.0 + at.x.abs() * 3.0_f64.sqrt() / 2.0 < 20.0
    };
    ink.corners()
        .into_iter()
        .all(|corner| inside(corner - MIDDLE))
}

pub(super) fn pens(page: &Page, name: &str) -> Vec<Stroke> {
    items(page, name)
        .filter_map(|item| {
            if let Item::Stroke(_, stroke) = item {
                Some(*stroke)
            } else {
                None
            }
        })
        .collect()
}

#[test]
fn side_labels_stand_level_with_their_lines_and_close_by() {
    let page = first(
        "grid",
        "columns=3;rows=2;cell=20;labels=sides;column-direction=left;row-start=C",
    );
    let grid = Rect::around(edges(&page, 1).iter().map(|edge| edge.0));
    let labels = runs(&page, "labels");
    assert_eq!(
        labels.iter().map(|run| run.text()).collect::<String>(),
        "CDEFCDEF321321"
    );
    for (index, run) in labels.iter().enumerate() {
        let ink = run.ink();
        let gap = [
            grid.left - ink.right,
            ink.left - grid.right,
            grid.top - ink.bottom,
            ink.top - grid.bottom,
        ];
        assert_near(
            gap[[0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 3, 3, 3][index]],
            1.9,
            0.5,
        );
        if index < 8 {
            assert_near(
                ink.centre().y,
                grid.top + 10.0 * (1 + index % 4) as f64,
                0.1,
            );
        } else {
            assert_near(
                ink.centre().x,
                grid.centre().x + 10.0 * 3.0_f64.sqrt() * ((index - 8) % 3) as f64 - 17.32,
                0.1,
            );
        }
    }
    // The notch of each second half-row is led to, on both sides.
    let leaders = lines(&page, "leaders");
    assert_eq!(leaders.len(), 4);
    assert!(
        leaders
            .iter()
            .all(|(a, b, _)| a.y == b.y && (4.0..5.7).contains(&(a.x - b.x).abs()))
    );
    assert_near(
        made(
            "grid",
            "columns=3;rows=2;cell=20;labels=left;label-size=7pt",
        )
        .smallest_label()
        .unwrap(),
        7.0,
        1e-9,
    );
    let on_a_hexagon = first("grid", "shape=hexagon;size=4;cell=20;labels=top,bottom");
    assert_eq!(lines(&on_a_hexagon, "leaders").len(), 8);
}

#[test]
fn slanting_labels_carry_on_their_lines() {
    let page = first(
        "grid",
        "shape=rhombus;size=3;cell=20;orientation=pointy;numbering=slanted;labels=left,top",
    );
    let grid = Rect::around(edges(&page, 1).iter().map(|edge| edge.0));
    let corner_cell = grid.corner() + Point::new(10.0, 20.0 / 3.0_f64.sqrt());
    let right = Point::new(20.0, 0.0);
    let down = Point::new(10.0, 10.0 * 3.0_f64.sqrt());
    for (index, run) in runs(&page, "labels").into_iter().enumerate() {
        let (cell, way) = if index < 3 {
            (corner_cell + down * index as f64, right)
        } else {
            (corner_cell + right * (index - 3) as f64, down)
        };
        assert_eq!(run.text(), ["1", "2", "3", "A", "B", "C"][index]);
        assert!(
            (run.ink().centre() - (cell - way * 0.64)).length() < 0.6 && run.size > 3.0,
            "{}",
            run.text()
        );
    }
}

#[test]
fn everything_in_a_cell_stays_in_it_and_apart() {
    let marks = [
        "dot",
        "ring",
        "cross",
        "square",
        "triangle",
        "star",
        "crown",
        "light",
        "dark",
        "light-king",
        "dark-king",
    ];
    let mut looks = BTreeSet::new();
    for mark in marks {
        let alone = one_cell(&format!("cells=[{{at='all',mark='{mark}'}}]"));
        let size = ink(&alone, "marks").size();
        assert!(
            is_inside(ink(&alone, "marks"))
                && (ink(&alone, "marks").centre() - MIDDLE).length() < 1.5
                && size.w > 7.0,
            "{mark}"
        );
        assert!(looks.insert(format!("{:?}", items(&alone, "marks").collect::<Vec<_>>())));
        let full = one_cell(&format!(
            "labels=inside;cells=[{{at='all',mark='{mark}',text='Harbour'}}]"
        ));
        let parts = ["addresses", "marks", "-text"].map(|name| ink(&full, name));
        assert!(
            parts.into_iter().all(is_inside)
                && parts[0].bottom < parts[1].top
                && parts[1].bottom < parts[2].top,
            "{mark}"
        );
    }
    for (text, count, min) in [
        ("7", 1, 12.0),
        ("Harbour", 1, 6.0),
        ("The old salt harbour", 2, 5.0),
    ] {
        let page = one_cell(&format!("cells=[{{at='all',text='{text}'}}]"));
        assert!(
            runs(&page, "-text")
                .iter()
                .all(|run| is_inside(run.ink()) && run.size > min),
            "{text}"
        );
        assert!(
            runs(&page, "-text").len() >= count
                && (ink(&page, "-text").centre() - MIDDLE).length() < 1.0
        );
        assert_clear(&page, text);
    }
    assert!(
        made("grid", "columns=12;rows=12;cell=8;numbering=wargame")
            .smallest_label()
            .unwrap()
            >= 6.0
    );
    assert_clear(
        &first("grid", "size=3;cell=8;numbering=wargame;line-style=centres"),
        "an address over a centre mark",
    );
    assert_printable(
        &first("sea-battle", "cell=0.3;seed=1;line-style=centres"),
        None,
        "the smallest ships and marks",
    );
    let dark = one_cell("labels=inside;cells=[{at='all',text='x',fill='navy'}]");
    assert!(runs(&dark, "").iter().all(|run| run.color == Color::WHITE));
}

#[test]
fn line_styles_repeat_along_each_edge() {
    let side = 20.0 / 3.0_f64.sqrt();
    let board = "columns=3;rows=3;cell=20";
    for style in ["dashed", "corners"] {
        let page = first(
            "grid",
            &format!("{board};line-style={style};line-width=0.5;line-color=red"),
        );
        for pen in [pens(&page, "-lines"), pens(&page, "outline")].concat() {
            let [on, off] = pen.dash.unwrap();
            let repeats = side / (on + off);
            assert!(
                (repeats - repeats.round()).abs() < 1e-9
                    && (repeats > 1.5) == (style == "dashed")
                    && off >= on
                    && on > 1.0
            );
            assert_eq!((pen.width, pen.color), (0.5, Color([255, 0, 0, 0xff])));
        }
    }
    let dots = edges(&first("grid", &format!("{board};line-style=centres")), 1);
    assert!(
        dots.len() == 9
            && dots
                .iter()
                .all(|(a, b, width)| (*a - *b).length() < 0.01 && (0.6..2.0).contains(width))
    );
    let widths =
        |keys: &str| ["-lines", "outline"].map(|name| pens(&first("grid", keys), name)[0].width);
    assert!(widths(board)[1] > 2.0 * widths(board)[0] && widths(board)[1] < 1.0);
    assert_eq!(
        [widths("cell=20"), widths("cell=20;outline-width=2")],
        [[0.2, 0.2], [0.2, 2.0]]
    );
}

#[test]
fn half_cells_close_the_board_with_a_frame() {
    for orientation in ["flat", "pointy"] {
        let page = first(
            "grid",
            &format!("columns=10;rows=10;half-cells=true;orientation={orientation}"),
        );
        // Of 261 + 78 edges, the ten that lie along the frame are drawn by it. Two more close the
        // corners' half cells.
        assert_eq!(
            [lines(&page, "-lines").len(), lines(&page, "outline").len()],
            [331, 4]
        );
    }
}

#[test]
fn sides_are_coloured_clockwise_from_the_top() {
    let shapes = [
        ("shape=rhombus;orientation=pointy", 4),
        ("shape=rectangle", 4),
        ("shape=hexagon;orientation=pointy;holes=9E", 6),
        ("shape=triangle", 3),
    ];
    for (shape, count) in shapes {
        let colors: Vec<String> = (0..count).map(|side| format!("#0{side}80ff")).collect();
        let page = first(
            "grid",
            &format!("{shape};size=5;sides={}", colors.join(",")),
        );
        let centre = ink(&page, "outline").centre();
        let ways: Vec<Point> = (0..count)
            .map(|side| {
                let is_side =
                    |item: &&Item| matches!(item, Item::Stroke(_, pen) if pen.color == Color([side, 0x80, 0xff, 0xff]));
                items(&page, "outline").find(is_side).unwrap().ink().centre() - centre
            })
            .collect();
        assert!(ways.iter().all(|way| way.y >= ways[0].y - 1e-6), "{shape}");
        assert!(
            ways.windows(2)
                .all(|pair| pair[0].across().dot(pair[1]) > 0.0),
            "{shape}"
        );
        let length = |page: &Page| {
            lines(page, "outline")
                .iter()
                .map(|(a, b, _)| (*a - *b).length())
                .sum::<f64>()
        };
        let sized = |more: &str| first("grid", &format!("{shape};size=5;cell=10;{more}"));
        assert_near(length(&sized("sides=red")), length(&sized("")), 1e-6);
        assert_eq!(
            pens(&sized("sides=red"), "outline")
                .iter()
                .any(|pen| pen.color == Color::BLACK),
            shape.contains("holes")
        );
    }
}

#[test]
fn mono_has_no_colour_and_a_pattern_for_each() {
    let colors = [
        "red", "green", "blue", "orange", "teal", "pink", "gold", "plum", "tan",
    ];
    let cells: Vec<String> = (1..)
        .zip(colors)
        .map(|(n, color)| format!("{{at='{n}A',fill='{color}'}}"))
        .collect();
    let keys = format!(
        "columns=9;rows=1;cell=20;numbering=rows;sides=red,blue;line-color=teal;cells=[{}]",
        cells.join(",")
    );
    let page = first("grid", &format!("{keys};mono=true"));
    assert!(page.items().all(Item::is_grey) && !first("grid", &keys).items().all(Item::is_grey));
    let hatch = lines(&page, "fills");
    let mut patterns = BTreeSet::new();
    let fills = items(&page, "fills").filter_map(|item| {
        if let Item::Fill(cells, grey) = item {
            Some((cells, grey))
        } else {
            None
        }
    });
    for (cell, grey) in
        fills.flat_map(|(cells, grey)| cells.figures().into_iter().map(move |cell| (cell, grey)))
    {
        let centre = cell.bounds().centre();
        let own = hatch
            .iter()
            .filter(|(a, b, _)| (a.toward(*b, 0.5) - centre).length() < 10.0);
        let pattern: Vec<_> = own
            .map(|(a, b, _)| (spot(*a - centre), spot(*b - centre)))
            .collect();
        assert!(pattern.len() >= 3 && grey.luma() > 190 && patterns.insert(pattern));
    }
    assert_eq!(patterns.len(), 9);
    assert_eq!(
        pens(&page, "outline")
            .iter()
            .map(|pen| pen.dash.is_some())
            .collect::<Vec<_>>(),
        [true, false, true, false]
    );

    let marks = |second: &str| {
        first(
            "grid",
            &format!(
                "size=2;mono=true;cells=[{{at='1A',mark='dot',color='red'}},{{at='1C',color='blue',mark='{second}'}}]"
            ),
        )
    };
    assert!(!lines(&marks("dot"), "fills").is_empty() && lines(&marks("star"), "fills").is_empty());
    let kit = made("checkers-1", "mono=true;rules=true;pieces=true").pages();
    assert!(
        kit.iter().flat_map(Page::items).all(Item::is_grey) && lines(&kit[0], "fills").is_empty()
    );
    // A crown on each of eight cells, clear of the circle on each of fourteen.
    let signs: Vec<Rect> = items(&kit[0], "marks")
        .filter(|item| matches!(item, Item::Stroke(..)))
        .map(Item::ink)
        .collect();
    assert!(
        signs.len() == 22
            && signs
                .iter()
                .all(|a| signs.iter().filter(|b| a.meets(**b)).count() == 1)
    );
}

#[test]
fn mono_leaves_the_commonest_ground_plain_and_ships_solid() {
    let fills = |page: &Page| {
        let color = |item: &Item| match item {
            Item::Fill(_, color) => Some(*color),
            _ => None,
        };
        Vec::from_iter(items(page, "fills").filter_map(color))
    };
    let lake = "columns=5;rows=1;cell=20;orientation=pointy;numbering=rows;mono=true;fill=green";
    let page = first("grid", &format!("{lake};cells=[{{at='1A',fill='blue'}}]"));
    let lake_ends = ink(&page, "outline").left + 20.5;
    let hatch = lines(&page, "fills");
    assert!(!hatch.is_empty() && hatch.iter().all(|(a, b, _)| a.x.max(b.x) < lake_ends));
    assert!(fills(&page).contains(&Color::WHITE));
    // Beside white cells it is pale, so that the two still differ.
    let page = first("grid", &format!("{lake};cells=[{{at='1A',fill='white'}}]"));
    assert!(lines(&page, "fills").is_empty() && fills(&page).iter().any(|fill| fill.luma() < 240));

    let cover = first("sea-battle-puzzles", "mono=true;puzzles=1");
    assert!(pens(&cover, "paths").iter().all(|rim| rim.dash.is_none()));
    assert!(
        items(&cover, "paths").any(|item| matches!(item, Item::Fill(_, body) if body.luma() < 128))
    );
}

#[test]
fn an_arrow_points_from_its_start_to_its_end() {
    let page = first(
        "grid",
        "columns=3;rows=1;cell=20;orientation=pointy;numbering=rows;arrows=1A > 3A",
    );
    let board = ink(&page, "outline");
    let shaft = lines(&page, "arrows")[0];
    let head = items(&page, "arrows")
        .find(|item| matches!(item, Item::Fill(..)))
        .unwrap()
        .ink();
    assert!(
        shaft.0.x < board.left + 20.0
            && head.left > board.right - 20.0
            && head.size().w < 0.25 * (shaft.1.x - shaft.0.x)
    );
    assert_near(head.centre().y, board.centre().y, 0.01);
}

#[test]
fn an_arrow_keeps_clear_of_a_crown() {
    // The crown's middle is 10 mm under the top of the board, and its cell ends 10 mm further down.
    for arrow in ["1Д > 1А", "1А > 1Д", "1Д > 1А > 2Б"] {
        let page = first(
            "checkers-1",
            &format!("cell=20;start-rows=0;arrows={arrow}"),
        );
        let gap = ink(&page, "arrows").top - ink(&page, "outline").top;
        assert!(gap > 12.0 && gap < 20.0, "{arrow}: {gap}");
    }
}

#[test]
fn an_arrow_has_one_head_and_runs_under_discs() {
    const ROW: &str = "columns=5;rows=1;cell=20;orientation=pointy;numbering=rows";
    let heads = |page: &Page| {
        let all = items(page, "arrows").chain(items(page, "paths"));
        Vec::from_iter(
            all.filter(|item| matches!(item, Item::Fill(..)))
                .map(Item::ink),
        )
    };
    for broken in [
        "holes=3A;path=[{at='1A > 5A',arrow=true}]",
        "holes=3A;path=[{at='1A > 2A > 4A > 5A',arrow=true}]",
        "crop=1A,2A,4A,5A;arrows=1A > 5A",
    ] {
        let page = first("grid", &format!("{ROW};{broken}"));
        let heads = heads(&page);
        assert_eq!(heads.len(), 1, "{broken}");
        assert!(
            heads[0].left > ink(&page, "outline").right - 20.0,
            "{broken}"
        );
    }
    let page = first(
        "grid",
        &format!("{ROW};cells=[{{at='1A..5A',disc='auto'}}];path=[{{at='1A > 5A',arrow=true}}]"),
    );
    let place = |name: &str| {
        let group = page
            .groups()
            .position(|group| group.name.ends_with(name))
            .unwrap();
        (page.drawing.groups[group].print_layer, group)
    };
    assert!(place("arrows") < place("discs") && place("discs") < place("-text"));
    assert!(items(&page, "discs").all(|disc| !disc.ink().meets(heads(&page)[0])));
}

#[test]
fn a_long_title_shrinks_and_then_wraps() {
    let title = |words: usize| {
        let page = first(
            "grid",
            &format!("portrait=true;title={}", "honeycomb ".repeat(words)),
        );
        assert_eq!(
            runs(&page, "title")
                .iter()
                .map(|run| run.text().split(' ').count())
                .sum::<usize>(),
            words
        );
        (runs(&page, "title").len(), runs(&page, "title")[0].size)
    };
    let [short, longer, long, longest] = [2, 7, 12, 45].map(title);
    assert_eq!([short.0, longer.0, long.0], [1, 1, 2]);
    assert!(longer.1 < short.1 && longest.1 < long.1 && longest.1 > 3.0);
}

/// The greatest contrast between the pixels within 1 mm of `at` and the `ground`.
fn contrast_near(picture: &image::GrayImage, size: Size, at: Point, ground: Color) -> f64 {
    let scale = f64::from(picture.width()) / size.w;
    let steps = || (-10..=10).map(|step| f64::from(step) / 10.0);
    let level =
        |x: f64, y: f64| picture[(((at.x + x) * scale) as u32, ((at.y + y) * scale) as u32)][0];
    let levels = steps().flat_map(|x| steps().map(move |y| level(x, y)));
    levels
        .map(|it| Color::grey(it).contrast(ground))
        .fold(1.0, f64::max)
}

#[test]
fn a_line_shows_on_every_ground_that_it_crosses() {
    let board = "columns=1;rows=3;numbering=wargame;labels=none;cell=20;line-style=none;outline-width=0;ruler=false;paper=a6;portrait=true";
    // The cells' centres are 20 mm apart, and the middle one is the page's.
    for (line, x) in [
        ("path=[{at='0101 > 0103',width='0.6mm'}]", 0.0),
        ("path=[{at='0103 > 0101',width='0.6mm',arrow=true}]", 0.0),
        ("region=[{at='all',width='0.6mm'}]", 8.66),
    ] {
        for dark in ["0101", "0103"] {
            let document = made(
                "grid",
                &format!("{board};cells=[{{at='{dark}',fill='black'}}];{line}"),
            );
            assert!(document.warnings().is_empty(), "{:?}", document.warnings());
            let size = document.pages[0].size;
            let picture = in_grey(&document, 0, 1480);
            let at = |y: f64| Point::new(size.w / 2.0 + x, size.h / 2.0 + y);
            let toward_dark = if dark == "0101" { -15.0 } else { 15.0 };
            assert!(
                contrast_near(&picture, size, at(toward_dark), Color::BLACK) > 3.0,
                "{line}"
            );
            assert!(
                contrast_near(&picture, size, at(-toward_dark), Color::WHITE) > 3.0,
                "{line}"
            );
        }
    }
}

#[test]
fn what_stands_beside_a_board_shows_on_a_dark_page() {
    let navy = Color::hex(0x000080);
    for (template, group) in [("checkers-1", "legend"), ("sea-battle", "name-line")] {
        let page = first(template, "background=navy;qr=https://example.org/");
        assert!(pens(&page, group)[0].color.contrast(navy) > 3.0, "{group}");
        let code = Vec::from_iter(items(&page, "qr").take(2));
        assert!(matches!(
            code[..],
            [Item::Fill(_, Color::WHITE), Item::Fill(_, Color::BLACK)]
        ));
        assert!(code[0].ink().holds(code[1].ink().grown(1.0)));
    }
}
