//! The content of every page that is not a board or a cutout, as a tree. Nodes say how things are grouped;
//! the layout gives each its size.

use std::sync::Arc;

use super::{Cutouts, Figure, File, Panel, Paragraph, TextTable};
use crate::diagnostic::Origin;

#[derive(Clone)]
pub enum Node {
    Text(TextKind, String),
    /// At the top level of a page run, a paragraph or a table may break across pages.
    Paragraph(Arc<Paragraph>),
    Table(Arc<TextTable>),
    /// A short line between two stretches of text.
    Rule,
    Figure(Illustration),
    Picture(File),
    /// A sample of each kind of tile, and the cell size for the kinds that have no size of their own.
    Tiles(Arc<Cutouts>, Option<f64>),
    /// At the top level of a page run it floats: the text after it may fill the column first.
    Exhibit(Arc<Exhibit>),
    /// A word, and a line after it to write on.
    WritingLine {
        word: String,
        is_long: bool,
    },
    Panel(Box<Panel>),
    /// Nodes one under another. They stay on one page if any page can hold them.
    Stack(Vec<Node>),
    /// Text on the left, and its illustration on the right.
    Row(Box<[Node; 2]>),
    /// Nodes in one line. Figures get their preferred width, and the others share the rest. If all are
    /// figures, they are spread evenly.
    Beside(Vec<Node>),
    /// Nodes side by side, wrapping on to further lines as words do.
    Wrap(Vec<Node>),
    /// Nodes in equal columns, as many as fit. At the top level of a page run it may break across pages.
    Grid(Vec<Node>),
    /// Alternatives: the first that has room is used, or else the last.
    FirstThatFits(Vec<Node>),
    /// At the top level of a page run, takes a share of the spare height, and keeps the run to one page.
    Space,
}

#[derive(Clone, Copy, PartialEq)]
pub enum TextKind {
    Heading,
    Prose,
    /// A few words that go with a figure, in lines as short as need be.
    Note,
    CoverTitle,
    CoverSubtitle,
    CoverNote,
}

#[derive(Clone)]
pub struct Illustration {
    pub figure: Arc<Figure>,
    pub purpose: Purpose,
    pub caption: Option<String>,
    /// Where a Markdown text names the figure, for messages.
    pub origin: Option<Origin>,
}

/// A figure, a picture or a group of them between the paragraphs of a Markdown text.
#[derive(Clone)]
pub struct Exhibit {
    pub body: Node,
    pub legend: Vec<Panel>,
    pub caption: Option<String>,
}

impl Exhibit {
    pub fn of(body: Node) -> Self {
        Self {
            body,
            legend: Vec::new(),
            caption: None,
        }
    }
}

/// What a figure is for, which decides its min, preferred and max cell size (see `layout/theme.rs`).
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// An illustration beside a text.
    Diagram,
    /// A figure between two paragraphs, whose cells may have words to read.
    Exhibit,
    /// A puzzle that is solved with a pencil.
    Puzzle,
    /// A puzzle for a child of about seven, who needs large cells.
    Starter,
    /// An exercise in which cells are only crossed or coloured.
    Marking,
    /// A game position that the reader plays through mentally.
    Position,
    Answer,
    /// A thumbnail in the teacher's answer key, which is checked by its shape alone.
    Key,
    /// A small example on a page that is there for other figures.
    Example,
    /// A tiny figure within a line, such as a ship to tick off.
    Icon,
    Cover,
}

impl Purpose {
    /// Whether the figure is a board to work on, whose size the user may set.
    pub fn is_task(self) -> bool {
        matches!(
            self,
            Self::Puzzle | Self::Starter | Self::Marking | Self::Position
        )
    }
}

impl Node {
    pub fn figure(
        figure: impl Into<Arc<Figure>>,
        purpose: Purpose,
        caption: Option<String>,
    ) -> Self {
        let figure = figure.into();
        Self::Figure(Illustration {
            figure,
            purpose,
            caption,
            origin: None,
        })
    }

    /// A node for each line of `text`.
    pub fn paragraphs(kind: TextKind, text: &str) -> impl Iterator<Item = Self> {
        text.lines()
            .map(move |line| Self::Text(kind, line.to_owned()))
    }

    /// The node's children. For [`Self::FirstThatFits`], only the last alternative.
    pub fn children(&self) -> &[Self] {
        match self {
            Self::Stack(nodes) | Self::Beside(nodes) | Self::Wrap(nodes) | Self::Grid(nodes) => {
                nodes
            }
            Self::Exhibit(exhibit) => std::slice::from_ref(&exhibit.body),
            Self::Row(pair) => &pair[..],
            Self::FirstThatFits(nodes) => &nodes[nodes.len().saturating_sub(1)..],
            _ => &[],
        }
    }

    /// Records where a figure, or each figure of a grid, was named.
    pub fn set_origin(&mut self, origin: &Origin) {
        match self {
            Self::Figure(illustration) => illustration.origin = Some(origin.clone()),
            Self::Grid(nodes) => nodes.iter_mut().for_each(|node| node.set_origin(origin)),
            _ => {}
        }
    }

    /// The pictures under this node, except those inside figures.
    pub fn pictures(&self) -> Vec<&File> {
        match self {
            Self::Picture(file) => vec![file],
            Self::Tiles(tiles, _) => tiles.pictures(),
            _ => self.children().iter().flat_map(Self::pictures).collect(),
        }
    }

    pub fn heading_level(&self) -> Option<usize> {
        match self {
            Self::Paragraph(paragraph) => paragraph.heading_level(),
            _ => None,
        }
    }

    pub fn illustrations(&self) -> Vec<&Illustration> {
        match self {
            Self::Figure(illustration) => vec![illustration],
            _ => self
                .children()
                .iter()
                .flat_map(Self::illustrations)
                .collect(),
        }
    }
}
