//! The key `headings`, in which the user says which column of a table is what.

use crate::{
    config::{
        Value,
        keys::{FileKeys, Table},
        tree::{Data, Entry, canonical},
    },
    diagnostic::{Diagnostic, Result, nearest},
    i18n::{Phrase, say},
    import::{class_list, maps, tile_table},
};

/// Pairs of a role, such as `name`, and a column as it was typed. A role may come several times.
#[derive(Clone, Default)]
pub struct Headings(Vec<(String, Value)>);

impl Headings {
    /// Names the sheet of a workbook.
    pub const SHEET: &str = "sheet";
    /// Names a column that is not to be asked about.
    pub const IGNORE: &str = "ignore";
    /// Gives the number of the row that has the headings, or `none`.
    pub const HEADING_ROW: &str = "heading-row";

    pub fn of(table: &Table) -> Result<Self> {
        Self::read(table.entry(FileKeys::headings))
    }

    /// Reads `{ hex = "A", name = [2, 3] }`, or the flag's form: `hex=A,name=2+3`.
    pub fn read(entry: Option<&Entry>) -> Result<Self> {
        let Some(entry) = entry else {
            return Ok(Self::default());
        };
        let origin = entry.origin(FileKeys::headings, &entry.node);
        let Data::Table(roles) = &entry.node.data else {
            return Self::parse(&Value::new(&entry.node.plain(), origin));
        };
        let mut headings = Self::default();
        for role in roles {
            for column in role.node.items() {
                headings.add(&role.key, Value::new(&column.plain(), origin.clone()))?;
            }
        }
        Ok(headings)
    }

    pub fn parse(typed: &Value) -> Result<Self> {
        let mut headings = Self::default();
        let mut role = None;
        for pair in typed.split(&[',', ';']) {
            let mut column = pair.text.as_str();
            if let Some((name, rest)) = column.split_once('=') {
                (role, column) = (Some(canonical(name)), rest);
            }
            let Some(role) = &role else {
                return Err(pair.must_be(&say!(roles_and_columns)));
            };
            headings.add(role, pair.with(column.trim_matches([' ', '"', '\''])))?;
        }
        Ok(headings)
    }

    /// Accepts a role of any kind of table, since one `headings` may serve several tables of a document.
    pub fn add(&mut self, role: &str, column: Value) -> Result<()> {
        let kinds = [class_list::kind(), maps::kind(), tile_table::kind()];
        let roles = kinds.iter().flat_map(|kind| &kind.roles);
        let mut known = Vec::from_iter(roles.map(|role| role.name));
        known.extend([Self::SHEET, Self::IGNORE, Self::HEADING_ROW]);
        if !known.contains(&role) {
            let error = column.error(say!(unknown_role, role));
            return Err(error.hint(nearest(role, known)).hint(say!(roles_hint)));
        }
        if role == Self::HEADING_ROW && !column.is("none") && column.text.parse::<usize>().is_err()
        {
            return Err(column.must_be(&say!(number_of_a_row)));
        }
        self.0.push((role.to_owned(), column));
        Ok(())
    }

    /// These headings, plus those of `weaker` for the roles that these lack.
    pub fn over(mut self, mut weaker: Self) -> Self {
        weaker.0.retain(|(role, _)| !self.has(role));
        self.0.extend(weaker.0);
        self
    }

    pub fn has(&self, role: &str) -> bool {
        self.columns(role).next().is_some()
    }

    pub fn columns(&self, role: &str) -> impl Iterator<Item = &Value> {
        let own = self.0.iter().filter(move |(name, _)| name == role);
        own.map(|(_, column)| column)
    }

    /// Adds to `question` the flag that gives these headings and `more`, which `meaning` explains.
    pub fn offer(&self, question: Diagnostic, meaning: Phrase, more: &str) -> Diagnostic {
        let pair = |(role, column): &(String, Value)| format!("{role}={}", column.text);
        let pairs = Vec::from_iter(self.0.iter().map(pair).chain([more.to_owned()]));
        question.answer(meaning, FileKeys::headings, &pairs.join(","))
    }
}
