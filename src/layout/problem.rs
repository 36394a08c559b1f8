//! What went wrong in a layout. `sheet/problems.rs` words it, and names the keys that could mend
//! it.

use crate::{
    content::Press,
    diagnostic::{Diagnostic, Origin},
    geom::Size,
    i18n::Phrase,
    limits,
    page::Role,
    text::Weight,
};

pub type Result<T> = std::result::Result<T, Problem>;

/// An error if it stops the layout, and otherwise a warning. Lengths are in millimetres.
pub enum Problem {
    /// With a picture or a font, which knows where it was named.
    File(Diagnostic),
    TooManyPages(usize, PagesOf),
    TooManyCells(Diagnostic),
    SideTooLong,
    PageTooLarge,
    PagePastEnd {
        number: usize,
        count: usize,
    },
    NoRoomInMargins(Size),
    SheetDoesNotFit(Size),
    BoardDoesNotFit(Box<Misfit>),
    OverlapTooLarge {
        overlap: f64,
        window: Size,
    },
    NoRoomForPart(String),
    NoRoomForText,
    NoRoomOnHalfPage,
    CellsTooLarge {
        wanted: f64,
        largest: f64,
        /// The user has said how many share a page.
        is_counted: bool,
    },
    PieceTooLarge(f64),
    MissingCharacter {
        character: char,
        words: Words,
    },
    /// A board lacks room, and may have more on a turned page.
    Cramped(Crowding, Option<TurnedPage>),
    TilesTookRuler,
    TooMuchToFlatten,
    PressUnmet {
        press: Press,
        rule: Unmet,
        /// Their numbers.
        pages: Vec<usize>,
    },
    /// A figure in a text has words that no size on its page lets one read.
    FigureUnreadable(Origin),
    TableSqueezed(Origin),
    RowTooTall(Origin),
    /// Something that was asked for changed nothing.
    UnusedTile,
    UnusedMono,
    UnusedMatchTurned,
    UnusedFont(Weight),
    FaintLines {
        contrast: f64,
        address: String,
    },
    OutsideMargins,
    SmallWords {
        words: Words,
        points: f64,
    },
    WordsTouch(Words),
    LowContrast {
        words: Words,
        contrast: f64,
    },
}

/// How a lack of room shows on the page.
pub enum Crowding {
    /// What gave way to the board.
    LeftOut(Vec<Phrase>),
    /// What follows on a page of its own.
    CarriedOver(Vec<Phrase>),
    TinyCells,
    SmallLabels {
        points: f64,
    },
}

impl From<Crowding> for Problem {
    fn from(crowding: Crowding) -> Self {
        Self::Cramped(crowding, None)
    }
}

pub enum Unmet {
    SmallType,
    CoarsePicture,
    RgbPicture,
    Landscape,
    Paper { paper: Size, min: Size, max: Size },
    TooManyPages { count: usize, max: usize },
    TooFewPages(usize),
    OddCount(usize),
}

pub enum PagesOf {
    Sheets,
    Tiles,
    Text,
    Cutouts,
    AllParts,
}

impl PagesOf {
    pub fn max(&self) -> u64 {
        match self {
            Self::AllParts => limits::ALL_PAGES,
            _ => limits::PAGES,
        }
    }
}

/// A board that is too large for its paper, and what would fit.
pub struct Misfit {
    pub paper: Size,
    pub cell: f64,
    /// Other sheets are on its page.
    pub shares_page: bool,
    pub largest_cell: Option<f64>,
    pub max_cells: Option<crate::hex::Shape>,
    /// The standard papers that hold it, smallest first.
    pub papers: Vec<&'static str>,
    pub tiles: Option<usize>,
    pub turned: Option<TurnedPage>,
}

/// The other way for a page to lie, where that would give a board more room.
#[derive(Clone, Copy)]
pub struct TurnedPage {
    pub is_landscape: bool,
    /// The largest that would fit then.
    pub cell: f64,
}

/// A line of words on a page.
#[derive(Clone)]
pub struct Words {
    pub text: String,
    pub role: Role,
    /// Of the cell that they stand in.
    pub address: Option<String>,
}

pub fn check_pages(pages: usize, cause: PagesOf) -> Result<()> {
    if pages as u64 > cause.max() {
        return Err(Problem::TooManyPages(pages, cause));
    }
    Ok(())
}
