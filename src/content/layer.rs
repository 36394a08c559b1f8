//! What is drawn on a board. A ship, a crowning cell, an arrow and a river are all layers.

use std::sync::Arc;

use super::File;
use crate::{
    geom::Color,
    hex::{Cell, Edge, Orientation},
    i18n::choices,
};

#[derive(Clone, Debug, PartialEq)]
pub enum Layer {
    /// A look for some cells. Every kind of layer ignores the cells that are not on the board.
    Cells(Vec<Cell>, Look),
    Edges(Vec<Edge>, Pen),
    Path(Vec<Stop>, Pen, Trace),
    /// An outline round cells.
    Region(Vec<Cell>, Pen),
    /// Holes in the board, hatched so that they are not mistaken for cells.
    Hatched(Vec<Cell>),
    /// For the referee: a keyhole symbol that marks a secret in each of these cells, or on these sides.
    Secrets(Vec<Stop>),
    /// For the referee: the numbers that refer to the map key, on a board whose cells show no addresses.
    Numbers(Vec<(Cell, String)>),
}

/// What is drawn in a cell. A field that is `None` or `false` lets an earlier layer show through.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Look {
    /// A translucent fill blends with the one beneath, and [`Color::TRANSPARENT`] erases that.
    pub fill: Option<Color>,
    pub picture: Option<Arc<File>>,
    pub mark: Option<Mark>,
    /// The mark is drawn small, since it only shows where a piece is to be put.
    pub is_small: bool,
    pub symbols: Option<Arc<[Symbol]>>,
    /// The symbol of a place, such as a town. It joins `symbols`, whichever layer has those.
    pub place: Option<Symbol>,
    /// An empty text erases the one beneath.
    pub text: Option<Arc<str>>,
    /// The font size (em), in millimetres.
    pub text_size: Option<f64>,
    pub disc: Option<Arc<str>>,
    /// The colour of the mark, the symbols and the text.
    pub color: Option<Color>,
    /// A small crown, beside any mark.
    pub has_crown: bool,
    /// The cell is crossed out, over any mark.
    pub is_struck: bool,
}

/// Whether `text` is a number or a letter or two, and so is sized as a sign. "Ys" is a name.
pub fn is_short(text: &str) -> bool {
    let is_word = text.starts_with(char::is_uppercase) && text.ends_with(char::is_lowercase);
    let is_number = text.starts_with(|c: char| c.is_ascii_digit());
    !is_word && text.chars().count() <= if is_number { 4 } else { 2 }
}

impl Look {
    pub fn has_signs(&self) -> bool {
        self.mark.is_some() || self.has_crown || self.disc.is_some() || !self.symbols().is_empty()
    }

    pub fn filled(fill: Color) -> Self {
        Self {
            fill: Some(fill),
            ..Self::default()
        }
    }

    pub fn marked(mark: Mark) -> Self {
        Self {
            mark: Some(mark),
            ..Self::default()
        }
    }

    pub fn saying(text: &str) -> Self {
        Self {
            text: Some(text.into()),
            ..Self::default()
        }
    }

    pub fn struck() -> Self {
        Self {
            is_struck: true,
            ..Self::default()
        }
    }

    /// This look painted over `under`.
    pub fn over(&self, under: &Self) -> Self {
        Self {
            fill: match self.fill {
                Some(Color::TRANSPARENT) => None,
                Some(fill) => Some(fill.over(under.fill.unwrap_or(Color::TRANSPARENT))),
                None => under.fill,
            },
            picture: self.picture.clone().or_else(|| under.picture.clone()),
            mark: self.mark.or(under.mark),
            is_small: if self.mark.is_some() {
                self.is_small
            } else {
                under.is_small
            },
            symbols: self.symbols.clone().or_else(|| under.symbols.clone()),
            place: self.place.or(under.place),
            text: match self.text.as_deref() {
                Some("") => None,
                _ => self.text.clone().or_else(|| under.text.clone()),
            },
            text_size: self.text_size.or(under.text_size),
            disc: self.disc.clone().or_else(|| under.disc.clone()),
            color: self.color.or(under.color),
            has_crown: self.has_crown || under.has_crown,
            is_struck: self.is_struck || under.is_struck,
        }
    }

    /// Appends `place` to `symbols`. Call it after the last layer, since a later one may replace `symbols`.
    pub fn join_place(&mut self) {
        if let Some(place) = self.place.take()
            && !self.symbols().contains(&place)
        {
            self.symbols = Some([self.symbols(), &[place]].concat().into());
        }
    }

    /// The symbols that stand for a kind of land, and not for a place.
    pub fn terrain(&self) -> Vec<Symbol> {
        self.symbols()
            .iter()
            .copied()
            .filter(|it| !it.is_place())
            .collect()
    }

    pub fn has_place(&self) -> bool {
        self.place.is_some() || self.symbols().iter().any(|it| it.is_place())
    }

    pub fn is_piece(&self) -> bool {
        self.mark.is_some_and(|mark| mark.as_piece().is_some())
    }

    pub fn symbols(&self) -> &[Symbol] {
        self.symbols.as_deref().unwrap_or_default()
    }
}

choices!(Mark in marks {
    Dot = dot, Ring = ring, Cross = cross, Square = square, Triangle = triangle, Star = star, Crown = crown,
    Light = light, Dark = dark, LightKing = light_king, DarkKing = dark_king,
});

impl Mark {
    pub fn piece(is_dark: bool, is_king: bool) -> Self {
        match (is_dark, is_king) {
            (false, false) => Self::Light,
            (false, true) => Self::LightKing,
            (true, false) => Self::Dark,
            (true, true) => Self::DarkKing,
        }
    }

    /// `(is_dark, is_king)`, if the mark is a checkers piece.
    pub fn as_piece(self) -> Option<(bool, bool)> {
        match self {
            Self::Light => Some((false, false)),
            Self::LightKing => Some((false, true)),
            Self::Dark => Some((true, false)),
            Self::DarkKing => Some((true, true)),
            _ => None,
        }
    }
}

choices!(Symbol in symbols {
    Tree = tree, Forest = forest, Fir = fir, FirForest = fir_forest, Jungle = jungle, Bush = bush, Grass = grass,
    Fields = fields, Desert = desert, Marsh = marsh, Swamp = swamp, Tundra = tundra, Hills = hills, Mountain = mountain,
    Mountains = mountains, Volcano = volcano, Lake = lake, Water = water, Coast = coast, Cave = cave, House = house,
    Village = village, Town = town, City = city, Tower = tower, Keep = keep, Castle = castle, Shrine = shrine, Ruin = ruin,
    Camp = camp, Mine = mine, Bridge = bridge, Port = port, Law = law, Chaos = chaos,
});

impl Symbol {
    /// Whether the symbol stands for one spot on a map, and not for a kind of land.
    pub fn is_place(self) -> bool {
        use Symbol::*;
        matches!(
            self,
            Cave | House
                | Village
                | Town
                | City
                | Tower
                | Keep
                | Castle
                | Shrine
                | Ruin
                | Camp
                | Mine
                | Bridge
                | Port
                | Law
                | Chaos
        )
    }

    /// The symbol with this name, or with another that maps use for it.
    pub fn called(name: &str) -> Option<Self> {
        let name = match name {
            "trees" | "woods" | "wood" | "woodland" | "forests" => "forest",
            "firs" | "taiga" | "pines" => "fir-forest",
            "bushes" | "brushland" | "scrub" => "bush",
            "grassland" | "plain" | "plains" | "meadow" | "steppe" => "grass",
            "field" | "farm" | "farmland" => "fields",
            "wetland" | "wetlands" | "bog" | "fen" => "marsh",
            "hill" => "hills",
            "sea" | "ocean" => "water",
            "thorp" | "hamlet" | "inn" => "house",
            "large-town" => "town",
            "fort" | "fortress" => "keep",
            "temple" | "church" => "shrine",
            "ruins" => "ruin",
            "harbour" | "harbor" => "port",
            other => other,
        };
        Self::ALL
            .iter()
            .copied()
            .find(|symbol| symbol.name() == name)
    }
}

choices!(Dashes in dash_kinds { Solid = solid, Dashed = dashed, Dotted = dotted });

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Width {
    /// What the user asked for, in millimetres.
    Exact(f64),
    /// A share of the cell's width.
    Share(f64),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Pen {
    /// `None` lets the layout pick a colour that shows on the board.
    pub color: Option<Color>,
    pub width: Width,
    pub dashes: Dashes,
    /// Printed beside a path.
    pub text: Option<String>,
    pub feature: Option<Feature>,
}

/// What a line on a map stands for. That decides what it lies over, and its look with `mono`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Feature {
    Water,
    Road,
    Border,
}

impl Pen {
    /// As a share of the cell's width.
    pub const ARROW_WIDTH: f64 = 0.045;
    pub const ARROW: Self = Self::new(None, Self::ARROW_WIDTH);

    pub const fn new(color: Option<Color>, share: f64) -> Self {
        Self {
            color,
            width: Width::Share(share),
            dashes: Dashes::Solid,
            text: None,
            feature: None,
        }
    }
}

/// The centre of a cell, or the middle of one of its sides.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stop {
    pub cell: Cell,
    pub side: Option<usize>,
}

impl Stop {
    /// Splits a path into the stretches whose `cells` are flagged as on the board. Each stretch extends to
    /// the side through which the path enters or leaves.
    pub fn on_board(cells: &[(Cell, bool)], orientation: Orientation) -> Vec<Vec<Stop>> {
        let mut paths = Vec::new();
        let mut path = Vec::new();
        for (index, &(cell, is_on)) in cells.iter().enumerate() {
            if !is_on {
                continue;
            }
            let gate = |other: Option<&(Cell, bool)>| match other {
                Some(&(outside, false)) => Some(Stop {
                    cell,
                    side: orientation.side(cell, outside),
                }),
                _ => None,
            };
            path.extend(gate(cells[..index].last()));
            path.push(Stop { cell, side: None });
            if let Some(exit) = gate(cells.get(index + 1)) {
                path.push(exit);
                paths.push(std::mem::take(&mut path));
            }
        }
        paths.push(path);
        paths.retain(|path| path.len() > 1);
        paths
    }
}

/// How a path goes through its stops.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trace {
    Line {
        is_smooth: bool,
        has_head: bool,
    },
    /// An arrow to each stop in turn, clear of the pieces at its ends.
    Jumps,
    /// A broad body with an outline, such as a ship.
    Hull,
}

impl Trace {
    /// The trace of one stretch of a path that a hole or the board's edge has broken. Only the last has a head.
    pub fn of_stretch(self, is_last: bool) -> Self {
        match self {
            Self::Line {
                is_smooth,
                has_head,
            } => Self::Line {
                is_smooth,
                has_head: has_head && is_last,
            },
            Self::Jumps => Self::Line {
                is_smooth: false,
                has_head: is_last,
            },
            Self::Hull => self,
        }
    }
}

impl Layer {
    pub fn cells(cells: impl IntoIterator<Item = Cell>, look: Look) -> Self {
        Self::Cells(cells.into_iter().collect(), look)
    }

    pub fn pen(&self) -> Option<&Pen> {
        match self {
            Self::Edges(_, pen) | Self::Path(_, pen, _) | Self::Region(_, pen) => Some(pen),
            _ => None,
        }
    }

    pub fn through(cells: &[Cell], pen: Pen, trace: Trace) -> Self {
        Self::Path(
            cells
                .iter()
                .map(|&cell| Stop { cell, side: None })
                .collect(),
            pen,
            trace,
        )
    }
}
