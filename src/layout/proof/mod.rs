//! One check of every finished drawing, whatever made it. It mends what it can, and warns of the rest.

mod words;

use self::words::Words;
use super::{Context, Place};
use crate::{
    diagnostic::{Diagnostic, Result, excerpt},
    geom::{Color, PT, Rect},
    input::keys::{
        CellsKeys, ClassKeys, FieldKeys, LabelKeys, LookKeys, PageKeys, PaperKeys, SectionKeys,
        ShapeKeys, WordingKeys,
    },
    page::{Drawing, Item},
    text::{Run, Style},
    wording::{Phrase, say},
};

/// Warnings of one kind; more would bury the others.
const MOST_ALIKE: usize = 8;

/// The keys that decide how much room a board has.
pub const SIZE_KEYS: [&str; 9] = [
    ClassKeys::per_page,
    PaperKeys::cell,
    PaperKeys::cell_side,
    PaperKeys::cell_corners,
    LabelKeys::label_size,
    ShapeKeys::columns,
    ShapeKeys::rows,
    ShapeKeys::size,
    PaperKeys::paper,
];

fn runs(drawing: &Drawing) -> impl Iterator<Item = (&str, &Run)> {
    let runs = drawing
        .groups
        .iter()
        .flat_map(|group| group.items.iter().map(|item| (group.name.as_str(), item)));
    runs.filter_map(|(name, item)| {
        if let Item::Text(run) = item {
            Some((name, run))
        } else {
            None
        }
    })
}

fn is_label(group: &str) -> bool {
    group.ends_with("-labels") || group.ends_with("-addresses")
}

/// The size of the smallest words on or in a field.
pub fn smallest_label(drawing: &Drawing) -> Option<f64> {
    runs(drawing)
        .filter(|(group, _)| is_label(group) || group.ends_with("-text"))
        .map(|(_, run)| run.size)
        .reduce(f64::min)
}

/// Checks `drawing`, whose ink may lie in `room`. A character that no font has is an error.
pub fn check(
    context: &Context<'_>,
    drawing: &mut Drawing,
    room: Rect,
    places: &[Place],
    warnings: &mut Vec<Diagnostic>,
) -> Result<()> {
    check_characters(drawing)?;
    let mut warn = |warning: Diagnostic| {
        // Outside the cells, one word stands for all those of its key.
        let is_like = |known: &Diagnostic| {
            known.code() == warning.code()
                && known.key() == warning.key()
                && warning.key() != Some(CellsKeys::text)
        };
        let is_new = warnings
            .iter()
            .all(|known| known.phrase() != warning.phrase() && !is_like(known));
        if is_new
            && warnings
                .iter()
                .filter(|known| known.code() == warning.code())
                .count()
                < MOST_ALIKE
        {
            warnings.push(warning);
        }
    };
    let points = |run: &Run| (run.size / PT * 10.0 + 1e-6).floor() / 10.0;
    let is_small = |run: &Run| run.size < Style::READABLE - 1e-9;
    if let Some(points) = runs(drawing)
        .filter(|(group, run)| is_label(group) && is_small(run))
        .map(|(_, run)| points(run))
        .reduce(f64::min)
    {
        warn(
            Diagnostic::warning(say!(small_labels, points))
                .about(&SIZE_KEYS)
                .hint(say!(more_room_hint)),
        );
    }
    // With no margins, a grid may run off the paper.
    let runs_off =
        |name: &str| context.setup.paper.margins == Some([0.0; 4]) && name.ends_with("-lines");
    if let Some(group) = drawing.groups.iter().find(|group| {
        !runs_off(&group.name) && !room.grown(0.101 + context.setup.bleed).holds(group.ink())
    }) {
        let message = say!(outside_margins, part = group.name);
        warn(
            Diagnostic::warning(message)
                .about(&[PaperKeys::margin, PaperKeys::paper])
                .hint(say!(more_room_hint)),
        );
    }

    let mut told = 0;
    for word in Words::survey(drawing, context.ground()) {
        let group = &mut drawing.groups[word.group];
        let Item::Text(run) = &mut group.items[word.item] else {
            continue;
        };
        if !run.has_own_color {
            run.color = run.color.legible_on(word.grounds(), Color::FOR_WORDS);
        }
        let contrast = (run.color.least_contrast(word.grounds()) * 10.0).floor() / 10.0;
        let faults = [
            is_small(run) && !is_label(&group.name),
            word.is_touched && !is_small(run),
            contrast < Color::FOR_WORDS,
        ];
        if !faults.contains(&true) || told > 20 * MOST_ALIKE {
            continue;
        }
        told += 1;
        let (key, what) = (key_of(&group.name), described(run, &group.name, places));
        let warning = |message: Phrase| Diagnostic::warning(message).about(&[key]);
        let make_room = || say!(make_room_hint);
        if faults[0] {
            warn(warning(say!(small_words, what, points = points(run))).hint(make_room()));
        }
        if faults[1] {
            warn(warning(say!(words_touch, what)).hint(make_room()));
        }
        if faults[2] {
            let message = say!(low_contrast, what, contrast);
            warn(warning(message).hint(say!(low_contrast_hint)));
        }
    }
    Ok(())
}

/// The key that gives the words of a group.
fn key_of(group: &str) -> &'static str {
    let keys = [
        WordingKeys::subtitle,
        WordingKeys::title,
        WordingKeys::name_line,
        WordingKeys::note,
        WordingKeys::credit,
        WordingKeys::legend,
        WordingKeys::qr,
        WordingKeys::key,
        FieldKeys::caption,
        SectionKeys::text,
        LabelKeys::labels,
        PageKeys::section,
    ];
    let other = if group.ends_with("-addresses") {
        LookKeys::fill
    } else {
        PaperKeys::paper
    };
    keys.into_iter()
        .find(|key| group.ends_with(key))
        .unwrap_or(other)
}

/// The words, with their cell's address or else their key.
fn described(run: &Run, group: &str, places: &[Place]) -> Phrase {
    let (text, key) = (excerpt(run.text()), key_of(group));
    let address = |place: &Place| {
        Some(
            place
                .addressing
                .as_ref()?
                .write(place.cell_at(run.ink().centre())?),
        )
    };
    match places
        .iter()
        .find_map(address)
        .filter(|_| key == CellsKeys::text || is_label(group))
    {
        Some(address) => say!(words_in_cell, text, address),
        None => say!(words_of_key, text, key),
    }
}

fn check_characters(drawing: &Drawing) -> Result<()> {
    let lacking = runs(drawing).find_map(|(group, run)| {
        Some((group, run, run.glyphs().iter().find(|glyph| glyph.id == 0)?))
    });
    let Some((group, run, glyph)) = lacking else {
        return Ok(());
    };
    let character = run.text_of(glyph).chars().next().unwrap_or('\u{fffd}');
    let (code, font, text) = (
        format!("U+{:04X}", u32::from(character)),
        glyph.font.family(),
        excerpt(run.text()),
    );
    let error = Diagnostic::error(say!(missing_character, font, shown = character, code, text));
    Err(error
        .about(&[key_of(group), LabelKeys::letters, WordingKeys::font])
        .quoting(character)
        .hint(say!(missing_character_hint)))
}
