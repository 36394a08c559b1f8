//! Where in a sheet's text the keys of one field are written: at the top level, or in the field's
//! own table if the top level would reach other fields too.

use toml_edit::{Array, ArrayOfTables, DocumentMut, Item, Table, Value as Toml};

use super::edit;
use crate::{
    config::{
        keys::{Kind, PageKeys, PaperKeys},
        spec::{FieldSpec, Spec},
    },
    diagnostic::{Rank, Result},
    registry::vocabulary,
};

pub struct FieldFile<'a> {
    pub file: &'a mut DocumentMut,
    /// What the file said before any change.
    pub spec: &'a Spec,
    pub index: usize,
}

impl<'a> FieldFile<'a> {
    pub fn field(&self) -> &'a FieldSpec {
        &self.spec.fields[self.index]
    }

    pub fn hides_off_board(&self) -> bool {
        self.spec.keys::<PageKeys>().hide_off_board.value()
    }

    /// Whether the field's own table has `key`.
    pub fn has_own(&self, key: &str) -> bool {
        let entries = [&self.field().table, &self.spec.table].map(|table| table.entry(key));
        let [own, top] = entries.map(|entry| entry.map(|entry| entry.id()));
        own.is_some() && own != top
    }

    fn is_at_top(&self, key: &str) -> bool {
        let Some(declared) = vocabulary().board_keys().find(|it| it.name == key) else {
            return true;
        };
        let is_alone = self.spec.fields.len() == 1 || declared.is_for_first_field;
        self.index == 0 && is_alone && !self.has_own(key)
    }

    /// Whether the top level's value of `key` would reach the field, if it had none of its own.
    fn inherits(&self, key: &str) -> bool {
        let is_for_first = vocabulary()
            .key(key)
            .is_some_and(|it| it.is_for_first_field);
        edit::get(self.file, key).is_some() && (self.index == 0 || !is_for_first)
    }

    /// The `[[field]]` tables, which are copied from the template if the file has none.
    fn fields(&mut self) -> Result<&mut ArrayOfTables> {
        let table = &self.spec.table;
        if edit::get(self.file, PageKeys::field).is_none()
            && let Some(entry) = table.entry(PageKeys::field)
        {
            let copy = edit::open(&entry.to_toml())?;
            self.file[PageKeys::field] = copy[PageKeys::field].clone();
            // A `[[field]]` in the file cancels the template's `landscape` or `portrait`, so copy that too.
            for key in [PaperKeys::landscape, PaperKeys::portrait] {
                if let Some(entry) = table.entry(key).filter(|it| it.rank == Rank::Template) {
                    edit::set(self.file, key, Some(&entry.node.plain()));
                }
            }
        }
        Ok(edit::tables(self.file, PageKeys::field))
    }

    fn home(&mut self, key: &str) -> Result<&mut Table> {
        if self.is_at_top(key) {
            return Ok(self.file);
        }
        let index = self.index;
        self.fields()?.get_mut(index).ok_or_else(edit::unknown_form)
    }

    /// An empty `value` leaves the field without the key.
    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        let given = Some(value).filter(|value| !value.is_empty());
        if self.is_at_top(key) {
            edit::set(self.file, key, given);
            return Ok(());
        }
        let nothing = match vocabulary().key(key).map(|key| key.kind) {
            _ if !self.inherits(key) => None,
            Some(Kind::List) => Some(Array::new().into()),
            Some(Kind::Switch) => Some(false.into()),
            _ => None,
        };
        let new = given.map(|value| edit::toml_value(key, value)).or(nothing);
        if new.is_some() || self.has_own(key) {
            edit::set_in(self.home(key)?, key, new);
            self.drop_if_overridden(key);
        }
        Ok(())
    }

    /// Removes and returns the field's typed tables of `key`. Empty unless there are just `count` of them.
    pub fn take_tables(&mut self, key: &str, count: usize) -> Result<Vec<Table>> {
        let tables = std::mem::take(edit::tables(self.home(key)?, key));
        Ok(if tables.len() == count {
            tables.into_iter().collect()
        } else {
            Vec::new()
        })
    }

    pub fn put_tables(&mut self, key: &str, tables: ArrayOfTables) -> Result<()> {
        let must_override = !self.is_at_top(key) && self.inherits(key);
        let home = self.home(key)?;
        if tables.is_empty() {
            edit::set_in(home, key, must_override.then(|| Toml::from(Array::new())));
        } else {
            *edit::tables(home, key) = tables;
        }
        self.drop_if_overridden(key);
        Ok(())
    }

    /// Removes `key` from the top level if every field overrides it, since it would be reported as unused.
    fn drop_if_overridden(&mut self, key: &str) {
        let fields = edit::get(self.file, PageKeys::field).and_then(Item::as_array_of_tables);
        let has_own = |field: &Table| edit::get(field, key).is_some();
        if fields.is_some_and(|fields| fields.iter().all(has_own)) {
            edit::set(self.file, key, None);
        }
    }
}
