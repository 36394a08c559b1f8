//! Commands, judged by the figures that their texts give.

mod messages;
mod random_commands;
mod settings;
mod tools;

use super::{
    boards::spec_of,
    command::{Action, Command},
    drawing::{Kind, Style, Touch},
};
use crate::{Document, Sheet, book::Figure, compose::Composer, games::Work, hex::Cell};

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
    let mut work = Work::new(&|_| unreachable!(), &|_, _| ());
    work.hides_off_board = toml.contains("hide-off-board = true");
    let counts = if spec.fields[0].grid.is_open() {
        laid_out(toml).counts
    } else {
        crate::book::Counts::UNUSED
    };
    let (draft, _) = Composer::new(&spec, &work).unwrap().book(counts).unwrap();
    draft.book.parts[0].figures().into_iter().cloned().collect()
}

fn field(toml: &str) -> Figure {
    fields(toml).remove(0)
}

fn paint(kind: Kind, keys: &[(&str, &str)]) -> Command {
    Command {
        style: Style::of(keys),
        ..act(Action::Paint, Some(kind))
    }
}

fn act(action: Action, kind: Option<Kind>) -> Command {
    Command {
        action,
        kind,
        ..Command::default()
    }
}

fn set(keys: &[(&str, &str)]) -> Command {
    let pair = |&(key, value): &(&str, &str)| (key.to_owned(), Some(value.to_owned()));
    Command {
        keys: keys.iter().map(pair).collect(),
        ..Command::default()
    }
}

/// The ready-made ink with this English label.
fn ink(label: &str) -> Command {
    let inks = super::palette::ready_made(crate::Lang::En);
    let ink = inks.into_iter().find(|ink| ink.label == label).unwrap();
    Command {
        style: ink.style,
        length: ink.length as u8,
        ..act(Action::Paint, Some(ink.kind))
    }
}
