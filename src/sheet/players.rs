//! A sheet as the players may read it, for a link that opens it in the sheet maker.

use std::sync::Arc;

use super::Sheet;
use crate::{
    book::View,
    compose::hides_something,
    diagnostic::Result,
    games,
    input::{
        Value,
        keys::{CellsKeys, DrawingKeys, PageKeys},
        tree::{Data, Entry, Node},
    },
};

impl Sheet {
    /// Whether its two copies differ, and it does not say which is meant.
    pub(crate) fn leaves_view_open(&self) -> Result<bool> {
        let table = self.table()?;
        Ok(hides_something(&table) && table.entry(PageKeys::view).is_none())
    }

    /// The sheet itself, unless it is the players' copy: that has no secrets and no descriptions.
    /// `None` if the text would still tell what its pages do not, by the addresses of things in
    /// unexplored or secret cells, or by the characters of a map.
    pub(crate) fn fit_to_share(&self) -> Result<Option<Self>> {
        let table = self.table()?;
        let mut sheet = self.clone();
        if table.read::<PageKeys>().view.value()? == View::Referee {
            return Ok(Some(sheet));
        }
        let may_hide_by_map = table.mentions(CellsKeys::char) && table.mentions(CellsKeys::secret);
        let spec = games::read_spec(table.clone())?;
        let mut paints = spec.boards().flat_map(|field| &field.paints);
        let hides_cells = paints.any(|paint| paint.hides_its_cells());
        if table.mentions(DrawingKeys::explored) || hides_cells || may_hide_by_map {
            return Ok(None);
        }
        strip(&mut sheet.given);
        Ok(Some(sheet))
    }
}

fn strip(entries: &mut Vec<Entry>) {
    entries.retain(|entry| entry.key != CellsKeys::description);
    for entry in entries {
        let node = Arc::make_mut(&mut entry.node);
        match &mut node.data {
            Data::List(items) => items.retain_mut(stays),
            Data::Table(_) => {
                if !stays(node) {
                    node.data = Data::List(Vec::new());
                }
            }
            Data::Text(_) => {}
        }
    }
}

/// Strips a table, and tells whether anything of it is for the players.
fn stays(node: &mut Node) -> bool {
    let Data::Table(entries) = &mut node.data else {
        return true;
    };
    let is_secret = |entry: &Entry| {
        let typed = Value::built_in(CellsKeys::secret, &entry.node.plain());
        entry.key == CellsKeys::secret && !matches!(typed.switch(), Ok(false))
    };
    let count = entries.len();
    strip(entries);
    let only_points = entries.len() < count && entries.iter().all(|it| it.key == CellsKeys::at);
    !only_points && !entries.iter().any(is_secret)
}
