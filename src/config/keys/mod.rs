//! The keys of a sheet file. Each is declared once, with [`keys!`]; the reader, `--help`,
//! `docs/format.md`, the JSON Schema and the sheet maker's form all come from that.

mod board;
mod declare;
mod drawing;
pub mod merge;
pub mod requirements;
#[cfg(feature = "cli")]
pub mod schema;
mod setting;
mod sheet;
mod table;
mod values;

pub use board::*;
pub(crate) use declare::keys;
pub use declare::{InForm, Key, Keys, Kind, Scope, Shown, Topic, hyphenated};
pub use drawing::*;
pub use requirements::Requirement;
pub use setting::{List, Setting, Tables};
pub use sheet::*;
pub use table::Table;
pub use values::{AnyKeys, BadValue, Settings};

/// Every topic that a file may use: those here, and the games'.
#[derive(Clone, Copy, Debug)]
pub struct Vocabulary(pub &'static [&'static Topic]);

/// The topics that belong to no game, in the order of the manual.
pub const TOPICS: [&Topic; 11] = [
    FileKeys::TOPIC,
    ShapeKeys::TOPIC,
    PaperKeys::TOPIC,
    WordingKeys::TOPIC,
    LabelKeys::TOPIC,
    LookKeys::TOPIC,
    DrawingKeys::TOPIC,
    PageKeys::TOPIC,
    ClassKeys::TOPIC,
    BookKeys::TOPIC,
    ShopKeys::TOPIC,
];

impl Vocabulary {
    /// The keys of the top level.
    pub fn keys(self) -> impl Iterator<Item = &'static Key> {
        self.topics().flat_map(|topic| topic.keys)
    }

    pub fn topics(self) -> impl Iterator<Item = &'static Topic> {
        self.0.iter().copied()
    }

    pub fn key(self, name: &str) -> Option<&'static Key> {
        self.keys().find(|key| key.name == name)
    }

    pub fn board_keys(self) -> impl Iterator<Item = &'static Key> {
        self.topics()
            .filter(|topic| topic.scope == Scope::Board)
            .flat_map(|topic| topic.keys)
    }

    pub fn is_of_boards(self, key: &Key) -> bool {
        self.board_keys().any(|it| it.name == key.name)
    }

    /// Whether the key of this `name` holds tables that draw on a board.
    pub fn is_drawing(self, name: &str) -> bool {
        self.board_keys()
            .any(|key| key.name == name && key.as_tables().is_some())
    }

    /// The keys that a table of `topic` accepts.
    pub fn keys_of(self, topic: &'static Topic) -> impl Iterator<Item = &'static Key> {
        let others = match topic.scope {
            Scope::Field | Scope::Diagram => Vec::from_iter(self.board_keys()),
            Scope::Part => Vec::from_iter(self.keys()),
            _ => Vec::new(),
        };
        topic.keys.iter().chain(others)
    }

    /// Every kind of `[[table]]`, by the name of its key.
    pub fn tables(self) -> Vec<(&'static str, &'static Topic)> {
        let mut tables = Vec::new();
        for (name, topic) in self.keys().filter_map(Key::as_tables) {
            tables.push((name, topic));
            tables.extend(topic.keys.iter().filter_map(Key::as_tables));
        }
        tables
    }
}
