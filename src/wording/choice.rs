//! Values that are picked from a list, each with a name to type and a label to read.

use super::Text;

#[derive(Clone, Copy, Debug)]
pub struct Choice {
    pub name: &'static str,
    pub label: Text,
}

pub type Choices = &'static [Choice];

/// An enum whose values a user picks by name.
pub trait Listed: Copy + 'static {
    const CHOICES: Choices;
}

/// Declares an enum whose variants are typed as their ids in the wording module `$words`.
macro_rules! choices {
    ($(#[$about:meta])* $name:ident in $words:ident { $($(#[$note:meta])* $variant:ident = $id:ident),+ $(,)? }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $name { $($(#[$note])* $variant),+ }

        impl $crate::wording::Listed for $name {
            const CHOICES: $crate::wording::Choices = Self::CHOICES;
        }

        #[allow(dead_code)]
        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),+];
            pub const CHOICES: $crate::wording::Choices = &[$($crate::wording::Choice {
                name: $crate::wording::text!($words::$id).code,
                label: $crate::wording::text!($words::$id),
            }),+];

            pub fn name(self) -> &'static str {
                Self::CHOICES[self as usize].name
            }

            pub fn label(self) -> $crate::wording::Text {
                Self::CHOICES[self as usize].label
            }
        }
    };
}
pub(crate) use choices;
