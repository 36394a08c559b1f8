//! Changing a sheet's settings, and rewriting addresses so that its drawing stays in the same cells.

use toml_edit::DocumentMut;

use super::{
    addresses::{Carrier, places},
    boards::{NamedBoard, fix_cell, fix_counts, spec_of},
    edit,
};
use crate::{
    config::{
        keys::{Keys, LabelKeys, PageKeys, ShapeKeys, WordingKeys},
        spec::Spec,
    },
    content::page_setup::PageSetup,
    diagnostic::Result,
    env::Env,
    pipeline::open_counts,
};

/// Each key with its new value, or with none to take it out.
pub type Settings<'a> = &'a [(&'a str, Option<&'a str>)];

/// The text with `settings` applied. If the sheet has a drawing, a change that breaks its board is refused.
pub fn change(toml: &str, settings: Settings<'_>) -> Result<String> {
    let mut file = edit::open(toml)?;
    let old = with_drawing(&mut file, toml);
    for &(key, value) in settings {
        edit::set(&mut file, key, value);
    }
    if let Some(old) = old
        && settings.iter().any(|(key, _)| may_move_cells(key))
    {
        carry_drawing(&mut file, &old, settings)?;
    }
    Ok(file.to_string())
}

/// The sheet's `Spec`, if it is valid and has any addresses. Open counts are first written into `file`.
fn with_drawing(file: &mut DocumentMut, toml: &str) -> Option<Spec> {
    let spec = spec_of(toml).ok()?;
    if places(file, &spec).is_empty() {
        return None;
    }
    if !spec.fields[0].grid.is_open() {
        return Some(spec);
    }
    let counts = open_counts(&spec, Env::BARE).ok()?;
    fix_counts(file, &spec.fields[0].grid, counts.values);
    if spec.fields[0].grid.open_counts() == [true; 2] {
        fix_cell(file, &spec, PageSetup::USUAL_CELL);
    }
    spec_of(&file.to_string()).ok()
}

fn may_move_cells(name: &str) -> bool {
    let mut of_board = ShapeKeys::TOPIC.keys.iter().chain(LabelKeys::TOPIC.keys);
    // The language chooses the default alphabet.
    name == WordingKeys::lang || of_board.any(|key| key.name == name)
}

fn carry_drawing(file: &mut DocumentMut, old: &Spec, settings: Settings<'_>) -> Result<()> {
    let named = |spec: &Spec| {
        spec.boards()
            .map(|field| NamedBoard::new(&field.grid))
            .collect::<Result<Vec<_>>>()
    };
    let was_hiding = old.keys::<PageKeys>().hide_off_board.value();
    let from = named(old)?;
    let mut new = spec_of(&file.to_string())?;
    let grid = &new.fields[0].grid;
    if grid.is_open() {
        fix_counts(file, grid, from[0].counts_for(grid));
        new = spec_of(&file.to_string())?;
    }
    let to = named(&new)?;
    let mut carriers = Vec::from_iter(
        from.iter()
            .zip(&to)
            .map(|(from, to)| Carrier::new(from, to, was_hiding)),
    );
    for place in places(file, &new) {
        // A value that has just been typed is in the new addresses already.
        let is_new = settings.iter().any(|(key, _)| place.top_key == Some(key));
        if !is_new && let Some(carrier) = carriers.get_mut(place.board) {
            carrier.carry(place.value)?;
        }
    }
    let has_cut_off = carriers.iter().any(|carrier| carrier.has_cut_off);
    edit::set(
        file,
        PageKeys::hide_off_board,
        has_cut_off.then_some("true"),
    );
    Ok(())
}
