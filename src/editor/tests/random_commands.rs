//! No command changes what it was not aimed at.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;

use super::*;
use crate::{
    content::{Layer, Trace},
    editor::{inspection::Inspection, palette::ready_made},
};

/// For each sheet to start from.
const SEEDS: usize = 3;

/// What shows, by its field, its sort and its cell.
type Seen = BTreeMap<(usize, &'static str, Cell), BTreeSet<String>>;

fn seen(toml: &str) -> Seen {
    let mut seen = Seen::new();
    for (field, figure) in fields(toml).iter().enumerate() {
        let mut see = |sort, cell, what: String| {
            seen.entry((field, sort, cell)).or_default().insert(what);
        };
        for (cell, look) in figure.pick(|look| Some(look.clone())) {
            // A crowning cell has a colour of its own under any that is painted.
            look.fill
                .inspect(|fill| see("ground", cell, fill.to_string()));
            for symbol in look.symbols() {
                let sort = if symbol.is_place() { "place" } else { "ground" };
                see(sort, cell, symbol.name().to_owned());
            }
            look.mark
                .inspect(|mark| see("mark", cell, mark.name().to_owned()));
            look.text
                .inspect(|text| see("text", cell, text.to_string()));
            look.disc
                .inspect(|disc| see("disc", cell, disc.to_string()));
        }
        for description in &figure.descriptions {
            for &cell in &description.cells {
                see("description", cell, format!("{description:?}"));
            }
        }
        for layer in &figure.layers {
            match layer {
                Layer::Path(stops, pen, trace) => {
                    let sort = match trace {
                        Trace::Hull => "ship",
                        Trace::Line {
                            has_head: false, ..
                        } => "path",
                        _ => "arrow",
                    };
                    for stop in stops {
                        see(sort, stop.cell, format!("{:?}", (pen.color, pen.width)));
                    }
                }
                Layer::Edges(edges, pen) => {
                    for &edge in edges {
                        let cells = [edge.0, figure.board.orientation().beyond(edge)];
                        let [first, second] = [cells[0].min(cells[1]), cells[0].max(cells[1])];
                        see("wall", first, format!("{second:?} {:?}", pen.color));
                    }
                }
                Layer::Region(cells, pen) => {
                    for &cell in cells {
                        see("border", cell, format!("{:?}", pen.color));
                    }
                }
                Layer::Cells(..) | Layer::Hatched(_) | Layer::Secrets(_) | Layer::Numbers(_) => {}
            }
        }
    }
    seen
}

/// What a command on a thing of this `kind` may change.
fn sorts(kind: Kind) -> &'static [&'static str] {
    match kind {
        Kind::Terrain | Kind::Fill => &["ground"],
        // A place that was written as a symbol hid the terrain's, and it moves with its name.
        Kind::Place => &["place", "ground", "text", "description"],
        Kind::Mark => &["mark"],
        Kind::Text => &["text"],
        Kind::Disc => &["disc"],
        Kind::Description => &["description"],
        Kind::Ship => &["ship"],
        Kind::Arrow => &["arrow"],
        Kind::Path => &["path"],
        Kind::Wall => &["wall"],
        Kind::Border => &["border"],
    }
}

/// With the kind of thing that it is for.
fn random_edit(random: &mut Rng, toml: &str) -> (Target, Edit, Kind) {
    let figures = fields(toml);
    let field = random.usize(..figures.len());
    let board = &figures[field].board;
    let mut cell = *random.choice(board.cells()).unwrap();
    let mut touches = Vec::new();
    for _ in 0..random.usize(1..5) {
        touches.push(Touch::new(cell, random.bool().then(|| random.usize(..6))));
        cell = random
            .choice(Vec::from_iter(board.neighbours(cell)))
            .unwrap_or(cell);
    }
    let inks = ready_made(crate::Lang::En);
    let kind = random.choice(Kind::ALL).unwrap();
    let of_kind = Vec::from_iter(inks.iter().filter(|ink| ink.kind == kind));
    let stroke = match random.choice(of_kind) {
        Some(ready) => ink(&ready.label),
        None if kind == Kind::Text => paint(kind, &[("text", "a \"b\" # c")]),
        None if kind == Kind::Description => paint(kind, &[("description", "A well.")]),
        None => paint(kind, &[("disc", "7")]),
    };
    let target = Target {
        field,
        touches,
        ..Target::default()
    };
    let there = Inspection::new(toml, &target, false).unwrap().things;
    let Some(thing) = random.choice(there).filter(|_| random.u8(..3) > 0) else {
        return (target, stroke, kind);
    };
    let kind = thing.ink.kind;
    let key = if kind.is_ground() { "fill" } else { "color" };
    let changes = [(key, "teal"), (key, "no such colour"), ("name", "Mine")];
    let restyle = restyle(kind, &[random.choice(changes).unwrap()]);
    let edits = [
        erase(kind),
        drag(kind),
        restyle,
        Edit::Delete { thing: one(kind) },
    ];
    (target, random.choice(edits).unwrap(), kind)
}

/// The cells that an edit of things in cells may change.
fn aim(toml: &str, target: &Target, edit: &Edit, kind: Kind) -> BTreeSet<Cell> {
    let touched = Vec::from_iter(target.touches.iter().map(|touch| touch.cell()));
    if matches!(edit, Edit::Paint { .. } | Edit::Erase { .. }) {
        return touched.into_iter().collect();
    }
    let mut things = Inspection::new(toml, target, false)
        .unwrap()
        .things
        .into_iter();
    let thing = things.find(|thing| thing.ink.kind == kind).unwrap();
    let (from, to) = (touched[0], touched[touched.len() - 1]);
    let mut cells = BTreeSet::from_iter(thing.touches.iter().map(|touch| touch.cell()));
    if matches!(edit, Edit::Move { .. }) {
        cells.extend(
            cells
                .clone()
                .iter()
                .map(|cell| cell.step((to.x - from.x, to.y - from.y))),
        );
    }
    cells
}

#[test]
fn a_command_changes_only_its_own_kind_of_thing_in_its_own_cells() {
    let starts = [
        CRAWL,
        ISLAND,
        WARGAME,
        HEXDAME,
        CAPTURES,
        SUNK,
        "# two fields\ntemplate = 'sea-battle'\nsize = 4\nfleet = [1]\ncells = [\n # both\n { at = '1А..2Г', mark = 'dot' },\n]",
        "template = 'checkers-2' # turned\n",
        "size = 4\nseparator = ','\norientation = 'pointy'\n[[Cells]] # all\nAt = 'all'\nsymbol = 'grass'",
    ];
    let mut changed = BTreeSet::new();
    let mut refused = 0;
    for seed in 0..SEEDS * starts.len() {
        let mut random = Rng::with_seed(seed as u64);
        let start = starts[seed % starts.len()];
        let mut toml = start.to_owned();
        let mut before = seen(&toml);
        for _ in 0..16 {
            let (target, edit, kind) = random_edit(&mut random, &toml);
            let command = Command::Draw {
                target: target.clone(),
                edit: edit.clone(),
            };
            let Ok(new) = command.apply(&toml) else {
                refused += 1;
                continue;
            };
            let about = format!("seed {seed}: {command:?}\n{toml}\n---\n{new}");
            let after = seen(&new);
            let aim = aim(&toml, &target, &edit, kind);
            for key @ (field, sort, cell) in before.keys().chain(after.keys()) {
                if before.get(key) == after.get(key) {
                    continue;
                }
                // The arrows of `moves` are those of the position.
                let is_a_move = *sort == "arrow" && kind == Kind::Mark && toml.contains("moves =");
                let is_aimed_at =
                    sorts(kind).contains(sort) && (!kind.is_in_cells() || aim.contains(cell));
                assert!(
                    *field == target.field && (is_aimed_at || is_a_move),
                    "{key:?} in {about}"
                );
                changed.insert(format!("{:?} {sort}", std::mem::discriminant(&edit)));
            }
            for comment in start
                .lines()
                .filter_map(|line| Some(line.split_once("# ")?.1))
            {
                assert!(new.contains(&format!("# {comment}")), "{about}");
            }
            (toml, before) = (new, after);
        }
        let unused = laid_out(&toml)
            .warnings()
            .iter()
            .any(|it| it.code().starts_with("idle"));
        assert!(!unused, "seed {seed}\n{toml}");
    }
    assert!(changed.len() > 30 && refused > 10, "{refused} {changed:?}");
}
