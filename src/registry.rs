//! The registry of games and puzzle books, and the keys and templates that follow from it.

use std::sync::LazyLock;

use crate::{
    config::{
        keys::{self, Keys, Table, Topic, Vocabulary, keys},
        spec::Spec,
        tree::{self, Entry},
    },
    diagnostic::{Diagnostic, Rank, Result, excerpt, nearest},
    games::{Annotation, Game, Template, checkers, hex, sea_battle, templates::template},
    i18n::{Choice, say, text},
    puzzles,
    puzzles::book::{self, PuzzleKeys},
};

pub const GAMES: &[&Game] = &[
    &sea_battle::GAME,
    &checkers::GAME,
    &hex::GAME,
    &puzzles::sea_battle::GAME,
    &puzzles::checkers::GAME,
    &puzzles::address_practice::GAME,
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
    game: String = Choice(&NAMES), "checkers" .default("none").not_in_form();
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

impl Template {
    /// Every built-in sheet.
    pub fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<Template>> = LazyLock::new(|| {
            let of_games = GAMES.iter().flat_map(|game| game.templates).copied();
            let grid = template!("grid", "grid", text!(grid_summary));
            of_games.chain([grid]).collect()
        });
        &ALL
    }

    pub(crate) fn find(name: &str) -> Result<&'static Self> {
        let wanted = tree::canonical(name);
        Self::all()
            .iter()
            .find(|template| template.name == wanted)
            .ok_or_else(|| {
                let names: Vec<&str> = Self::all().iter().map(Self::name).collect();
                let error = Diagnostic::error(say!(unknown_template, name = excerpt(name)));
                error
                    .hint(nearest(&wanted, names.clone()))
                    .hint(say!(templates_hint, all = names.join(", ")))
            })
    }
}

/// The game that a sheet names.
pub fn chosen(keys: &GameKeys) -> Option<&'static Game> {
    let name = keys.game.value();
    GAMES.iter().copied().find(|game| game.name == name)
}

fn is_puzzle_book(table: &Table) -> bool {
    chosen(&table.peek()).is_some_and(|game| game.is_puzzle_book)
}

/// The defaults that a puzzle book derives from its other keys. They have the rank of a template.
pub fn defaults(table: &Table) -> Result<Vec<Entry>> {
    if !is_puzzle_book(table) {
        return Ok(Vec::new());
    }
    tree::parse("defaults", &book::defaults(table), Rank::Template)
}

pub fn read_spec(table: Table) -> Result<Spec> {
    let has_sheets = !is_puzzle_book(&table) && !table.has_parts();
    Spec::read(table, has_sheets)
}

/// The games' annotations, such as the arrows of `moves`, which can be drawn on any board.
pub fn annotations() -> impl Iterator<Item = &'static dyn Annotation> {
    GAMES.iter().filter_map(|game| game.annotation)
}

/// The `[[table]]` that the sheet maker's ship tool draws into.
pub const SHIP_TABLE: &str = sea_battle::PlacedKeys::ship;
/// The key that draws the moves of pieces as arrows.
pub const MOVES_KEY: &str = checkers::MoveKeys::moves;

/// The templates that `hexsheet book` prints, and those that `--kits` adds.
#[cfg(feature = "cli")]
pub const BOOK_SHEETS: [&str; 3] = ["sea-battle", "checkers-1", "checkers-2"];
#[cfg(feature = "cli")]
pub const PUZZLE_BOOKS: [&str; 3] = ["sea-battle-puzzles", "checkers-puzzles", "address-practice"];
