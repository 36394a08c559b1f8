//! Which column of a map key holds what.

use super::{
    address::{address, number},
    secrets,
};
use crate::{
    diagnostic::{Diagnostic, Result, excerpt},
    i18n::say,
    import::{
        class_list,
        maps::words,
        spreadsheet::{self, ColumnRole, Columns, Fit, Headings, Row, TableKind},
        tile_table,
    },
};

pub const HEX: &str = "hex";
pub const X: &str = "x";
pub const Y: &str = "y";
pub const TERRAIN: &str = "terrain";
pub const NAME: &str = "name";
/// A kind of place, or a place's name.
pub const FEATURE: &str = "feature";
pub const DESCRIPTION: &str = "description";
pub const SECRET: &str = "secret";
pub const EXPLORED: &str = "explored";
/// The opposites of `SECRET` and `EXPLORED`. Only the key `headings` can give a column these roles.
pub const PUBLIC: &str = "public";
pub const UNEXPLORED: &str = "unexplored";
/// The roles that several columns may share.
pub const REPEATED_ROLES: [&str; 3] = [FEATURE, DESCRIPTION, SECRET];

pub fn kind() -> TableKind {
    const OF_A_QUESTION: &str = "is y n yes no да нет";
    let hex = "hex hexes xxyy ccrr coord coords coordinate coordinates гекс сота координаты";
    let feature = "feature features settlement settlements symbol icon site poi place landmark \
                   объект поселение место";
    let secret = "secret secrets hidden секрет секреты секретно тайна скрыто";
    let explored = "explored visited discovered разведано исследовано открыто";
    TableKind {
        roles: vec![
            ColumnRole::new(HEX, hex, "no nr num number id ref code номер соты гекса")
                .or("address cell location адрес клетка локация"),
            ColumnRole::new(X, "x col column х столбец колонка", "hex coord coordinate"),
            ColumnRole::new(Y, "y row у ряд строка", "hex coord coordinate"),
            ColumnRole::new(
                TERRAIN,
                "terrain biome landscape местность местности ландшафт рельеф",
                "hex main",
            )
            .or("type kind land ground тип"),
            ColumnRole::new(
                NAME,
                "name название имя",
                "hex place location settlement site места",
            )
            .or("label title подпись"),
            ColumnRole::new(FEATURE, feature, "type kind location тип").or("location локация"),
            ColumnRole::new(
                DESCRIPTION,
                "description descriptions desc details описание описания",
                "hex short full",
            ),
            ColumnRole::new(SECRET, secret, OF_A_QUESTION),
            ColumnRole::new(EXPLORED, explored, OF_A_QUESTION),
            ColumnRole::new(PUBLIC, "", ""),
            ColumnRole::new(UNEXPLORED, "", ""),
        ],
        telling_roles: &[HEX, X],
        is_wanted,
        // A title may have a number beside it, but no terrain.
        is_data: |_, row| has_terrain(row),
    }
}

/// Whether `field` is an address, or one coordinate of one.
pub fn is_wanted(field: &str) -> bool {
    address(field).is_some() || number(field).is_some()
}

/// Whether `row` has terrain beside an address or a number.
pub fn has_terrain(row: &Row) -> bool {
    row.filled().any(is_wanted) && row.filled().any(is_terrain)
}

fn is_terrain(field: &str) -> bool {
    !words::is_prose(field) && words::split(field).iter().any(|word| words::is_known(word))
}

/// Gives each column its role, or fails with a question. Unless `is_for_referee`, the map may reach the
/// players, so columns that may mark secrets are asked about too.
pub fn settle(columns: &mut Columns<'_>, is_for_referee: bool) -> Result<()> {
    let given = columns.given;
    let has_pair = columns.first(X).is_some() && columns.first(Y).is_some();
    let is_by_fallback =
        |at: usize| columns.fits(at, HEX) == Some(Fit::Fallback) && !given.has(HEX);
    let has_addresses = |at: usize| columns.is_mostly(at, is_wanted);
    // "Location" and "Cell" may head a place's name, or a phone number.
    let is_a_map = [TERRAIN, FEATURE, DESCRIPTION]
        .iter()
        .any(|it| columns.first(it).is_some());
    let is_doubtful =
        |at: usize| is_by_fallback(at) && (has_pair || !has_addresses(at) || !is_a_map);
    if columns.all(HEX).any(is_doubtful) || (has_pair && given.has(X)) {
        columns.release(HEX);
    }
    if columns.first(HEX).is_some() || !has_pair {
        columns.release(X);
        columns.release(Y);
    }
    for (role, fit) in [(FEATURE, Fit::Fallback), (SECRET, Fit::Exact)] {
        // A column headed "Secret" keeps that role even if the user gives it to another column too.
        let is_off = given
            .columns(role)
            .any(|it| it.is("none") || role == FEATURE);
        if !is_off {
            columns.take(role, columns.headed(role, fit));
        }
    }
    if columns.first(HEX).is_none() && columns.first(X).is_none() && !take_plain(columns) {
        return Err(question(columns));
    }
    for role in [HEX, X, Y, TERRAIN, NAME] {
        columns.check_one(role, [TERRAIN, NAME].contains(&role))?;
    }
    if is_for_referee {
        return Ok(());
    }
    secrets::check_columns(columns)
}

/// The first column of whole addresses, or else the first two of small numbers side by side.
fn address_columns(columns: &Columns<'_>) -> Vec<(&'static str, usize)> {
    let is_whole = |field: &str| field.len() > 2 && address(field).is_some();
    let is_half =
        |at: usize| columns.is_mostly(at, |field| number(field).is_some_and(|it| it.abs() < 1000));
    for at in columns.filled() {
        if is_half(at) && is_half(at + 1) && !columns.values(at).all(is_whole) {
            return vec![(X, at), (Y, at + 1)];
        } else if columns.is_mostly(at, is_whole) {
            return vec![(HEX, at)];
        }
    }
    Vec::new()
}

/// Assigns roles in the one obvious case with no headings: addresses, terrain, and at most one more column.
fn take_plain(columns: &mut Columns<'_>) -> bool {
    let is_title = |row: &&Row| row.is_lone() && !row.filled().any(is_wanted);
    columns.rows = &columns.rows[columns.rows.iter().take_while(is_title).count()..];
    let addresses = address_columns(columns);
    let filled = columns.filled();
    let is_first = addresses
        .iter()
        .map(|(_, at)| at)
        .eq(filled.iter().take(addresses.len()));
    let starts_with_cell = columns
        .rows
        .first()
        .is_some_and(|row| row.filled().any(is_wanted));
    if columns.heading.is_some() || addresses.is_empty() || !is_first || !starts_with_cell {
        return false;
    }
    let (terrain, last) = match filled[addresses.len()..] {
        [terrain] => (terrain, None),
        [terrain, last] if !columns.is_mostly(last, secrets::is_yes_or_no) => (terrain, Some(last)),
        _ => return false,
    };
    if !columns.is_mostly(terrain, is_terrain) {
        return false;
    }
    let has_prose = last.is_some_and(|at| columns.values(at).any(words::is_prose));
    let last = last.map(|at| (if has_prose { DESCRIPTION } else { NAME }, at));
    for (role, at) in addresses
        .into_iter()
        .chain([(TERRAIN, terrain)])
        .chain(last)
    {
        if !columns.given.has(role) && columns.unread().contains(&at) {
            columns.take(role, [at]);
        }
    }
    true
}

/// The question for a table with no known address column: what else it looks like, or how it might be read as
/// a map.
fn question(columns: &Columns<'_>) -> Diagnostic {
    /// The max number of columns that are offered as the names.
    const MAX_OFFERED: usize = 4;
    let (file, given) = (columns.file, columns.given);
    let first_rows = Vec::from_iter(
        columns
            .heading
            .into_iter()
            .chain(columns.rows)
            .take(20)
            .cloned(),
    );
    let known = |kind: &TableKind| {
        let (at, count) = kind.heading(&first_rows, &Headings::default())?;
        kind.is_told_by(&first_rows[at]).then_some(count)
    };
    let pupils = known(&class_list::kind());
    let counters = known(&tile_table::kind());
    let terrain = columns
        .filled()
        .into_iter()
        .find(|&at| columns.is_mostly(at, is_terrain));
    let addresses = address_columns(columns);
    let mut question = columns.question(say!(no_address_column, name = file));
    if counters > pupils {
        question = question.hint(say!(looks_like_counters, file));
    } else if terrain.is_none() || pupils.is_some() {
        question = question.hint(say!(looks_like_class_list, file));
    }
    if addresses.is_empty() || (terrain.is_none() && pupils.or(counters).is_some()) {
        return question.hint(say!(no_address_column_hint));
    }
    let roles = addresses
        .iter()
        .copied()
        .chain(terrain.map(|at| (TERRAIN, at)));
    let roles = Vec::from_iter(roles.filter(|(role, _)| !given.has(role)));
    let typed =
        Vec::from_iter(roles.iter().map(|(role, at)| format!("{role}={}", at + 1))).join(",");
    let mut names = columns.unread();
    names
        .retain(|&at| roles.iter().all(|&(_, taken)| taken != at) && columns.first(NAME).is_none());
    names.retain(|&at| {
        columns.is_mostly(at, |it| {
            it.contains(char::is_alphabetic) && !words::is_prose(it)
        })
    });
    let without = if names.is_empty() { "" } else { ",name=none" };
    let column = columns.called_all(addresses.iter().map(|&(_, at)| at));
    question = given.offer(
        question,
        say!(map_without_names, column),
        &format!("{typed}{without}"),
    );
    for at in names.into_iter().take(MAX_OFFERED) {
        let example = excerpt(columns.values(at).last().unwrap_or_default());
        let answer = format!("{typed},{NAME}={}", at + 1);
        question = given.offer(question, say!(map_with_names, example), &answer);
    }
    question
}

/// Whether `row` is the heading row of another map key, under the first.
pub fn is_heading(row: &Row, kind: &TableKind) -> bool {
    !row.is_lone()
        && !row.filled().any(is_wanted)
        && !row.filled().any(is_terrain)
        && kind.is_told_by(row)
}

/// The first column of each map key, where several stand side by side under the same headings.
pub fn side_by_side(heading: &Row) -> Vec<usize> {
    let title = |at: usize| spreadsheet::words(heading.get(at));
    let filled = Vec::from_iter(heading.filled_columns());
    let mut starts = vec![0];
    if let [first, second, ref rest @ ..] = filled[..]
        && title(first) != title(second)
    {
        starts.extend(rest.iter().filter(|&&at| title(at) == title(first)));
    }
    starts
}
