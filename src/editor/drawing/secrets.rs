//! Making things secret, and public again. No other edit changes whether a thing is secret.

use std::collections::BTreeSet;

use super::{Drawing, Kind, Part, Selection, Style, Touch};
use crate::{
    config::keys::CellsKeys,
    diagnostic::{Diagnostic, Result},
    i18n::say,
};

/// The kinds that become secret together in a cell: a ruin is no secret while its name shows.
const SIGNS: [Kind; 4] = [Kind::Place, Kind::Mark, Kind::Text, Kind::Disc];

impl Drawing {
    /// Makes the top thing under the pointer secret, or public if it is secret already.
    pub fn toggle_secret(&mut self, touch: Touch) -> Result<()> {
        let mut kinds = self.kinds_at(touch).into_iter();
        let top = kinds.find(|&kind| kind != Kind::Description);
        let Some(mut selection) = top.and_then(|kind| self.select(kind, touch, false)) else {
            return Err(Diagnostic::error(say!(nothing_to_hide)));
        };
        // Terrain is selected as a whole patch, but only the touched cell changes.
        if selection.kind.is_ground() {
            selection.parts.retain(|it| it.cell() == Some(touch.cell()));
        }
        self.set_secret(&selection, !selection.style.is_on(CellsKeys::secret));
        Ok(())
    }

    /// If `selection` is one of the [`SIGNS`], the other signs in its cells change with it.
    pub(super) fn set_secret(&mut self, selection: &Selection, is_secret: bool) {
        let changes = Style::of(&[(CellsKeys::secret, if is_secret { "true" } else { "" })]);
        let mut selections = Vec::new();
        if SIGNS.contains(&selection.kind) {
            let cells = selection.parts.iter().filter_map(Part::cell);
            for touch in cells.map(|cell| Touch::new(cell, None)) {
                selections.extend(
                    SIGNS
                        .iter()
                        .filter_map(|&kind| self.select(kind, touch, false)),
                );
            }
        } else {
            selections.push(selection.clone());
        }
        for selection in selections {
            let mut style = selection.style.clone();
            style.change(&changes);
            self.redraw(&selection, selection.kind, &style);
        }
    }

    /// Like [`Self::put`], but what takes the place of a secret thing is secret too, and so is a
    /// new sign beside a secret one, which would give it away.
    pub(super) fn put_keeping_secrets(&mut self, kind: Kind, mut style: Style, parts: Vec<Part>) {
        let mut secret = BTreeSet::new();
        for thing in self
            .things
            .iter()
            .filter(|it| it.style.is_on(CellsKeys::secret))
        {
            let is_replaced = thing.is(kind) && (kind.is_in_cells() || kind == Kind::Wall)
                || kind.is_ground() && (thing.is(Kind::Terrain) || thing.is(Kind::Fill));
            let is_beside = SIGNS.contains(&kind) && SIGNS.iter().any(|&sign| thing.is(sign));
            if (is_replaced || is_beside) && kind != Kind::Description {
                secret.extend(thing.parts.iter().map(Part::place));
            }
        }
        if !secret.is_empty() {
            // What replaces a public thing is public, whatever secrets share its cell.
            for (index, part) in self.tops(kind).into_values() {
                if !self.things[index].style.is_on(CellsKeys::secret) {
                    secret.remove(&part.place());
                }
            }
        }
        let is_secret = |part: &Part| secret.contains(&part.place());
        let (secret, open): (Vec<Part>, Vec<Part>) = parts.into_iter().partition(is_secret);
        if !open.is_empty() {
            self.put(kind, &style, open);
        }
        if !secret.is_empty() {
            style.set(CellsKeys::secret, "true");
            self.put(kind, &style, secret);
        }
    }
}
