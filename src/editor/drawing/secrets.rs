//! Making things secret, and open again.

use super::{Drawing, Kind, Style, Touch};
use crate::{
    diagnostic::{Diagnostic, Result},
    input::keys::CellsKeys,
    wording::say,
};

/// They stand together: a ruin is no secret while its name shows.
const SIGNS: [Kind; 4] = [Kind::Place, Kind::Mark, Kind::Text, Kind::Disc];

impl Drawing {
    /// Makes the top thing under the pointer secret, or open if it is secret already.
    pub fn toggle_secret(&mut self, touch: Touch) -> Result<()> {
        let mut kinds = self.kinds_at(touch);
        kinds.retain(|&kind| kind != Kind::Description);
        let Some(&top) = kinds.first() else {
            return Err(Diagnostic::error(say!(nothing_to_hide)));
        };
        kinds.retain(|kind| *kind == top || SIGNS.contains(&top) && SIGNS.contains(kind));
        let value = if self.is_secret(top, touch) {
            ""
        } else {
            "true"
        };
        for kind in kinds {
            let Some(mut selection) = self.select(kind, touch, false) else {
                continue;
            };
            // Of a forest, only this cell.
            if kind.is_ground() {
                selection.parts.retain(|it| it.cell() == Some(touch.cell()));
            }
            self.restyle(&selection, &Style::of(&[(CellsKeys::secret, value)]));
        }
        Ok(())
    }

    fn is_secret(&self, kind: Kind, touch: Touch) -> bool {
        let selection = self.select(kind, touch, false);
        selection.is_some_and(|it| it.style.is_on(CellsKeys::secret))
    }

    /// Whether a name that is written under the pointer would give a secret away.
    pub(super) fn has_secret_sign(&self, touch: Touch) -> bool {
        SIGNS.into_iter().any(|kind| self.is_secret(kind, touch))
    }
}
