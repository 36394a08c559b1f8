//! The list of games, and the keys that follow from it.

use std::sync::LazyLock;

use super::{
    Annotation, Game, address_practice, checkers, hex, puzzle_book::PuzzleKeys, sea_battle,
};
use crate::{
    diagnostic::Result,
    input::keys::{self, Keys, Table, Topic, Vocabulary, keys},
    wording::{Choice, text},
};

pub const GAMES: &[&Game] = &[
    &sea_battle::GAME,
    &checkers::GAME,
    &hex::GAME,
    &sea_battle::puzzles::GAME,
    &checkers::puzzles::GAME,
    &address_practice::GAME,
];

const NAMES: [Choice; GAMES.len() + 1] = {
    let none = Choice {
        name: "none",
        label: text!(no_game),
    };
    let mut names = [none; GAMES.len() + 1];
    let mut at = 0;
    while at < GAMES.len() {
        names[at + 1] = Choice {
            name: GAMES[at].name,
            label: GAMES[at].label,
        };
        at += 1;
    }
    names
};

keys!(GameKeys in game_keys, Sheet {
    game: &'static str = Name(&NAMES), "checkers" .default("none");
});

/// Every key of a sheet file.
pub fn vocabulary() -> Vocabulary {
    static TOPICS: LazyLock<Vec<&Topic>> = LazyLock::new(|| {
        let of_games = GAMES.iter().flat_map(|game| game.topics).copied();
        keys::TOPICS
            .into_iter()
            .chain([GameKeys::TOPIC])
            .chain(of_games)
            .chain([PuzzleKeys::TOPIC])
            .collect()
    });
    Vocabulary(&TOPICS)
}

/// The game that a sheet names.
pub fn chosen(table: &Table) -> Result<Option<&'static Game>> {
    let name = table.read::<GameKeys>().game.value()?;
    Ok(GAMES.iter().copied().find(|game| game.name == name))
}

/// What the games' keys draw on any board.
pub fn annotations() -> impl Iterator<Item = &'static dyn Annotation> {
    GAMES.iter().filter_map(|game| game.annotation)
}

/// The `[[table]]` that the sheet maker's ship tool draws into.
pub const SHIP_TABLE: &str = sea_battle::PlacedKeys::ship;

/// The templates that `hexsheet book` prints, and those that `--kits` adds.
#[cfg(feature = "cli")]
pub const BOOK_SHEETS: [&str; 3] = ["sea-battle", "checkers-1", "checkers-2"];
#[cfg(feature = "cli")]
pub const PUZZLE_BOOKS: [&str; 3] = ["sea-battle-puzzles", "checkers-puzzles", "address-practice"];
