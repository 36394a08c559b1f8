//! From a checked sheet to a book: the fields as figures, what stands beside them, the game, rules and pieces.

mod cutouts;
mod figure;
mod panels;
#[cfg(test)]
mod tests;

use crate::{
    book::{Aside, Boards, Body, Book, Counts, Diagram, Figure, Heading, Layer, Part, Section},
    diagnostic::{Diagnostic, Result},
    games::{self, Draft, Play, Work},
    input::{
        keys::{PageKeys, PaperKeys, ShapeKeys},
        spec::{FieldSpec, Spec},
    },
    wording::say,
};

/// A sheet with its game read.
pub struct Composer<'a> {
    spec: &'a Spec,
    work: &'a Work<'a>,
    pub play: Option<Box<dyn Play>>,
}

/// Reads the game's keys. A list of names may set the number of copies.
pub fn read_game(spec: &mut Spec, work: &Work<'_>) -> Result<Option<Box<dyn Play>>> {
    let play = games::chosen(&spec.table)?
        .map(|game| (game.read)(spec, work))
        .transpose()?;
    let variants = play
        .as_ref()
        .map(|play| play.variants())
        .unwrap_or_default();
    if !variants.is_empty() {
        spec.setup.copies = variants.len() / spec.setup.per_page;
        spec.wording.heading.variants = variants;
    }
    Ok(play)
}

/// Refuses more cells than the limit, without making any.
pub fn check_cells<'a>(
    fields: impl IntoIterator<Item = &'a FieldSpec>,
    counts: Counts,
) -> Result<()> {
    crate::book::check_cells(
        fields
            .into_iter()
            .map(|field| field.grid.count(counts))
            .sum::<u64>(),
    )
    .map_err(|error| {
        error.about(&[
            ShapeKeys::columns,
            ShapeKeys::rows,
            ShapeKeys::size,
            ShapeKeys::map,
            PaperKeys::cell,
            PaperKeys::cell_side,
            PaperKeys::cell_corners,
        ])
    })
}

impl<'a> Composer<'a> {
    pub fn new(spec: &'a Spec, play: Option<Box<dyn Play>>, work: &'a Work<'a>) -> Self {
        Self { spec, work, play }
    }

    /// Whether the sheet is only its loose tiles.
    pub fn is_tiles_only(&self) -> bool {
        let field = &self.spec.fields[0];
        let is_bare = self.spec.fields.len() == 1
            && field.grid.open_counts() == [true; 2]
            && field.paints.is_empty();
        !self.spec.tiles.is_empty() && self.play.is_none() && is_bare
    }

    /// What will stand beside the fields, for use before their counts are known.
    pub fn draft_aside(&self) -> Result<Aside> {
        self.aside(
            self.spec
                .wording
                .key
                .as_ref()
                .map(|_| panels::key_stand_in(&self.spec.fields[0].grid)),
        )
    }

    pub fn book(&self, counts: Counts) -> Result<Draft> {
        let (spec, pages) = (self.spec, self.spec.table.read::<PageKeys>());
        check_cells(&spec.fields, counts)?;
        let first = figure::make(
            spec,
            &spec.fields[0],
            counts,
            self.play.as_deref(),
            self.work,
        )?;
        let whole = first.uncropped();
        let example = || panels::example_cell(spec, &whole, self.work);
        let key = spec
            .wording
            .key
            .as_ref()
            .map(|_| Ok(whole.address_key(example()?)))
            .transpose()?;
        let mut extras = Vec::new();
        // A key that is not asked for is one that the sheet maker does not offer.
        let has_rules = !spec.sections.is_empty()
            || self
                .play
                .as_ref()
                .is_some_and(|play| play.kit(spec).is_some());
        let is_piece = |layer: &Layer| matches!(layer, Layer::Cells(_, look) if look.mark.is_some_and(|mark| mark.as_piece().is_some()));
        if (has_rules || pages.rules.rank().is_some()) && pages.rules.value()? {
            let own = self
                .play
                .as_ref()
                .map(|play| Ok(play.rules(spec, &whole, example()?)))
                .transpose()?;
            extras.push(self.rules(own.unwrap_or_default())?);
        } else if !spec.sections.is_empty() {
            // Their keys wait for `rules`, and are not idle.
            drop(self.rules(Vec::new()));
        }
        if (first.layers.iter().any(is_piece) || pages.pieces.rank().is_some())
            && pages.pieces.value()?
        {
            extras.push(cutouts::pieces(
                spec,
                &whole,
                self.play.as_ref().is_some_and(|play| play.has_kings()),
            )?);
        }
        extras.extend(cutouts::tiles(spec, self.is_tiles_only())?);
        let others = spec.fields[1..]
            .iter()
            .map(|field| figure::make(spec, field, counts, None, self.work));
        let figures = std::iter::once(Ok(first))
            .chain(others)
            .collect::<Result<Vec<Figure>>>()?;
        let bookmark = say!(board_bookmark).of(spec.lang);
        let (heading, body) = (
            spec.wording.heading.clone(),
            Body::Boards(Boards {
                figures,
                aside: self.aside(key)?,
                variants: Vec::new(),
            }),
        );
        let sheet = Part {
            bookmark: heading.title.clone().unwrap_or(bookmark),
            heading,
            body,
            bundle: 0,
        };
        let parts = (!self.is_tiles_only())
            .then_some(sheet)
            .into_iter()
            .chain(extras)
            .collect();
        let mut draft = Draft {
            book: Book {
                parts,
                recipe: None,
            },
            puzzles: Vec::new(),
        };
        self.play
            .iter()
            .try_for_each(|play| play.finish(spec, &mut draft, self.work))?;
        Ok(draft)
    }

    /// The game's rules, then the file's own sections.
    fn rules(&self, mut sections: Vec<Section>) -> Result<Part> {
        let spec = self.spec;
        check_cells(
            spec.sections.iter().flat_map(|section| &section.diagrams),
            Counts::UNUSED,
        )?;
        let diagram = |field: &FieldSpec| {
            let mut figure = figure::make(spec, field, Counts::UNUSED, None, self.work)?;
            Ok(Diagram {
                caption: figure.frame.caption.take(),
                figure,
            })
        };
        for own in &spec.sections {
            let diagrams = own.diagrams.iter().map(diagram).collect::<Result<_>>()?;
            sections.push(Section {
                heading: own.heading.clone(),
                text: own.text.clone(),
                diagrams,
            });
        }
        if sections.is_empty() {
            return Err(Diagnostic::error(say!(no_rules))
                .about(&[PageKeys::rules])
                .remedy(say!(no_rules_hint), &[(PageKeys::rules, "")]));
        }
        let (heading, word) = (&spec.wording.heading, say!(rules_title).of(spec.lang));
        let name: Vec<&str> = [&heading.title, &heading.subtitle]
            .into_iter()
            .flatten()
            .chain([&word])
            .map(String::as_str)
            .collect();
        let heading = Heading {
            title: Some(name.join(". ")),
            ..Heading::default()
        };
        Ok(Part {
            bookmark: word,
            heading,
            body: Body::Article(sections),
            bundle: 0,
        })
    }
}
