//! What went wrong in a layout. `pipeline/problems.rs` words it, and names the keys that could mend it.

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

/// An error if it stops the layout or [`Self::is_error`], and otherwise a warning. Lengths are in millimetres.
pub enum Problem {
    /// A problem with a picture or a font, already worded and located.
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
    NoRoomForRun(String),
    NoRoomForText,
    NoRoomOnHalfPage,
    CellsTooLarge {
        wanted: f64,
        largest: f64,
        /// Whether the user set how many cards share a page.
        is_counted: bool,
    },
    PieceTooLarge(f64),
    MissingCharacter {
        character: char,
        words: Words,
    },
    /// A board lacks room. The second value is set if the other page orientation would give it more.
    Cramped(Crowding, Option<TurnedPage>),
    TilesTookRuler,
    TooMuchToFlatten,
    PressUnmet {
        press: Press,
        rule: Unmet,
        /// The numbers of the pages that break the rule.
        pages: Vec<usize>,
    },
    /// A figure in a text has words that are too small to read at any size that fits its page.
    FigureUnreadable(Origin),
    /// A figure in a text has this cell, since the one that it asks for does not fit.
    FigureShrunk(Origin, f64),
    TableSqueezed(Origin),
    /// A diagram of characters, or the table that it is in, does not fit in readable type.
    DiagramTooWide(Origin),
    /// The table's row of this number, counted from 1, does not fit on a page.
    RowTooTall(Origin, usize),
    /// This and the other `Unused` problems: a setting had no effect.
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

impl Problem {
    /// Whether the pages must not be printed. The layout goes on after these, to find the other problems.
    pub fn is_error(&self) -> bool {
        match self {
            Self::File(diagnostic) => diagnostic.is_error(),
            Self::MissingCharacter { .. } | Self::DiagramTooWide(_) | Self::RowTooTall(..) => true,
            _ => false,
        }
    }
}

/// How a lack of room shows on the page.
pub enum Crowding {
    /// The things that were left out to make room for the board.
    LeftOut(Vec<Phrase>),
    /// The things that were moved to a page of their own.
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
    /// Whether other sheets share the board's page.
    pub shares_page: bool,
    pub largest_cell: Option<f64>,
    pub max_cells: Option<crate::hex::Shape>,
    /// The standard papers that would hold the board, smallest first.
    pub papers: Vec<&'static str>,
    pub tiles: Option<usize>,
    pub turned: Option<TurnedPage>,
}

/// The other page orientation, where that would give a board more room.
#[derive(Clone, Copy)]
pub struct TurnedPage {
    pub is_landscape: bool,
    /// The largest cell that would fit in that orientation.
    pub cell: f64,
}

/// A line of words on a page.
#[derive(Clone)]
pub struct Words {
    pub text: String,
    pub role: Role,
    /// The address of the cell that the words stand in.
    pub address: Option<String>,
}

pub fn check_pages(pages: usize, cause: PagesOf) -> Result<()> {
    if pages as u64 > cause.max() {
        return Err(Problem::TooManyPages(pages, cause));
    }
    Ok(())
}
