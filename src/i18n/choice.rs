//! Values that are picked from a list, each with a name to type and a label to read.

use super::Text;

#[derive(Clone, Copy, Debug)]
pub struct Choice {
    pub name: &'static str,
    pub label: Text,
}

pub type Choices = &'static [Choice];

/// Declares an enum of choices. Each variant's name and label are the id and the text of a message in the
/// table `$words` of a `wording.toml`.
macro_rules! choices {
    ($(#[$about:meta])* $name:ident in $words:ident { $($(#[$note:meta])* $variant:ident = $id:ident),+ $(,)? }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $name { $($(#[$note])* $variant),+ }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> ::std::result::Result<Self, D::Error> {
                let name = String::deserialize(from)?;
                let found = Self::ALL.iter().copied().find(|it| it.name() == name);
                found.ok_or_else(|| serde::de::Error::unknown_variant(&name, &[]))
            }
        }

        #[allow(dead_code)]
        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),+];
            pub const CHOICES: $crate::i18n::Choices = &[$($crate::i18n::Choice {
                name: $crate::i18n::text!($words::$id).code,
                label: $crate::i18n::text!($words::$id),
            }),+];

            pub fn name(self) -> &'static str {
                Self::CHOICES[self as usize].name
            }

            pub fn label(self) -> $crate::i18n::Text {
                Self::CHOICES[self as usize].label
            }
        }
    };
}
pub(crate) use choices;
