//! The content of every page that is not a board or a cutout, as a tree. Nodes say how things are grouped;
//! the layout gives each its size.

use std::sync::Arc;

use super::{Cutouts, Figure, File, Panel, Paragraph, QrCode, RichText, TextTable};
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
    Picture(File, Option<AskedSize>),
    Download(Arc<Download>),
    /// Among a page run's own nodes, what follows starts a new page.
    PageBreak,
    /// A sample of each kind of tile, and the cell size for the kinds that have no size of their own.
    Tiles(Arc<Cutouts>, Option<f64>),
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
    pub size: Option<AskedSize>,
}

/// The size that a text gives a picture or a figure. Lengths are in millimetres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AskedSize {
    Width(f64),
    /// The width, as a share of the text's.
    Share(f64),
    Height(f64),
    /// A figure's cell, across flats.
    Cell(f64),
}

/// A block that leads a reader from the paper to a file on the web.
pub struct Download {
    /// The first page of what is downloaded.
    pub picture: Option<File>,
    pub code: QrCode,
    pub title: Option<String>,
    /// Each address as it is printed, and as a link. The shortest comes first.
    pub links: Vec<(String, Arc<str>)>,
    pub size: Option<AskedSize>,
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
            size: None,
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

    /// Tells the figures of a grid where a text names them, and the size that it gives them together.
    pub fn set_source(&mut self, origin: &Origin, size: Option<AskedSize>) {
        match self {
            Self::Figure(illustration) => {
                illustration.origin = Some(origin.clone());
                illustration.size = size;
            }
            Self::Picture(_, own) => *own = size,
            Self::Grid(nodes) => {
                let count = nodes.len() as f64;
                let each = size.map(|size| match size {
                    AskedSize::Width(width) => AskedSize::Width(width / count),
                    AskedSize::Share(share) => AskedSize::Share(share / count),
                    other => other,
                });
                nodes.iter_mut().for_each(|it| it.set_source(origin, each));
            }
            _ => {}
        }
    }

    /// The pictures on any tiles.
    pub fn pictures(&self) -> Vec<&File> {
        match self {
            Self::Tiles(tiles, _) => tiles.pictures(),
            _ => self.children().iter().flat_map(Self::pictures).collect(),
        }
    }

    /// The pictures that stand between paragraphs, or inside them, each with any size that it is given.
    pub fn text_pictures(&self) -> Vec<(&File, Option<AskedSize>)> {
        let spans = self.texts().into_iter().flat_map(|it| &it.spans);
        let mut files = Vec::from_iter(spans.filter_map(|(_, it)| Some((it.icon.as_ref()?, None))));
        match self {
            Self::Picture(file, size) => files.push((file, *size)),
            Self::Table(table) => {
                let pictures = table.rows.iter().flatten().flat_map(|cell| &cell.pictures);
                files.extend(pictures.flatten().map(|(file, size)| (file, *size)));
            }
            Self::Download(download) => files.extend(download.picture.iter().map(|it| (it, None))),
            _ => files.extend(self.children().iter().flat_map(Self::text_pictures)),
        }
        files
    }

    /// The words of a paragraph, or those of each cell of a table.
    pub fn texts(&self) -> Vec<&RichText> {
        match self {
            Self::Paragraph(paragraph) => vec![&paragraph.words],
            Self::Table(table) => table
                .rows
                .iter()
                .flatten()
                .map(|cell| &cell.words)
                .collect(),
            _ => Vec::new(),
        }
    }

    /// Whether the node is a section's heading, or starts with one.
    pub fn opens_section(&self) -> bool {
        match self {
            Self::Stack(nodes) => nodes.first().is_some_and(Self::opens_section),
            _ => matches!(self, Self::Text(TextKind::Heading, _)),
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
