//! The two usual trees of nodes: a section of rules, and a card with a puzzle or its answer.

use super::{Figure, Node, Purpose, TextKind};

/// With more diagrams than this, a section may run on to the next page between them.
const MAX_BESIDE_TEXT: usize = 2;

pub struct Section {
    pub heading: Option<String>,
    /// Short enough to stand beside a diagram.
    pub text: Vec<Node>,
    /// What follows the text, before the diagrams.
    pub markdown: Vec<Node>,
    pub diagrams: Vec<Node>,
}

impl Section {
    /// Each line of `text` is a paragraph.
    pub fn new(heading: impl Into<Option<String>>, text: String) -> Self {
        Self::of(heading, Node::paragraphs(TextKind::Prose, &text).collect())
    }

    pub fn of(heading: impl Into<Option<String>>, text: Vec<Node>) -> Self {
        Self {
            heading: heading.into(),
            text,
            markdown: Vec::new(),
            diagrams: Vec::new(),
        }
    }

    pub fn showing(mut self, figure: Figure, caption: Option<String>) -> Self {
        self.diagrams
            .push(Node::figure(figure, Purpose::Diagram, caption));
        self
    }

    pub fn nodes(self) -> Vec<Node> {
        let mut words =
            Vec::from_iter(self.heading.map(|text| Node::Text(TextKind::Heading, text)));
        let is_short = |node: &Node| matches!(node, Node::Text(..) | Node::Paragraph(_));
        let is_long = !self.markdown.is_empty() || !self.text.iter().all(is_short);
        words.extend(self.text);
        let count = self.diagrams.len();
        let diagrams = Node::Grid(self.diagrams);
        if is_long {
            let after = (count > 0).then_some(diagrams);
            return words
                .into_iter()
                .chain(self.markdown)
                .chain(after)
                .collect();
        }
        if words.is_empty() {
            return vec![diagrams];
        }
        let words = Node::Stack(words);
        match count {
            0 => vec![words],
            1..=MAX_BESIDE_TEXT => {
                let beside = Node::Row(Box::new([words.clone(), diagrams.clone()]));
                vec![Node::FirstThatFits(vec![
                    beside,
                    Node::Stack(vec![words, diagrams]),
                ])]
            }
            _ => vec![words, diagrams],
        }
    }
}

#[derive(Clone)]
pub struct Card {
    pub figure: Figure,
    pub purpose: Purpose,
    pub caption: Option<String>,
    /// What goes with the figure: the task, lines to write on, things to tick off.
    pub notes: Vec<Node>,
}

impl Card {
    pub fn task(figure: Figure, purpose: Purpose, notes: Vec<Node>) -> Self {
        Self {
            figure,
            purpose,
            caption: None,
            notes,
        }
    }

    pub fn answer(figure: Figure, caption: Option<String>) -> Self {
        Self {
            figure,
            purpose: Purpose::Answer,
            caption,
            notes: Vec::new(),
        }
    }

    /// The notes go under the figure, or beside it if the page is too short for that.
    pub fn node(self, title: Node) -> Node {
        let figure = Node::figure(self.figure, self.purpose, self.caption);
        if self.notes.is_empty() {
            return Node::Stack(vec![title, figure]);
        }
        let notes = Node::Stack(self.notes);
        let under = Node::Stack(vec![title.clone(), figure.clone(), notes.clone()]);
        let beside = Node::Row(Box::new([Node::Stack(vec![title, notes]), figure]));
        Node::FirstThatFits(vec![under, beside])
    }
}
