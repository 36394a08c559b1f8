//! What is declared about a key, and the macro that declares it.

use serde::de::DeserializeOwned;

use super::{AnyKeys, BadValue, Requirement, Table};
use crate::i18n::{Choices, Text};

/// Where in a file a topic's keys may stand.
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

/// The kind of value that a key takes.
#[derive(Clone, Copy, Debug)]
pub enum Kind {
    Switch,
    /// A whole number, with its min and max.
    Count(u64, u64),
    /// A whole number of cells, or `auto`.
    Cells,
    /// A length with its min and max in millimetres, or `auto`.
    Length(f64, f64),
    Number(f64, f64),
    Choice(Choices),
    /// A text on one line, of at most so many characters.
    Line(usize),
    /// A text on any number of lines, of at most so many characters.
    Lines(usize),
    /// A TOML list, or one string with commas.
    List,
    /// A TOML table, or one string such as `a=1,b=2`.
    Pairs,
    Color,
    File,
    Paper,
    Tables(&'static Topic),
}

/// How prominent a key is, in the help and within its group of the sheet maker's form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shown {
    /// The key has no flag: only a file or `--set` gives it.
    Never,
    Last,
    /// Listed in `-h`, and not only in `--help`.
    Main,
    /// In `-h`, and first in its group of the form.
    First,
}

/// Where the sheet maker's form has a key's control.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InForm {
    /// Above the groups, in the order of these numbers.
    Top(u8),
    /// In the group of its topic.
    Group,
    /// In its group, but only if the file has the key, since another key does the same job.
    IfGiven,
    /// The sheet maker sets the key itself, or only the text can say it.
    Nowhere,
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
    pub requires: &'static [Requirement],
    /// A file may keep the key for a later run, so it is reported as unused only when given as a flag.
    pub quiet_in_file: bool,
    /// The keys that set the same thing in another way. This key overrides them if it is the stronger.
    pub conflicts_with: &'static [&'static str],
    /// Giving this key cancels the template's `landscape` or `portrait`, which was chosen for the
    /// template's own board and paper.
    pub frees_orientation: bool,
    /// Given at the top level, the key applies to the first field only.
    pub is_for_first_field: bool,
    /// The value contains addresses, which must be rewritten if the board or its alphabet changes.
    pub names_cells: bool,
    /// If the key is unused, that is an error and not a warning.
    pub is_strict: bool,
    /// The extension of the only output format that the key affects, such as `png` for `dpi`.
    pub format: Option<&'static str>,
    pub shown: Shown,
    pub in_form: InForm,
    /// In a document of parts, no part inherits the key: `title` is the document's own.
    pub is_of_document: bool,
    /// Every part has the document's value, whatever its own file says.
    pub is_same_in_all_parts: bool,
    /// The key has an effect on a chapter of Markdown, and not only on sheets.
    pub affects_chapters: bool,
    /// The key is left out of the recipe: the command that a puzzle book prints for making it again.
    pub is_not_in_recipe: bool,
}

/// Keys that belong under one heading.
#[derive(Debug)]
pub struct Topic {
    pub title: Text,
    pub scope: Scope,
    pub keys: &'static [Key],
    /// [`Keys::fill`], for code that does not know the topic's struct.
    pub fill: fn(&Table, &mut Vec<BadValue>) -> Box<dyn AnyKeys>,
}

/// A struct that [`keys!`] made.
pub trait Keys: AnyKeys + DeserializeOwned {
    const TOPIC: &'static Topic;

    /// Reads the values from `table`. An invalid one goes to `bad`, and its key gets its default.
    fn fill(table: &Table, bad: &mut Vec<BadValue>) -> Self;
}

/// Defines the methods that a declaration can end with, such as `.strict()`. Each sets one field.
macro_rules! attributes {
    ($($method:ident($($argument:ident: $type:ty)?) => $field:ident = $value:expr;)+) => {$(
        pub const fn $method(mut self $(, $argument: $type)?) -> Self {
            self.$field = $value;
            self
        }
    )+};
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
            requires: &[],
            quiet_in_file: false,
            conflicts_with: &[],
            frees_orientation: false,
            is_for_first_field: false,
            names_cells: false,
            is_strict: false,
            format: None,
            shown,
            in_form: InForm::Group,
            is_of_document: false,
            is_same_in_all_parts: false,
            affects_chapters: false,
            is_not_in_recipe: false,
        }
    }

    attributes! {
        no_flag() => shown = Shown::Never;
        main() => shown = Shown::Main;
        first() => shown = Shown::First;
        default(value: &'static str) => default = Some(value);
        // For a switch whose default follows from other keys.
        no_default() => default = None;
        requires(requires: &'static [Requirement]) => requires = requires;
        quiet_in_file() => quiet_in_file = true;
        conflicts_with(conflicts_with: &'static [&'static str]) => conflicts_with = conflicts_with;
        frees_orientation() => frees_orientation = true;
        first_field() => is_for_first_field = true;
        names_cells() => names_cells = true;
        strict() => is_strict = true;
        format(extension: &'static str) => format = Some(extension);
        form_top(order: u8) => in_form = InForm::Top(order);
        form_if_given() => in_form = InForm::IfGiven;
        not_in_form() => in_form = InForm::Nowhere;
        of_document() => is_of_document = true;
        same_in_all_parts() => is_same_in_all_parts = true;
        affects_chapters() => affects_chapters = true;
        not_in_recipe() => is_not_in_recipe = true;
    }

    /// The key's name and the topic of its `[[tables]]`, if it holds tables.
    pub fn as_tables(&self) -> Option<(&'static str, &'static Topic)> {
        match self.kind {
            Kind::Tables(topic) => Some((self.name, topic)),
            _ => None,
        }
    }

    /// Whether the key can be set by one value, typed after a flag or into the form.
    pub fn is_simple(&self) -> bool {
        self.shown > Shown::Never
    }
}

/// Turns a struct field's name into a key's: `cell_side` becomes `cell-side`.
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

/// Declares a topic: a struct that serde fills, a constant with each key's name, and the [`Key`]s.
///
/// It starts `StructName in wording_table, Scope`. Each line is `field: RustType = Kind, "example" .attribute();`. The labels and the help are in
/// the table `$words` of a `wording.toml`. For example:
///
/// ```text
/// overlap: f64 = Length(0.0, PAPER), "15mm" .default("10mm").requires(&[TILE]);
/// ```
macro_rules! keys {
    ($(#[$about:meta])* $name:ident in $words:ident, $scope:ident {
        $($field:ident: $type:ty = $kind:ident $(($($limit:expr),+))?, $example:literal $(.$more:ident($($argument:expr)?))*;)+
    }) => {
        $(#[$about])*
        #[derive(serde::Deserialize)]
        #[serde(rename_all = "kebab-case")]
        pub struct $name { $(pub $field: $crate::config::keys::Setting<$type>),+ }

        #[allow(non_upper_case_globals)]
        impl $name {
            $(pub const $field: &str = {
                const NAME: [u8; stringify!($field).len()] = $crate::config::keys::hyphenated(stringify!($field));
                match str::from_utf8(&NAME) {
                    Ok(name) => name,
                    Err(_) => unreachable!(),
                }
            };)+
        }

        impl $crate::config::keys::Keys for $name {
            const TOPIC: &'static $crate::config::keys::Topic = &$crate::config::keys::Topic {
                title: $crate::i18n::text!($words::topic),
                scope: $crate::config::keys::Scope::$scope,
                keys: &[$($crate::config::keys::Key::new(
                    Self::$field,
                    $crate::config::keys::Kind::$kind $(($($limit),+))?,
                    $example,
                    $crate::i18n::text!($words::$field::label),
                    $crate::i18n::text!($words::$field::help),
                )$(.$more($($argument)?))*),+],
                fill: |table, bad| Box::new(<Self as $crate::config::keys::Keys>::fill(table, bad)),
            };

            fn fill(
                table: &$crate::config::keys::Table,
                bad: &mut Vec<$crate::config::keys::BadValue>,
            ) -> Self {
                let mut keys: Self = table.deserialize(Self::TOPIC, bad);
                let [$($field),+] = std::array::from_fn(|index| &Self::TOPIC.keys[index]);
                $(keys.$field.set_source($field, table);)+
                keys
            }
        }
    };
}
pub(crate) use keys;
