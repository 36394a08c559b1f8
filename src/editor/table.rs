//! The import dialog: a table's first rows, what each column is taken for, and what would come of
//! it. The user's answers are a value of `headings`, as on the command line.

use serde::{Deserialize, Serialize};
use toml_writer::ToTomlValue;

use super::{boards::spec_of, problem::Problem};
use crate::{
    Lang, Sheet,
    config::keys::{Keys, Table, TileKeys},
    diagnostic::{Diagnostic, Result, excerpt},
    i18n::{capitalised, catalog},
    import::{
        class_list,
        maps::{self, Options},
        spreadsheet::{Columns, Row, Spreadsheet, TableKind},
        tile_table,
    },
};

/// How many rows are shown under the heading row.
const SHOWN_ROWS: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum TableUse {
    Class,
    Map,
    Counters,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TablePreview {
    pub taken_for: Option<TableUse>,
    /// The roles that a column may have: each one's name, its label, and whether several columns may have it.
    roles: Vec<(&'static str, String, bool)>,
    pub columns: Vec<Column>,
    /// The number of each row that is shown, and its field in each of `columns`.
    rows: Vec<(usize, Vec<String>)>,
    pub heading_row: Option<usize>,
    /// A sheet's text, or for a class the value of `names`. `None` while there is a problem.
    pub result: Option<String>,
    /// How many pupils, or kinds of counter, there are.
    count: usize,
    /// The problem's remedies are the possible answers to the question that it asks.
    pub problem: Option<Problem>,
    notes: Vec<Problem>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Column {
    /// Counted from 1.
    number: usize,
    pub role: Option<&'static str>,
}

impl TableUse {
    fn kind(self) -> TableKind {
        match self {
            Self::Class => class_list::kind(),
            Self::Map => maps::kind(),
            Self::Counters => tile_table::kind(),
        }
    }

    /// The likeliest use of a table. The user sees it before anything is kept.
    fn likeliest(name: &str, bytes: &[u8], options: &Options) -> Self {
        let known_headings = |table_use: Self| {
            let kind = table_use.kind();
            let table = Spreadsheet::read(name, bytes, &kind, &options.headings).ok()?;
            let (at, count) = kind.heading(&table.rows, &options.headings)?;
            kind.is_told_by(&table.rows[at]).then_some(count)
        };
        let [class, map, counters] = [Self::Class, Self::Map, Self::Counters].map(known_headings);
        let is_map = match maps::read_key(name, bytes, options) {
            Ok(_) => true,
            Err(error) if error.code() == "no-address-column" => {
                let offers_map = error.remedies().iter().any(|it| !it.remedy.is_empty());
                let may_be_class = error
                    .remedies()
                    .iter()
                    .any(|it| it.text.code == "looks-like-class-list");
                offers_map && !may_be_class && counters.is_none()
            }
            Err(_) => map.is_some() || class.or(counters).is_none(),
        };
        match (is_map, counters > class) {
            (true, _) => Self::Map,
            (_, true) => Self::Counters,
            _ => Self::Class,
        }
    }

    fn roles(self, lang: Lang) -> Vec<(&'static str, String, bool)> {
        let called = |role: &'static str| {
            let own = match self {
                Self::Class => catalog::class_roles::ALL,
                Self::Map => catalog::map_roles::ALL,
                Self::Counters => catalog::counter_roles::ALL,
            };
            let mut keys = TileKeys::TOPIC
                .keys
                .iter()
                .filter(|_| self == Self::Counters);
            let label = own.iter().find(|text| text.code == role).copied();
            let label = label.or(keys.find(|key| key.name == role).map(|key| key.label))?;
            let may_repeat = self == Self::Class || maps::REPEATED_ROLES.contains(&role);
            Some((role, capitalised(label.get(lang)), may_repeat))
        };
        Vec::from_iter(
            self.kind()
                .roles
                .iter()
                .filter_map(|role| called(role.name)),
        )
    }
}

impl TablePreview {
    pub fn new(
        name: &str,
        bytes: &[u8],
        asked: Option<TableUse>,
        headings: &str,
        lang: Lang,
    ) -> Result<Self> {
        let options = Options::with_headings(headings)?;
        let taken_for = asked.unwrap_or_else(|| TableUse::likeliest(name, bytes, &options));
        let mut preview = Self {
            taken_for: Some(taken_for),
            roles: taken_for.roles(lang),
            ..Self::default()
        };
        let no_keys = spec_of("")?.table.with_entries(Vec::new());
        let shown = preview.show_rows(name, bytes, taken_for, &options, &no_keys);
        match shown.and_then(|()| preview.read(name, bytes, taken_for, &options, &no_keys)) {
            Ok(mut warnings) => {
                // The menus show which columns are not used.
                warnings
                    .retain(|it| !["unused-columns", "unused-tile-columns"].contains(&it.code()));
                preview.notes = warnings.iter().map(|it| Problem::new(it, "")).collect();
            }
            Err(error) => preview.problem = Some(Problem::of_table(&error)),
        }
        Ok(preview)
    }

    fn show_rows(
        &mut self,
        name: &str,
        bytes: &[u8],
        taken_for: TableUse,
        options: &Options,
        no_keys: &Table,
    ) -> Result<()> {
        let kind = taken_for.kind();
        let table = Spreadsheet::read(name, bytes, &kind, &options.headings)?;
        let mut columns = Columns::of(&table, &kind, &options.headings)?;
        // A doubtful column is no error here: `read` turns it into a question.
        let settled = match taken_for {
            TableUse::Class => class_list::settle(&mut columns),
            TableUse::Map => maps::settle(&mut columns, false),
            TableUse::Counters => tile_table::settle(&mut columns, &kind, no_keys),
        };
        let is_certain = |role: &&'static str| {
            if taken_for == TableUse::Class && settled.is_err() {
                return false;
            }
            let own = self.roles.iter().find(|(offered, ..)| offered == role);
            own.is_some_and(|&(.., may_repeat)| {
                may_repeat || columns.conflicts_with(role).is_empty()
            })
        };
        let filled = columns.filled();
        let column = |&at: &usize| Column {
            number: at + 1,
            role: columns.role_of(at).filter(is_certain),
        };
        self.columns = filled.iter().map(column).collect();
        self.heading_row = columns.heading.map(|row| row.line.number);
        let fields = |row: &Row| Vec::from_iter(filled.iter().map(|&at| excerpt(row.get(at))));
        let shown = table.rows.len() - columns.rows.len() + SHOWN_ROWS;
        let rows = table.rows.iter().take(shown);
        self.rows = rows.map(|row| (row.line.number, fields(row))).collect();
        Ok(())
    }

    /// Fills in the result, and gives the warnings.
    fn read(
        &mut self,
        name: &str,
        bytes: &[u8],
        taken_for: TableUse,
        options: &Options,
        no_keys: &Table,
    ) -> Result<Vec<Diagnostic>> {
        let (result, warnings) = match taken_for {
            TableUse::Class => {
                let list = class_list::read(name, bytes, &options.headings)?;
                self.count = list.names.len();
                (list.names.to_toml_value(), list.warnings)
            }
            TableUse::Map => {
                let map = maps::read_key(name, bytes, options)?;
                (map.toml, map.warnings)
            }
            TableUse::Counters => {
                let tiles = tile_table::read(name, bytes, no_keys, &options.headings)?;
                self.count = tiles.rows.len();
                let mut text = Sheet::BLANK.to_toml();
                for row in &tiles.rows {
                    crate::config::spec::tile(row)?;
                    text += "\n[[tiles]]\n";
                    text.extend(row.entries().iter().map(|entry| entry.to_toml() + "\n"));
                }
                (text, tiles.warnings)
            }
        };
        self.result = Some(result);
        Ok(warnings)
    }
}
