//! How a board's lines are named, and where the names stand.

use super::{
    table::{Log, Table},
    typed::Typed,
};
use crate::{
    diagnostic::{Result, excerpt, nearest, say},
    hex::{Alphabet, Axis, Numbering, Scheme},
    limits,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Side {
    Left,
    Right,
    Top,
    Bottom,
}

impl Side {
    pub const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Top, Self::Bottom];

    /// 0 where columns are labelled, 1 where rows are.
    pub fn axis(self) -> usize {
        usize::from(matches!(self, Self::Left | Self::Right))
    }

    /// -1 at the start of a line, 1 at its end.
    pub fn sign(self) -> i32 {
        if matches!(self, Self::Left | Self::Top) { -1 } else { 1 }
    }
}

#[derive(Clone, Debug)]
pub struct Labels {
    pub sides: Vec<Side>,
    pub inside: bool,
    /// The largest em, in millimetres.
    pub size: Option<f64>,
    pub scheme: Scheme,
    /// Where the alphabet was given.
    pub letters: Option<Typed>,
}

impl Labels {
    /// `addressed`: something other than labels writes or reads this board's addresses.
    pub(super) fn read(table: &Table<'_, '_>, addressed: bool) -> Result<Self> {
        let places = [["left", "слева"], ["right", "справа"], ["top", "сверху"], ["bottom", "снизу"]];
        let choices = [&places[..], &[["inside", "внутри"], ["sides", "по краям"], ["none", "нет"]]].concat();
        let words: Vec<&str> = match table.list("labels", &[',', ';', ' ', '\u{a0}'])? {
            Some(items) => items.iter().map(|item| item.choice(&choices)).collect::<Result<_>>()?,
            None => match table.choice("numbering")? {
                Some("wargame") => vec!["inside"],
                None if table.rank("letters").is_none() => Vec::new(),
                _ => vec!["left", "bottom"],
            },
        };
        let is_wanted = |side: &Side| words.contains(&places[*side as usize][0]) || words.contains(&"sides");
        let sides: Vec<Side> = Side::ALL.into_iter().filter(is_wanted).collect();
        let inside = words.contains(&"inside");
        let is_shown = inside || !sides.is_empty();
        let size = if is_shown { table.measure("label-size")? } else { None };
        let unheard = Log::default();
        let (scheme, letters) = if is_shown || addressed { scheme(table)? } else { scheme(&table.aside(&unheard))? };
        Ok(Self { sides, inside, size, scheme, letters })
    }
}

fn scheme(table: &Table<'_, '_>) -> Result<(Scheme, Option<Typed>)> {
    let name = table.choice("numbering")?.unwrap_or("half-rows");
    let (numbering, usual) = match name {
        "rows" => (Numbering::Rows, [false, true]),
        "slanted" => (Numbering::Slanted, [true, false]),
        "chess" => (Numbering::Chess, [true, false]),
        "wargame" => (Numbering::Rows, [false, false]),
        _ => (Numbering::HalfRows, [false, true]),
    };
    let is_lettered = |key: &str, usual: bool| Ok(table.choice(key)?.map_or(usual, |names| names == "letters"));
    let lettered = [is_lettered("column-names", usual[0])?, is_lettered("row-names", usual[1])?];
    let given = if lettered.contains(&true) { table.items("letters")? } else { None };
    let alphabet = match &given {
        Some(items) => Some(alphabet(table, items)?),
        None => Alphabet::named(table.lang.code()),
    };
    let axis = |is_lettered: bool, start_key: &str, reversed: bool| {
        let letters = alphabet.clone().filter(|_| is_lettered);
        let start = table.typed(start_key)?.map_or(Ok(1), |typed| start(&typed, letters.as_ref()))?;
        Ok(Axis { letters, start, reversed })
    };
    let upward = table.choice("row-direction")?.map_or(name == "chess", |direction| direction == "up");
    let separator = table.value("separator")?.map(|(typed, _)| typed.text);
    let scheme = Scheme {
        numbering,
        axes: [
            axis(lettered[0], "column-start", table.choice("column-direction")? == Some("left"))?,
            axis(lettered[1], "row-start", upward)?,
        ],
        row_first: table.choice("order")? == Some("row-column"),
        separator: separator.unwrap_or_else(|| if lettered == [true, true] { "-".into() } else { String::new() }),
        padding: table.count("padding")?.unwrap_or(if name == "wargame" { 2 } else { 0 }) as usize,
    };
    Ok((scheme, given.and_then(|items| items.into_iter().next())))
}

fn alphabet(table: &Table<'_, '_>, items: &[Typed]) -> Result<Alphabet> {
    let letters: Vec<String> = match items {
        [only] => match (Alphabet::named(&only.text), only.text.trim()) {
            (Some(named), _) => return Ok(named),
            (None, text) if text.contains(',') => text.split_terminator(',').map(|it| it.trim().to_owned()).collect(),
            (None, text) if text.contains(char::is_whitespace) => text.split_whitespace().map(str::to_owned).collect(),
            (None, text) => text.chars().map(String::from).collect(),
        },
        _ => items.iter().map(|item| item.text.trim().to_owned()).collect(),
    };
    let most = limits::LETTER;
    if letters.iter().any(|letter| letter.chars().count() > most) {
        let message = say!("a letter is longer than the limit of {most} characters", "буква длиннее {most} символов");
        return Err(table.error("letters", message));
    }
    Alphabet::own(letters).map_err(|letter| {
        let message = match excerpt(&letter).as_str() {
            "" => say!("the alphabet has an empty letter", "в алфавите пропущена буква"),
            letter => say!("the alphabet repeats `{letter}`", "в алфавите повторяется «{letter}»"),
        };
        (table.error("letters", message))
            .hint(items.first().and_then(|item| nearest(&item.text, Alphabet::NAMES)))
            .hint(say!("each line needs a letter of its own", "каждой линии нужна своя буква"))
    })
}

fn start(typed: &Typed, letters: Option<&Alphabet>) -> Result<usize> {
    let Some(alphabet) = letters else { return Ok(typed.count(0, 999_999)? as usize) };
    let (wanted, letters) = (typed.text.trim().to_uppercase(), alphabet.limit().unwrap_or(1000));
    let by_name = (0..letters).find(|&index| alphabet.label(index).to_uppercase() == wanted).map(|index| index + 1);
    by_name.or(typed.count(1, letters as u64).ok().map(|number| number as usize)).ok_or_else(|| {
        typed.must_be(&say!("a letter of the alphabet, or its place in it", "указать букву алфавита или её номер"))
    })
}
