//! The types that a key can be declared with. Each gives the [`Kind`] that the help and the form
//! show, and reads a value into the Rust type of its key, so the two cannot disagree.

use super::{Kind, Topic};
use crate::{
    diagnostic::Result,
    geom,
    input::Value,
    limits,
    wording::{Choices, Listed, say},
};

/// A way to read a `T`.
pub trait KeyType<T> {
    /// `None` leaves the choice to hexsheet: the value is `auto`, or a blank text.
    fn parse(&self, value: &Value) -> Result<Option<T>>;
}

pub struct Switch;
pub struct Count(pub u64, pub u64);
pub struct Cells;
pub struct Length(pub f64, pub f64);
pub struct Number(pub f64, pub f64);
/// One of an enum's values.
pub struct Choice<T: 'static>(pub &'static [T]);
/// One of a list of names.
pub struct Name(pub Choices);
/// At most so many characters.
pub struct Line(pub usize);
pub struct Lines(pub usize);
pub struct Color;
pub struct File;
pub struct Paper;
/// Read item by item: see [`super::Setting::items`].
pub struct List;
/// Read from its entry by the code that knows the names.
pub struct Pairs;
/// Read one by one: see [`super::Setting::tables`].
pub struct Tables(pub &'static Topic);

/// Gives each type the `kind` of its name. A trait's method could not be called in a constant.
macro_rules! kinds {
    ($($name:ident $(($($field:tt),+))?),+) => {$(
        impl $name {
            pub const fn kind(&self) -> Kind {
                Kind::$name $(($(self.$field),+))?
            }
        }
    )+};
}
kinds! { Switch, Count(0, 1), Cells, Length(0, 1), Number(0, 1), Line, Lines }
kinds! { Color, File, Paper, List, Pairs, Tables(0) }

impl<T: Listed> Choice<T> {
    pub const fn kind(&self) -> Kind {
        Kind::Choice(T::CHOICES)
    }
}

impl Name {
    pub const fn kind(&self) -> Kind {
        Kind::Choice(self.0)
    }
}

impl KeyType<bool> for Switch {
    fn parse(&self, value: &Value) -> Result<Option<bool>> {
        value.switch().map(Some)
    }
}

impl<T: TryFrom<u64>> KeyType<T> for Count {
    fn parse(&self, value: &Value) -> Result<Option<T>> {
        Ok(value.count(self.0, self.1)?.try_into().ok())
    }
}

impl KeyType<u16> for Cells {
    fn parse(&self, value: &Value) -> Result<Option<u16>> {
        if value.is("auto") {
            return Ok(None);
        }
        Count(1, limits::SIDE).parse(value)
    }
}

impl KeyType<f64> for Length {
    fn parse(&self, value: &Value) -> Result<Option<f64>> {
        if value.is("auto") {
            return Ok(None);
        }
        value.length(self.0, self.1).map(Some)
    }
}

impl KeyType<f64> for Number {
    fn parse(&self, value: &Value) -> Result<Option<f64>> {
        value.number(self.0, self.1).map(Some)
    }
}

impl<T: Listed> KeyType<T> for Choice<T> {
    fn parse(&self, value: &Value) -> Result<Option<T>> {
        Ok(self.0.get(value.choice(T::CHOICES)?).copied())
    }
}

impl KeyType<&'static str> for Name {
    fn parse(&self, value: &Value) -> Result<Option<&'static str>> {
        Ok(Some(self.0[value.choice(self.0)?].name))
    }
}

impl KeyType<geom::Color> for Color {
    fn parse(&self, value: &Value) -> Result<Option<geom::Color>> {
        value.color().map(Some)
    }
}

fn text(value: &Value, most: usize) -> Result<Option<String>> {
    if value.text.chars().count() > most {
        return Err(value.error(say!(text_too_long, name = value.origin.key, most)));
    }
    let text = value.text.trim();
    Ok((!text.is_empty()).then(|| text.to_owned()))
}

impl KeyType<String> for Line {
    fn parse(&self, value: &Value) -> Result<Option<String>> {
        text(value, self.0)
    }
}

impl KeyType<String> for Lines {
    fn parse(&self, value: &Value) -> Result<Option<String>> {
        text(value, self.0)
    }
}

impl KeyType<String> for File {
    fn parse(&self, value: &Value) -> Result<Option<String>> {
        text(value, usize::MAX)
    }
}

impl KeyType<String> for Paper {
    fn parse(&self, value: &Value) -> Result<Option<String>> {
        text(value, usize::MAX)
    }
}

impl KeyType<Self> for List {
    fn parse(&self, _: &Value) -> Result<Option<Self>> {
        Ok(None)
    }
}

impl KeyType<List> for Pairs {
    fn parse(&self, _: &Value) -> Result<Option<List>> {
        Ok(None)
    }
}

impl KeyType<Self> for Tables {
    fn parse(&self, _: &Value) -> Result<Option<Self>> {
        Ok(None)
    }
}
