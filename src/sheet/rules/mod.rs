//! The rules as headed paragraphs with diagrams. What a diagram shows is computed by `games` from a position.

mod checkers;
mod own;
mod sea_battle;

use super::{Counts, Field};
use crate::{
    diagnostic::{Lang, Phrase, Result, say},
    spec::{Game, Spec},
};

pub struct Diagram {
    pub field: Field,
    pub caption: Option<String>,
}

pub struct Section {
    pub heading: Option<String>,
    /// A paragraph to a line.
    pub text: String,
    pub diagrams: Vec<Diagram>,
}

impl Section {
    fn new(lang: Lang, heading: &Phrase, text: &Phrase) -> Self {
        Self { heading: Some(heading.get(lang).to_owned()), text: text.get(lang).to_owned(), diagrams: Vec::new() }
    }

    fn showing(mut self, field: Field, caption: Option<&str>) -> Self {
        self.diagrams.push(Diagram { field, caption: caption.map(str::to_owned) });
        self
    }
}

/// The game's rules for the board in `field`, then the file's own sections.
pub fn sections(spec: &Spec, field: &Field) -> Result<Vec<Section>> {
    let mut sections = match &spec.game {
        Game::SeaBattle { fleet, names, .. } => {
            sea_battle::sections(spec.lang, field, super::example_cell(spec, field)?, fleet, names)
        }
        Game::Checkers { crown_rows, .. } => checkers::sections(spec.lang, field, *crown_rows),
        Game::None => Vec::new(),
    };
    let diagrams = spec.sections.iter().flat_map(|section| &section.diagrams);
    super::check_cells(spec, diagrams.map(|diagram| &diagram.field), Counts::open([1, 1]))?;
    let mut visited = 0;
    for section in &spec.sections {
        sections.push(own::section(section, &mut visited)?);
    }
    if sections.is_empty() {
        return Err(spec.error(&["rules"], say!("this sheet has no rules to print", "у этого листа нет правил")).hint(
            say!(
                "sea-battle, checkers-1 and checkers-2 have rules; write your own in [[section]] tables",
                "правила есть у морского боя и шашек; свои можно записать в таблицах [[section]]"
            ),
        ));
    }
    Ok(sections)
}
