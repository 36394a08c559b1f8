//! What is declared about a key, and the macro that declares it.

use super::{Need, Table};
use crate::wording::{Choices, Text};

/// Where a topic's keys stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// At the top level.
    Sheet,
    /// At the top level, in a field or in a diagram.
    Board,
    /// In a table that also takes the keys of a board, and inherits the top level's.
    Field,
    /// In a table that also takes the keys of a board.
    Diagram,
    /// In a table that also takes every key of the top level.
    Part,
    /// In a table of their own.
    Table,
}

/// How a value is typed.
#[derive(Clone, Copy, Debug)]
#[allow(
    dead_code,
    reason = "the limits are for the manual, which a test writes"
)]
pub enum Kind {
    Switch,
    /// A whole number, from and to.
    Count(u64, u64),
    /// A whole number of cells, or `auto`.
    Cells,
    /// Millimetres, from and to, or `auto`.
    Length(f64, f64),
    Number(f64, f64),
    Choice(Choices),
    /// A text on one line.
    Line,
    /// A text on any number of lines.
    Lines,
    /// A TOML list, or one string with commas.
    List,
    /// A TOML table, or one string such as `a=1,b=2`.
    Pairs,
    Color,
    File,
    Paper,
    Tables(&'static Topic),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shown {
    /// Only a file or `--set` gives it.
    Never,
    Last,
    /// In `-h` too.
    Main,
    /// In `-h`, and before the sheet maker's "more".
    First,
}

#[derive(Clone, Copy, Debug)]
pub struct Key {
    pub name: &'static str,
    pub kind: Kind,
    pub label: Text,
    pub help: Text,
    /// A value as it would be typed after a flag.
    pub example: &'static str,
    /// The value when none is given, as it would be typed.
    pub default: Option<&'static str>,
    /// What must hold for the key to have an effect.
    pub needs: &'static [Need],
    /// A file may keep it for a later run, so only as a flag does it warn of having no effect.
    pub may_wait: bool,
    /// The keys that say the same thing in another way, and that this one overrides.
    pub rivals: &'static [&'static str],
    /// A template's choice of landscape or portrait suits its own board and paper. This key frees
    /// the page to turn.
    pub frees_page: bool,
    /// From the top level it reaches the first field only.
    pub is_for_first_field: bool,
    /// Its value has addresses in it.
    pub names_cells: bool,
    /// Having no effect is an error, not a warning.
    pub is_strict: bool,
    /// The extension of the one format that it matters to.
    pub format: Option<&'static str>,
    pub shown: Shown,
}

/// Keys that belong under one heading.
#[derive(Debug)]
pub struct Topic {
    pub title: Text,
    pub scope: Scope,
    pub keys: &'static [Key],
}

/// A struct that [`keys!`] made.
pub trait Keys {
    const TOPIC: &'static Topic;

    fn read(table: &Table) -> Self;
}

impl Key {
    pub const fn new(
        name: &'static str,
        kind: Kind,
        example: &'static str,
        label: Text,
        help: Text,
    ) -> Self {
        let shown = if matches!(kind, Kind::Tables(_)) {
            Shown::Never
        } else {
            Shown::Last
        };
        let default = if matches!(kind, Kind::Switch) {
            Some("false")
        } else {
            None
        };
        Self {
            name,
            kind,
            label,
            help,
            example,
            default,
            needs: &[],
            may_wait: false,
            rivals: &[],
            frees_page: false,
            is_for_first_field: false,
            names_cells: false,
            is_strict: false,
            format: None,
            shown,
        }
    }

    pub const fn hidden(self) -> Self {
        Self {
            shown: Shown::Never,
            ..self
        }
    }

    pub const fn main(self) -> Self {
        Self {
            shown: Shown::Main,
            ..self
        }
    }

    pub const fn first(self) -> Self {
        Self {
            shown: Shown::First,
            ..self
        }
    }

    pub const fn default(self, value: &'static str) -> Self {
        Self {
            default: Some(value),
            ..self
        }
    }

    /// For a switch whose default follows from other keys.
    pub const fn no_default(self) -> Self {
        Self {
            default: None,
            ..self
        }
    }

    pub const fn needs(self, needs: &'static [Need]) -> Self {
        Self { needs, ..self }
    }

    pub const fn may_wait(self) -> Self {
        Self {
            may_wait: true,
            ..self
        }
    }

    pub const fn rivals(self, rivals: &'static [&'static str]) -> Self {
        Self { rivals, ..self }
    }

    pub const fn frees_page(self) -> Self {
        Self {
            frees_page: true,
            ..self
        }
    }

    pub const fn first_field(self) -> Self {
        Self {
            is_for_first_field: true,
            ..self
        }
    }

    pub const fn names_cells(self) -> Self {
        Self {
            names_cells: true,
            ..self
        }
    }

    pub const fn strict(self) -> Self {
        Self {
            is_strict: true,
            ..self
        }
    }

    pub const fn format(self, extension: &'static str) -> Self {
        Self {
            format: Some(extension),
            ..self
        }
    }

    /// Its name and the topic of its `[[tables]]`, if it holds such.
    pub fn as_tables(&self) -> Option<(&'static str, &'static Topic)> {
        match self.kind {
            Kind::Tables(topic) => Some((self.name, topic)),
            _ => None,
        }
    }

    /// Whether one value, typed after a flag or into a form, can set it.
    pub fn is_simple(&self) -> bool {
        self.shown > Shown::Never
    }
}

/// A field's name as a key's: `cell_side` is `cell-side`.
pub const fn hyphenated<const N: usize>(name: &str) -> [u8; N] {
    let mut bytes = [b'-'; N];
    let mut at = 0;
    while at < N {
        if name.as_bytes()[at] != b'_' {
            bytes[at] = name.as_bytes()[at];
        }
        at += 1;
    }
    bytes
}

/// Declares a topic: a struct of settings, a constant with each key's name, and the [`Key`]s.
///
/// Each line is `field: RustType = KeyType, "example" .more();`, with a type from `types.rs`. The
/// wording is in the table `$words` of a `wording.toml`.
macro_rules! keys {
    ($(#[$about:meta])* $name:ident in $words:ident, $scope:ident {
        $($field:ident: $type:ty = $kind:expr, $example:literal $(.$more:ident($($argument:expr)?))*;)+
    }) => {
        $(#[$about])*
        #[allow(dead_code, reason = "some keys are obeyed before a table is read")]
        pub struct $name { $(pub $field: $crate::input::keys::Setting<$type>),+ }

        #[allow(non_upper_case_globals)]
        impl $name {
            $(pub const $field: &str = {
                const NAME: [u8; stringify!($field).len()] = $crate::input::keys::hyphenated(stringify!($field));
                match str::from_utf8(&NAME) {
                    Ok(name) => name,
                    Err(_) => unreachable!(),
                }
            };)+
        }

        impl $crate::input::keys::Keys for $name {
            const TOPIC: &'static $crate::input::keys::Topic = &$crate::input::keys::Topic {
                title: $crate::wording::text!($words::topic),
                scope: $crate::input::keys::Scope::$scope,
                keys: &[$($crate::input::keys::Key::new(
                    Self::$field,
                    { use $crate::input::keys::types::*; $kind.kind() },
                    $example,
                    $crate::wording::text!($words::$field::label),
                    $crate::wording::text!($words::$field::help),
                )$(.$more($($argument)?))*),+],
            };

            fn read(table: &$crate::input::keys::Table) -> Self {
                let [$($field),+] = std::array::from_fn(|index| &Self::TOPIC.keys[index]);
                Self { $($field: $crate::input::keys::Setting::new($field, table, |value| {
                    use $crate::input::keys::types::*;
                    $kind.parse(value)
                })),+ }
            }
        }
    };
}
pub(crate) use keys;
