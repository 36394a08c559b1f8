//! Preflight of every finished drawing: missing glyphs, small or overlapping text, contrast and margins. Low
//! contrast is mended where the user chose no colour; other faults are reported.

mod words;

use std::collections::BTreeSet;

use super::{
    Context,
    problem::{Crowding, Problem, Words},
};
use crate::{
    geom::{Color, PT, Rect},
    page::{Drawing, Item, Place, Role},
    text::{Run, Style},
};

/// A cap on the warnings for one drawing. This many are enough to show every kind of fault.
const MAX_TOLD: usize = 160;
/// How far ink may pass its room: the `Paper::clearance` that is kept free for it, plus rounding.
const LEEWAY: f64 = 0.101;

fn runs(drawing: &Drawing) -> impl Iterator<Item = (Role, &Run)> {
    let groups = drawing.groups.iter();
    groups.flat_map(|group| {
        group
            .items
            .iter()
            .filter_map(|item| Some((group.role, item.as_text()?)))
    })
}

/// The em of the smallest words on or in a field.
pub fn smallest_label(drawing: &Drawing) -> Option<f64> {
    let on_fields = runs(drawing).filter(|(role, _)| role.is_label() || *role == Role::CellText);
    on_fields.map(|(_, run)| run.size).reduce(f64::min)
}

/// The size in points, rounded down, of words that are too small to read.
fn too_small(run: &Run) -> Option<f64> {
    (run.size < Style::READABLE - 1e-9).then(|| (run.size / PT * 10.0 + 1e-6).floor() / 10.0)
}

/// A warning about the first words of `drawing` that are too small to read.
pub fn small_words(drawing: &Drawing) -> Option<Problem> {
    runs(drawing).find_map(|(role, run)| {
        Some(Problem::SmallWords {
            points: too_small(run)?,
            words: describe(run, role, &[]),
        })
    })
}

/// Whether all the words of `drawing` have an em of `min` or more.
pub fn has_no_type_under(drawing: &Drawing, min: f64) -> bool {
    runs(drawing).all(|(_, run)| run.size >= min - 1e-9)
}

pub fn words_touch(drawing: &Drawing, ground: Color) -> bool {
    let surveyed = words::survey(drawing, ground);
    surveyed.iter().any(|it| it.is_touched)
}

/// Checks `drawing`, whose ink may lie in `room`.
pub fn check(
    context: &Context<'_>,
    drawing: &mut Drawing,
    room: Rect,
    places: &[Place],
) -> Vec<Problem> {
    let mut problems = Vec::new();
    let mut missing = BTreeSet::new();
    for (role, run) in runs(drawing) {
        for glyph in run.glyphs().filter(|glyph| glyph.id == 0) {
            let character = glyph.text.chars().next().unwrap_or('\u{fffd}');
            if missing.insert(character) {
                let words = describe(run, role, places);
                problems.push(Problem::MissingCharacter { character, words });
            }
        }
    }
    let labels = runs(drawing).filter(|(role, _)| role.is_label());
    if let Some(points) = labels
        .filter_map(|(_, run)| too_small(run))
        .reduce(f64::min)
    {
        problems.push(Crowding::SmallLabels { points }.into());
    }
    let allowed = room.grown(LEEWAY + context.setup.bleed);
    for group in &drawing.groups {
        let may_run_off = group.role == Role::GridLines && context.setup.paper.is_borderless();
        if !may_run_off && !allowed.holds(group.ink()) {
            problems.push(Problem::OutsideMargins);
            break;
        }
    }
    for word in words::survey(drawing, context.ground()) {
        let group = &mut drawing.groups[word.group];
        let Item::Text(run) = &mut group.items[word.item] else {
            continue;
        };
        let mut contrast = run.color.min_contrast(&word.grounds);
        if contrast < Color::FOR_WORDS && !run.has_own_color {
            run.color = run.color.legible_on(&word.grounds, Color::FOR_WORDS);
            contrast = run.color.min_contrast(&word.grounds);
        }
        if problems.len() > MAX_TOLD {
            continue;
        }
        let words = || describe(run, group.role, places);
        match too_small(run) {
            Some(_) if group.role.is_label() => {}
            Some(points) => problems.push(Problem::SmallWords {
                words: words(),
                points,
            }),
            None if word.is_touched => problems.push(Problem::WordsTouch(words())),
            None => {}
        }
        if contrast < Color::FOR_WORDS {
            problems.push(Problem::LowContrast {
                words: words(),
                contrast: (contrast * 10.0).floor() / 10.0,
            });
        }
    }
    problems
}

fn describe(run: &Run, role: Role, places: &[Place]) -> Words {
    let in_cell = |place: &Place| {
        let cell = place.cell_at(run.ink().centre())?;
        Some(place.addressing.as_ref()?.write(cell))
    };
    let is_on_field = role == Role::CellText || role.is_label();
    Words {
        text: run.text(),
        role,
        address: if is_on_field {
            places.iter().find_map(in_cell)
        } else {
            None
        },
    }
}
