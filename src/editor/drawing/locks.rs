//! While the players' copy is shown, the tools reach only what it shows. Else an eraser on plain
//! grass would take the hidden cave that lies there.

use std::collections::BTreeSet;

use super::{Drawing, Kind, Part, Thing};
use crate::{
    config::{
        keys::CellsKeys,
        spec::{Selector, Spec},
    },
    content::View,
    diagnostic::{Diagnostic, Result},
    hex::Cell,
    i18n::say,
};

pub(super) fn hidden_here() -> Diagnostic {
    Diagnostic::error(say!(hidden_here))
}

impl Drawing {
    /// Sets aside all that the players' copy of a field hides, if `spec` shows that copy.
    pub fn lock_hidden(
        &mut self,
        spec: &Spec,
        field: usize,
        selector: &Selector<'_>,
    ) -> Result<()> {
        if spec.view() != View::Players {
            return Ok(());
        }
        let field = &spec.fields[field];
        let mut hidden = BTreeSet::<Cell>::new();
        if let Some(explored) = field.explored(selector)? {
            hidden.extend(self.board.cells());
            hidden.retain(|cell| !explored.contains(cell));
        }
        // `things` starts with the `[[cells]]` tables, in the order of `paints`.
        for (paint, thing) in field.paints.iter().zip(&self.things) {
            if paint.hides_its_cells() {
                hidden.extend(thing.parts.iter().filter_map(Part::cell));
            }
        }
        let orientation = self.board.orientation();
        for thing in &mut self.things {
            let is_secret = thing.style.is_on(CellsKeys::secret);
            let is_hidden = |part: &mut Part| {
                is_secret || part.cells(orientation).iter().any(|it| hidden.contains(it))
            };
            thing.locked = thing.parts.extract_if(.., is_hidden).collect();
        }
        self.original = self.things.clone();
        self.hidden_cells = Some(hidden);
        Ok(())
    }

    /// Puts back what [`Self::lock_hidden`] set aside, to be written with the rest.
    pub fn unlock_hidden(&mut self) {
        for thing in self.things.iter_mut().chain(&mut self.original) {
            let locked = std::mem::take(&mut thing.locked);
            thing.add(locked);
        }
    }

    /// A test of whether a new thing of this `kind` at a given `Part` would be hidden from the players,
    /// or would replace a hidden thing.
    pub(super) fn lock_test(&self, kind: Kind) -> impl Fn(&Part) -> bool {
        let is_alike = |thing: &&Thing| {
            let draws = |kind| thing.style.draws(thing.table, kind);
            draws(kind) || kind.is_ground() && (draws(Kind::Terrain) || draws(Kind::Fill))
        };
        let alike = self.things.iter().filter(is_alike);
        let taken = BTreeSet::from_iter(alike.flat_map(|thing| &thing.locked).map(Part::place));
        move |part| {
            self.hidden_cells.as_ref().is_some_and(|hidden| {
                let cells = part.cells(self.board.orientation());
                kind == Kind::Description
                    || taken.contains(&part.place())
                    || cells.iter().any(|cell| hidden.contains(cell))
            })
        }
    }
}
