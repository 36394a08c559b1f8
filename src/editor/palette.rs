//! What can be drawn with: ready-made inks, and those that a sheet already uses.

use serde::{Deserialize, Serialize};

use super::{
    command::{Command, Edit, Target},
    drawing::{Drawing, Kind, NEXT_NUMBER, Style, Touch},
};
use crate::{
    Lang,
    config::{
        keys::{CellsKeys, PathKeys},
        spec::Spec,
    },
    content::{Mark, Symbol},
    diagnostic::Result,
    hex::Cell,
    i18n::{Text, capitalised, say, text},
    import::maps::words::{route, usual_ground},
    limits,
};

/// How many of a sheet's unnamed styles are offered. More would bury the ready-made inks.
const MAX_ON_SHEET: usize = 40;
const LONGEST_SHIP: usize = 5;

/// The symbols that most maps need, which come first in the palette.
const USUAL_SYMBOLS: [Symbol; 12] = [
    Symbol::Water,
    Symbol::Coast,
    Symbol::Grass,
    Symbol::Forest,
    Symbol::Hills,
    Symbol::Mountains,
    Symbol::Desert,
    Symbol::Swamp,
    Symbol::House,
    Symbol::Village,
    Symbol::Town,
    Symbol::Castle,
];

/// Fill colours. All but the last are light enough to print signs and words on.
const SWATCHES: [(&str, Text); 12] = [
    ("#f2a9a0", text!(swatches::red)),
    ("#f6c68f", text!(swatches::orange)),
    ("#f7e98e", text!(swatches::yellow)),
    ("#a9cf8e", text!(swatches::green)),
    ("#b3d6ee", text!(swatches::light_blue)),
    ("#86a9e0", text!(swatches::blue)),
    ("#c9b3e6", text!(swatches::violet)),
    ("#f5c6de", text!(swatches::pink)),
    ("#b9a074", text!(swatches::brown)),
    ("#ffffff", text!(swatches::white)),
    ("#c6c6c2", text!(swatches::grey)),
    ("#333333", text!(swatches::black)),
];

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Ink {
    pub kind: Kind,
    pub style: Style,
    /// Empty if the style has no name, sign or text to call it by.
    pub label: String,
    /// A ship's length in cells. Other kinds ignore it.
    pub length: usize,
}

impl Ink {
    pub fn new(kind: Kind, style: Style, lang: Lang) -> Self {
        let sign = |key: &str| {
            let name = style.get(key, lang)?;
            let mut signs = Symbol::CHOICES.iter().chain(Mark::CHOICES);
            let sign = signs.find(|sign| sign.name == name)?;
            Some(capitalised(sign.label.get(lang)))
        };
        let words = |key: &str| style.get(key, lang).map(str::to_owned);
        let label = words(CellsKeys::name)
            .or_else(|| sign(CellsKeys::place))
            .or_else(|| sign(CellsKeys::symbol))
            .or_else(|| sign(CellsKeys::mark))
            .or_else(|| words(CellsKeys::text));
        Self {
            kind,
            label: label.unwrap_or_default(),
            style,
            length: 2,
        }
    }

    /// An ink that the legend lists as `name`, in whichever language the sheet is printed.
    fn named(kind: Kind, keys: &[(&str, &str)], name: Text, lang: Lang) -> Self {
        let mut style = Style::of(keys);
        let [en, ru] = [Lang::En, Lang::Ru].map(|lang| capitalised(name.get(lang)));
        style.change(&Style::of(&[("name.en", &en), ("name.ru", &ru)]));
        Self::new(kind, style, lang)
    }

    fn unnamed(kind: Kind, keys: &[(&str, &str)], label: &str) -> Self {
        Self {
            label: capitalised(label),
            ..Self::new(kind, Style::of(keys), Lang::En)
        }
    }
}

pub fn ready_made(lang: Lang) -> Vec<Ink> {
    let mut inks = Vec::new();
    let others = Symbol::ALL.iter().filter(|it| !USUAL_SYMBOLS.contains(it));
    for &symbol in USUAL_SYMBOLS.iter().chain(others) {
        let name = symbol.name();
        inks.push(match usual_ground(symbol) {
            Some(fill) => {
                let keys = [(CellsKeys::symbol, name), (CellsKeys::fill, fill)];
                Ink::named(Kind::Terrain, &keys, symbol.label(), lang)
            }
            None => Ink::named(
                Kind::Place,
                &[(CellsKeys::place, name)],
                symbol.label(),
                lang,
            ),
        });
    }
    for (fill, label) in SWATCHES {
        let keys = [(CellsKeys::fill, fill)];
        inks.push(Ink::unnamed(Kind::Fill, &keys, label.get(lang)));
    }
    let (pieces, signs): (Vec<Mark>, Vec<Mark>) =
        Mark::ALL.iter().partition(|it| it.as_piece().is_some());
    for mark in [pieces, signs].concat() {
        let keys = [(CellsKeys::mark, mark.name())];
        inks.push(Ink::unnamed(Kind::Mark, &keys, mark.label().get(lang)));
    }
    let number = [(CellsKeys::disc, NEXT_NUMBER)];
    inks.push(Ink::unnamed(
        Kind::Disc,
        &number,
        text!(number_ink).get(lang),
    ));
    for length in 1..=LONGEST_SHIP {
        let label = say!(ship_ink, length).of(lang);
        let ship = Ink::unnamed(Kind::Ship, &[], &label);
        inks.push(Ink { length, ..ship });
    }
    inks.extend(lines(lang));
    inks
}

/// The inks for rivers, roads and other lines, in the colours that an imported map gives them.
fn lines(lang: Lang) -> Vec<Ink> {
    let line = |kind: Kind, word: &str, name: Text| {
        let look = route(word);
        let mut keys = Vec::new();
        keys.extend(look.as_ref().map(|look| (PathKeys::color, look.color)));
        let style = look.map(|look| (PathKeys::style, look.style));
        keys.extend(style.filter(|(_, style)| *style != "solid"));
        keys.extend((kind == Kind::Path).then_some((PathKeys::smooth, "true")));
        Ink::named(kind, &keys, name, lang)
    };
    let arrow = [(PathKeys::jumps, "true"), (PathKeys::color, "#c62828")];
    vec![
        line(Kind::Path, "river", text!(line_inks::river)),
        line(Kind::Path, "road", text!(line_inks::road)),
        line(Kind::Path, "trail", text!(line_inks::trail)),
        line(Kind::Wall, "wall", text!(line_inks::wall)),
        line(Kind::Wall, "stream", text!(line_inks::stream)),
        line(Kind::Border, "border", text!(line_inks::border)),
        Ink::unnamed(Kind::Arrow, &arrow, text!(line_inks::arrow).get(lang)),
    ]
}

/// An ink for each style on the sheet's fields, except unnamed texts and discs, which are seldom reused.
pub fn inks_on(spec: &Spec) -> Vec<Ink> {
    let mut inks: Vec<Ink> = Vec::new();
    let tables = spec.fields.iter().flat_map(Drawing::tables_of).flatten();
    for (name, tables) in tables {
        for table in tables {
            let whole = Style::read(&table);
            for kind in Kind::ALL {
                let is_in_terrain = kind == Kind::Fill && whole.draws(name, Kind::Terrain);
                if !whole.draws(name, kind) || is_in_terrain || kind == Kind::Description {
                    continue;
                }
                let (mut style, _) = whole.split(kind);
                style.remove(CellsKeys::secret);
                let is_words = matches!(kind, Kind::Text | Kind::Disc);
                if !is_words {
                    style.remove(PathKeys::text);
                }
                let is_named = style.has(CellsKeys::name);
                let ink = Ink::new(kind, style, spec.lang);
                let is_wanted = is_named || !is_words && inks.len() < MAX_ON_SHEET;
                if is_wanted && !inks.contains(&ink) {
                    inks.push(ink);
                }
            }
            if inks.len() >= 2 * MAX_ON_SHEET {
                return inks;
            }
        }
    }
    inks
}

/// A tiny sheet that shows `ink`, drawn by the very command that a stroke gives.
pub fn sample(mut ink: Ink) -> Result<String> {
    let cell = |x: i32, y: i32| Touch::new(Cell::new(x, y), None);
    let side = |side: usize| Touch::new(Cell::new(1, 1), Some(side));
    let length = ink.length.clamp(1, limits::SHIP as usize) as i32;
    let row = format!("columns = {length}\nrows = 1\norientation = 'pointy'");
    let three = "columns = 3\nrows = 1";
    let (board, touches) = match ink.kind {
        Kind::Ship => (row.as_str(), vec![cell(0, 0), cell(2 * length - 2, 0)]),
        Kind::Path => (
            three,
            vec![cell(-1, 1), cell(0, 0), cell(1, 1), cell(2, 0), cell(3, 1)],
        ),
        Kind::Arrow => (three, vec![cell(0, 0), cell(2, 0)]),
        Kind::Wall => (three, vec![side(5), side(0), side(1)]),
        Kind::Border => (three, vec![cell(0, 0), cell(1, 1)]),
        _ => ("size = 1", vec![cell(0, 0)]),
    };
    ink.style.remove(CellsKeys::name);
    let paint = Command::Draw {
        target: Target {
            touches,
            ..Target::default()
        },
        edit: Edit::Paint { ink },
    };
    paint.apply(&format!(
        "{board}\ncell = 12\npaper = 'fit'\nmargin = 0.3\noutline-width = 0\nfill = 'white'\n"
    ))
}
