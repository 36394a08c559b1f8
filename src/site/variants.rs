//! The languages and papers in which a listed sheet is published.

use super::{Publisher, home};
use crate::{
    catalogue::Listing,
    config::{
        keys::{PaperKeys, WordingKeys},
        spec::{Spec, paper},
    },
    content::page_setup::{A4, LETTER, Paper},
    diagnostic::{Rank, Result},
    geom::{Size, show},
    i18n::Lang,
    registry,
};

pub struct Variant {
    pub lang: Lang,
    pub paper: Size,
    /// The variant was asked for. Any other is an extra, and is left out if it cannot be laid out.
    pub is_required: bool,
}

/// The languages or the papers that were asked for, and those that are offered if they can be.
struct Offer<T> {
    required: Vec<T>,
    extra: Vec<T>,
}

/// Each language on each paper. `spec` is the sheet as its author wrote it.
pub fn all(publisher: Publisher<'_>, listing: &Listing, spec: &Spec) -> Result<Vec<Variant>> {
    let languages = languages(listing, spec, own_language(publisher, listing, spec));
    let papers = papers(listing, spec)?;
    let mut variants = Vec::new();
    for &lang in languages.required.iter().chain(&languages.extra) {
        for &paper in papers.required.iter().chain(&papers.extra) {
            let is_required =
                languages.required.contains(&lang) && papers.required.contains(&paper);
            variants.push(Variant {
                lang,
                paper,
                is_required,
            });
        }
    }
    Ok(variants)
}

/// The language of a sheet whose listing has no `languages`. A sheet that is published already keeps
/// the language that its links lead to.
fn own_language(publisher: Publisher<'_>, listing: &Listing, spec: &Spec) -> Lang {
    let (catalogue, settings) = (publisher.catalogue, publisher.settings);
    let given = spec.table.entry(WordingKeys::lang);
    if given.is_some_and(|entry| entry.rank > Rank::Template) {
        return spec.lang;
    }
    if let Some(earlier) = listing
        .names
        .iter()
        .find_map(|name| settings.earlier_sheets.get(name))
    {
        return earlier.unwrap_or(spec.lang);
    }
    let title = || spec.wording.heading.title.as_deref().into_iter();
    let is_russian = home::is_russian(title()) || home::is_written_in_russian(catalogue, title());
    let written = if is_russian { Lang::Ru } else { spec.lang };
    settings.lang.or(catalogue.home).unwrap_or(written)
}

fn languages(listing: &Listing, spec: &Spec, own: Lang) -> Offer<Lang> {
    if !listing.languages.is_empty() {
        return Offer {
            required: listing.languages.clone(),
            extra: Vec::new(),
        };
    }
    // A built-in game is translated, so it is offered in the other language too.
    let is_game = registry::chosen(spec.keys()).is_some();
    Offer {
        required: vec![own],
        extra: Vec::from_iter(is_game.then_some(super::other(own))),
    }
}

fn papers(listing: &Listing, spec: &Spec) -> Result<Offer<Size>> {
    let sheet_paper = spec.setup.paper.size;
    if listing.papers.is_empty() {
        let extra = if sheet_paper == A4 {
            vec![LETTER]
        } else if sheet_paper == LETTER {
            vec![A4]
        } else {
            Vec::new()
        };
        return Ok(Offer {
            required: vec![sheet_paper],
            extra,
        });
    }
    let mut listed = listing
        .papers
        .iter()
        .map(paper::size)
        .collect::<Result<Vec<_>>>()?;
    let names_its_paper = spec
        .table
        .entry(PaperKeys::paper)
        .is_some_and(|entry| entry.rank > Rank::Template);
    // The paper that a sheet was made for comes before the whole site's.
    if listing.has_site_papers && names_its_paper {
        listed.retain(|&paper| paper != sheet_paper);
        return Ok(Offer {
            required: vec![sheet_paper],
            extra: listed,
        });
    }
    Ok(Offer {
        required: listed,
        extra: Vec::new(),
    })
}

/// A standard name, if the paper has one and stands upright, or else its size.
pub fn paper_name(size: Size) -> String {
    match Paper::name_of(size) {
        Some(name) if size.w < size.h => name.to_owned(),
        _ => format!("{}x{}mm", show(size.w), show(size.h)),
    }
}
