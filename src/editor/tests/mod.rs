//! Commands, judged by the figures that their texts give.

mod messages;
mod random_commands;
mod secrets;
mod settings;
mod tables;
mod tools;

use super::{
    boards::spec_of,
    command::{Command, Edit, Selected, Target},
    drawing::{Kind, Style, Touch},
    palette::Ink,
};
use crate::{
    Document, Sheet,
    compose::Composer,
    content::{Figure, Look},
    games::Work,
    hex::Cell,
};

const CRAWL: &str = include_str!("../../../examples/maps/crawl.toml");
const ISLAND: &str = include_str!("../../../examples/maps/island.toml");
const WARGAME: &str = include_str!("../../../examples/maps/wargame.toml");
const HEXDAME: &str = include_str!("../../../examples/hexdame.toml");
const CAPTURES: &str = include_str!("../../../examples/figures/captures.toml");
const SUNK: &str = include_str!("../../../examples/figures/sunk.toml");

fn laid_out(toml: &str) -> Document {
    let document = Sheet::from_toml("sheet.toml", toml).and_then(|sheet| sheet.layout());
    document.unwrap_or_else(|error| panic!("{error:?}\n{toml}"))
}

fn fields(toml: &str) -> Vec<Figure> {
    let spec = spec_of(toml).unwrap_or_else(|error| panic!("{error}\n{toml}"));
    let ignored = crate::diagnostic::Sink::default();
    let work = Work::new(&spec, crate::env::Env::new(&|_| unreachable!()), &ignored);
    let counts = if spec.fields[0].grid.is_open() {
        laid_out(toml).counts
    } else {
        crate::content::Counts::UNUSED
    };
    let (draft, _) = Composer::new(&spec, &work)
        .unwrap()
        .content(counts)
        .unwrap();
    draft.content.runs[0]
        .figures()
        .into_iter()
        .cloned()
        .collect()
}

fn field(toml: &str) -> Figure {
    fields(toml).remove(0)
}

fn paint(kind: Kind, keys: &[(&str, &str)]) -> Edit {
    let ink = Ink::new(kind, Style::of(keys), crate::Lang::En);
    Edit::Paint { ink }
}

fn one(kind: Kind) -> Selected {
    Selected {
        kind,
        is_all: false,
    }
}

fn erase(kind: impl Into<Option<Kind>>) -> Edit {
    Edit::Erase { kind: kind.into() }
}

fn drag(kind: Kind) -> Edit {
    Edit::Move { thing: one(kind) }
}

fn restyle(kind: Kind, keys: &[(&str, &str)]) -> Edit {
    Edit::Restyle {
        thing: one(kind),
        changes: Style::of(keys),
    }
}

fn set(keys: &[(&str, &str)]) -> Command {
    let pair = |&(key, value): &(&str, &str)| (key.to_owned(), Some(value.to_owned()));
    Command::Set {
        keys: keys.iter().map(pair).collect(),
    }
}

/// The ready-made ink with this English label.
fn ready_ink(label: &str) -> Ink {
    let inks = super::palette::ready_made(crate::Lang::En);
    inks.into_iter().find(|ink| ink.label == label).unwrap()
}

fn ink(label: &str) -> Edit {
    Edit::Paint {
        ink: ready_ink(label),
    }
}

const BLANK: &str = "size = 6\nnumbering = 'wargame'\n";

fn cell(figure: &Figure, address: &str) -> Cell {
    figure
        .addresses()
        .read(address, &figure.uncropped().board)
        .unwrap()
}

/// `at` is addresses parted by spaces, each with any side's number after a colon.
fn aimed(toml: &str, field: usize, at: &str) -> Target {
    let figure = &fields(toml)[field];
    let touch = |typed: &str| {
        let (address, side) = typed.split_once(':').unwrap_or((typed, ""));
        Touch::new(cell(figure, address), side.parse().ok())
    };
    Target {
        field,
        touches: at.split(' ').map(touch).collect(),
        ..Target::default()
    }
}

fn tried(toml: &str, edit: Edit, at: &str) -> crate::diagnostic::Result<String> {
    let target = aimed(toml, 0, at);
    Command::Draw { target, edit }.apply(toml)
}

fn done(toml: &str, edit: Edit, at: &str) -> String {
    tried(toml, edit, at).unwrap_or_else(|error| panic!("{error}"))
}

fn erased(toml: &str, at: &str) -> String {
    done(toml, erase(None), at)
}

fn look(toml: &str, address: &str) -> Look {
    let figure = field(toml);
    let (looks, numbers) = figure.looks();
    looks[numbers[figure.board.index(cell(&figure, address)).unwrap()] as usize].clone()
}
