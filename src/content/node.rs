//! The content of every page that is not a board or a cut-out, as a tree. A node says what stands
//! with what; the layout gives each its size.

use std::sync::Arc;

use super::{Cutouts, Figure, File, Panel, Paragraph, TextTable};
use crate::diagnostic::Origin;

#[derive(Clone)]
pub enum Node {
    Text(TextKind, String),
    /// Among a part's own nodes, this and a table run on from page to page.
    Paragraph(Arc<Paragraph>),
    Table(Arc<TextTable>),
    /// A short line between two stretches of text.
    Rule,
    Figure(Illustration),
    Picture(File),
    /// One of each kind, and the cell that those with no size are made for.
    Tiles(Arc<Cutouts>, Option<f64>),
    /// Among a part's own nodes, it may let the text after it fill a column first.
    Exhibit(Arc<Exhibit>),
    /// A word, and a line after it to write on.
    WritingLine {
        word: String,
        is_long: bool,
    },
    Panel(Box<Panel>),
    /// One under another. They stay on one page if any page can hold them.
    Stack(Vec<Node>),
    /// Text on the left, and what it speaks of on the right.
    Row(Box<[Node; 2]>),
    /// In one line. Figures have the width that they wish for, and the others share the rest.
    /// Figures alone are spread evenly.
    Beside(Vec<Node>),
    /// Side by side, as words are, in as many lines as that takes.
    Wrap(Vec<Node>),
    /// In equal columns, as many as fit. Among a part's own nodes it runs on from page to page.
    Grid(Vec<Node>),
    /// The first of these that has room, or else the last.
    FirstThatFits(Vec<Node>),
    /// Among a part's own nodes, takes a share of the spare height, and keeps the part to one page.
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
    /// Where a text names it.
    pub origin: Option<Origin>,
}

/// What a text shows between its paragraphs.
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

/// What a reader does with a figure, which decides how large it must be.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// Reads it beside a text.
    Diagram,
    /// Reads it between two paragraphs, with any words in its cells.
    Exhibit,
    /// Solves it with a pencil.
    Puzzle,
    /// Solves it at the age of seven.
    Starter,
    /// Only crosses or colours some cells.
    Marking,
    /// Plays it through in the head.
    Position,
    Answer,
    /// Checks a pupil's work against it, by its shape alone.
    Key,
    /// Glances at it, on a page that is there for other figures.
    Example,
    /// Ticks it off.
    Icon,
    Cover,
}

impl Purpose {
    /// Whether it is a board to work on, whose size the user may set.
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

    /// The nodes that it is made of. Of alternatives, that is the last.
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

    /// Tells the figures of a grid where they were named.
    pub fn set_origin(&mut self, origin: &Origin) {
        match self {
            Self::Figure(illustration) => illustration.origin = Some(origin.clone()),
            Self::Grid(nodes) => nodes.iter_mut().for_each(|node| node.set_origin(origin)),
            _ => {}
        }
    }

    /// Those that are not in a figure.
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
