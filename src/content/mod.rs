//! The content tree: what is to be printed, as page runs, nodes, figures and layers. It knows no game, and
//! nothing here has a position on paper yet.

mod cutouts;
mod figure;
mod frame;
mod grid;
mod layer;
mod node;
pub mod page_setup;
mod panel;
mod press;
mod prose;
mod qr;
mod secrets;
mod section;
mod unit;

use std::{path::PathBuf, sync::Arc};

pub use cutouts::{
    BackOffset, Backs, CutLines, Cutout, Cutouts, Cutting, Face, TileShape, WordsAt,
};
pub use figure::{Figure, LargeCells, Lettering, PictureFit, Underlay};
pub use frame::{Band, EndLabel, Frame, Side};
pub use grid::{Counts, FieldScale, Grid, Labels, LineStyle, Lines, Map, Outline, check_cells};
pub use layer::{Dashes, Feature, Layer, Look, Mark, Pen, Stop, Symbol, Trace, Width, is_short};
pub use node::{AskedSize, Download, Exhibit, Illustration, Node, Purpose, TextKind};
pub use panel::{Icon, Panel, PanelBody, Priority, TallyRow};
pub use press::{Press, PressRules};
pub use prose::{
    Emphasis, LinkTo, Paragraph, ParagraphKind, RichText, Script, TableCell, TextTable,
};
pub use qr::QrCode;
pub use secrets::{Description, View, outer_edges, stretches};
pub use section::{Card, Section};
pub use unit::{Arm, Echelon};

use crate::diagnostic::Origin;

#[derive(Default)]
pub struct Content {
    pub runs: Vec<PageRun>,
}

/// Content that starts on a new page.
pub struct PageRun {
    /// The title of the run's bookmark; empty for no bookmark.
    pub bookmark: String,
    pub heading: Heading,
    pub body: Body,
    /// Runs with the same number are handed out together, and are folded into a booklet of their own.
    pub bundle: usize,
    pub paging: Paging,
}

/// Whether page runs are printed two to a page, to be cut apart.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum HalfPage {
    #[default]
    Never,
    /// Only if each run fits on half a page.
    IfItFits,
    Always,
}

/// How a page run is paginated, unless it is a sheet of fields.
#[derive(Clone, Default)]
pub struct Paging {
    pub is_numbered: bool,
    /// Small print at the foot of the run's last page. A line may break between these strings, and inside one
    /// only if it must.
    pub colophon: Vec<String>,
    /// How many items of the run's [`Node::Grid`] share a page. `None` is as many as fit.
    pub cards_per_page: Option<usize>,
    /// Figures shrink as far as their min size, if that keeps the run to one page.
    pub prefers_one_page: bool,
    pub half_page: HalfPage,
    /// The run is text that follows a map, and is read on A4 or Letter however large that is.
    pub is_on_reading_paper: bool,
    /// The run is a chapter of a book, and all chapters are set alike: in one column and one size of type.
    pub is_chapter: bool,
    /// In the bookmarks and the table of contents, the run is nested under the last one that is not minor.
    pub is_minor: bool,
    pub placing: Placing,
}

/// Where a page run goes in a document of several sheets, in this order.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Placing {
    #[default]
    Body,
    Hints,
    Answers,
}

impl PageRun {
    /// A page run with `title` as both its heading and its bookmark.
    pub fn titled(title: String, body: Body) -> Self {
        Self {
            heading: Heading {
                title: Some(title.clone()),
                ..Heading::default()
            },
            bookmark: title,
            body,
            bundle: 0,
            paging: Paging::default(),
        }
    }

    /// Each picture that the run shows, with its strength (opacity).
    pub fn pictures(&self) -> Vec<(&File, f64)> {
        let mut pictures = Vec::from_iter(self.figures().into_iter().flat_map(Figure::pictures));
        let files = match &self.body {
            Body::Boards(_) => Vec::new(),
            Body::Flow(nodes) => nodes.iter().flat_map(Node::pictures).collect(),
            Body::Cutouts(cutouts) => cutouts.pictures(),
        };
        pictures.extend(files.into_iter().map(|file| (file, 1.0)));
        pictures
    }

    pub fn figures(&self) -> Vec<&Figure> {
        match &self.body {
            Body::Boards(boards) => boards.figures.iter().collect(),
            Body::Flow(nodes) => {
                let illustrations = nodes.iter().flat_map(Node::illustrations);
                illustrations
                    .map(|illustration| &*illustration.figure)
                    .collect()
            }
            Body::Cutouts(_) => Vec::new(),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Heading {
    pub title: Option<String>,
    pub subtitle: Option<String>,
    /// The label of a blank line to write on, such as "Name".
    pub name_line: Option<String>,
    pub logo: Option<File>,
    /// What each copy is called, if they differ.
    pub variants: Vec<String>,
    /// The name that is printed on each copy's name line.
    pub names: Vec<String>,
}

pub enum Body {
    Boards(Boards),
    /// Nodes that run down columns, from page to page.
    Flow(Vec<Node>),
    Cutouts(Cutouts),
}

impl Body {
    pub fn of_sections(sections: Vec<Section>) -> Self {
        Self::Flow(sections.into_iter().flat_map(Section::nodes).collect())
    }
}

/// Fields to play or draw on, as large as the page allows.
pub struct Boards {
    /// Never empty.
    pub figures: Vec<Figure>,
    pub aside: Aside,
    /// How many copies of the sheet are printed, however many share a page.
    pub sheets: usize,
    /// For each copy, the extra layers on its first field, such as a seeded fleet. They are all paths.
    pub variants: Vec<Vec<Layer>>,
}

/// The panels and the note beside the fields.
#[derive(Clone, Default)]
pub struct Aside {
    pub panels: Vec<Panel>,
    /// The legend may move to a page of its own, if cells of the requested size do not fit otherwise.
    pub may_carry_legend: bool,
    /// The legend's entries that the players' copy lacks. They take no room from the fields, so that both copies
    /// have the same place and scale.
    pub referee_legend: Vec<(Icon, String)>,
    pub note: Option<String>,
}

/// A picture or a font, by its path. The library reads no files, so it asks its caller for the bytes.
#[derive(Clone, Debug)]
pub struct File {
    pub path: PathBuf,
    pub origin: Origin,
    /// The bytes, if hexsheet has made the file itself. The caller is then not asked.
    pub contents: Option<Arc<[u8]>>,
}

impl PartialEq for File {
    fn eq(&self, other: &Self) -> bool {
        self.path == other.path
    }
}

impl Aside {
    pub fn explains_signs(&self) -> bool {
        self.panels.iter().any(Panel::explains_signs) || !self.referee_legend.is_empty()
    }
}
