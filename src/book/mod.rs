//! The content tree: what is to be printed, in parts, figures and layers. It knows no game, and nothing here has a
//! place on paper yet.

mod figure;
mod frame;
mod grid;
mod layer;
pub mod page_setup;
mod panel;
mod qr;

use std::path::PathBuf;

pub use figure::{Figure, LargeCells, Lettering, PictureFit, Underlay};
pub use frame::{Band, EndLabel, Frame, Side};
pub use grid::{Counts, Grid, Labels, LineStyle, Lines, Map, Outline, check_cells};
pub use layer::{Dashes, Layer, Look, Mark, Pen, Stop, Symbol, Trace, Width};
pub use panel::{Icon, Panel, PanelBody, Priority, TallyRow};
pub use qr::QrCode;

use crate::{diagnostic::Origin, wording::choices};

#[derive(Default)]
pub struct Book {
    pub parts: Vec<Part>,
    /// How to make the book again. With it, every page carries this and its number.
    pub recipe: Option<String>,
}

/// What starts on a new page.
pub struct Part {
    pub bookmark: String,
    pub heading: Heading,
    pub body: Body,
    /// A booklet folds the parts of each number apart from the others.
    pub bundle: usize,
}

impl Part {
    /// A part whose title is its bookmark.
    pub fn titled(title: String, body: Body) -> Self {
        Self {
            heading: Heading {
                title: Some(title.clone()),
                ..Heading::default()
            },
            bookmark: title,
            body,
            bundle: 0,
        }
    }

    /// Each picture that it shows, and how strongly.
    pub fn pictures(&self) -> Vec<(&File, f64)> {
        let kinds = if let Body::Cutouts(cutouts) = &self.body {
            cutouts.kinds.as_slice()
        } else {
            &[]
        };
        let faces = kinds
            .iter()
            .flat_map(|kind| std::iter::once(&kind.front).chain(&kind.back));
        let on_faces = faces.filter_map(|look| Some((look.picture.as_deref()?, 1.0)));
        self.figures()
            .into_iter()
            .flat_map(Figure::pictures)
            .chain(on_faces)
            .collect()
    }

    pub fn figures(&self) -> Vec<&Figure> {
        match &self.body {
            Body::Boards(boards) => boards.figures.iter().collect(),
            Body::Article(sections) => sections
                .iter()
                .flat_map(|it| &it.diagrams)
                .map(|it| &it.figure)
                .collect(),
            Body::Cards(cards) => cards.cards.iter().map(|card| &card.figure).collect(),
            Body::Cover(figure, _) => vec![figure],
            Body::Cutouts(_) => Vec::new(),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Heading {
    pub title: Option<String>,
    pub subtitle: Option<String>,
    /// The word before a line to write on.
    pub name_line: Option<String>,
    pub logo: Option<File>,
    /// What each copy is called, if they differ.
    pub variants: Vec<String>,
}

pub enum Body {
    Boards(Boards),
    Article(Vec<Section>),
    Cards(Cards),
    Cutouts(Cutouts),
    /// A picture, and a few lines under it.
    Cover(Box<Figure>, String),
}

/// Fields to play or draw on, as large as the page allows.
pub struct Boards {
    /// Never empty.
    pub figures: Vec<Figure>,
    pub aside: Aside,
    /// How many are printed, however many share a page.
    pub sheets: usize,
    /// What each printed sheet in turn has on its first field, besides what all have. Only paths.
    pub variants: Vec<Vec<Layer>>,
}

/// What stands beside the fields.
#[derive(Clone, Default)]
pub struct Aside {
    pub panels: Vec<Panel>,
    pub note: Option<String>,
}

pub struct Section {
    pub heading: Option<String>,
    /// A paragraph to a line.
    pub text: String,
    pub diagrams: Vec<Diagram>,
}

pub struct Diagram {
    pub figure: Figure,
    pub caption: Option<String>,
}

impl Section {
    pub fn new(heading: String, text: String) -> Self {
        Self {
            heading: Some(heading),
            text,
            diagrams: Vec::new(),
        }
    }

    pub fn showing(mut self, figure: Figure, caption: Option<String>) -> Self {
        self.diagrams.push(Diagram { figure, caption });
        self
    }
}

/// Figures of one board, several to a page: puzzles, or their answers.
pub struct Cards {
    /// Never empty.
    pub cards: Vec<Card>,
    /// They are written on, and so need room for a pencil.
    pub is_for_pencil: bool,
}

pub struct Card {
    pub caption: String,
    pub figure: Figure,
    pub panel: Option<Panel>,
    pub text: String,
    /// The words before each line to write on.
    pub blanks: Vec<String>,
}

/// Things to cut out, the size of the first field's cells.
pub struct Cutouts {
    pub instructions: String,
    /// Squares share straight cuts; otherwise each is a whole cell.
    pub is_square: bool,
    /// The grid whose cells they match.
    pub grid: std::sync::Arc<Grid>,
    pub backs: Backs,
    pub kinds: Vec<Cutout>,
}

#[derive(Clone)]
pub struct Cutout {
    pub front: Look,
    pub back: Option<Look>,
    pub count: usize,
}

choices!(Backs in back_kinds { Fold = fold, Duplex = duplex });

/// A picture or a font that the caller will be asked for.
#[derive(Clone, Debug)]
pub struct File {
    pub path: PathBuf,
    pub origin: Origin,
}

impl PartialEq for File {
    fn eq(&self, other: &Self) -> bool {
        self.path == other.path
    }
}

impl Card {
    /// A figure, and words that may be empty.
    pub fn new(figure: Figure, text: String) -> Self {
        Self {
            caption: String::new(),
            figure,
            panel: None,
            text,
            blanks: Vec::new(),
        }
    }
}
