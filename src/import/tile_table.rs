//! Tiles from a spreadsheet: a row for each kind, under headings that are the keys of `[[tiles]]`.

use std::sync::Arc;

use super::{
    spreadsheet::{self, ColumnRole, Columns, Headings, Row, Spreadsheet, TableKind},
    tile_fields::{self, Template},
};
use crate::{
    config::{
        keys::{Keys, Table, TileKeys},
        lines::LineWarnings,
        spec::without_fields,
        tree::{Data, Entry, TomlNode, canonical},
    },
    content::{Arm, Echelon, Mark, Symbol},
    diagnostic::{Diagnostic, Rank, Result, excerpt},
    geom::Color,
    i18n::say,
};

/// The roles of columns whose fields may each be a symbol or a mark, for the front and for the back.
const SIGN: &str = "sign";
const BACK_SIGN: &str = "back-sign";

/// The role of the columns that fields such as `{Attack}` read.
const FIELD: &str = "field";

const NOT_IN_ROWS: [&str; 2] = [TileKeys::from, TileKeys::headings];
const INK_HEADINGS: &str = "ink text-color цвет-текста";

/// For a key: the headings that name it besides its own name and labels, and then its fallback headings (see
/// `ColumnRole`).
const OTHER_HEADINGS: [(&str, &str, &str); 9] = [
    (
        TileKeys::count,
        "quantity qty copies amount количество кол-во штук шт",
        "number число",
    ),
    (
        TileKeys::fill,
        "background fill-color background-color фон цвет-фона",
        "",
    ),
    (TileKeys::color, INK_HEADINGS, ""),
    (
        TileKeys::text,
        "words слова надпись",
        "name label title название имя подпись",
    ),
    (TileKeys::picture, "image art artwork рисунок", ""),
    (
        TileKeys::back_text,
        "back-words",
        "back reverse оборот рубашка",
    ),
    (TileKeys::back_fill, "back-background фон-оборота", ""),
    (SIGN, "sign icon знак значок", ""),
    (BACK_SIGN, "back-sign back-icon знак-на-обороте", ""),
];

pub struct TileTable {
    /// A `[[tiles]]` table for each row.
    pub rows: Vec<Table>,
    pub warnings: Vec<Diagnostic>,
}

/// A role for each key that a row may set, and for the two columns of signs.
pub fn kind() -> TableKind {
    let keys = TileKeys::TOPIC
        .keys
        .iter()
        .filter(|key| !NOT_IN_ROWS.contains(&key.name));
    let labelled = keys.map(|key| (key.name, vec![key.name, key.label.en, key.label.ru]));
    let role = |(name, labels): (&'static str, Vec<&str>)| {
        let others = OTHER_HEADINGS.iter().find(|(key, ..)| *key == name);
        let (_, words, fallbacks) = others.copied().unwrap_or_default();
        let labels = Vec::from_iter(labels.iter().map(|it| spreadsheet::words(it).join("-")));
        let words = format!("{words} {}", labels.join(" "));
        let british = words.replace("color", "colour");
        ColumnRole::new(name, &format!("{words} {british}"), "mm мм pcs шт").or(fallbacks)
    };
    let signs = [(SIGN, Vec::new()), (BACK_SIGN, Vec::new())];
    TableKind {
        roles: signs.into_iter().chain(labelled).map(role).collect(),
        telling_roles: &[
            TileKeys::count,
            TileKeys::fill,
            TileKeys::shape,
            TileKeys::text,
        ],
        is_wanted: |field| !field.is_empty(),
        is_data: |_, _| false,
    }
}

/// The key that `field` sets, in the column of role `key`. A sign becomes either a mark or a symbol.
fn key_for(key: &'static str, field: &str) -> &'static str {
    let name = canonical(field);
    let is_mark = Symbol::called(&name).is_none()
        && (Mark::CHOICES.iter()).any(|it| [it.name, it.label.ru].map(canonical).contains(&name));
    match (key, is_mark) {
        (SIGN, true) => TileKeys::mark,
        (SIGN, false) => TileKeys::symbol,
        (BACK_SIGN, true) => TileKeys::back_mark,
        (BACK_SIGN, false) => TileKeys::back_symbol,
        _ => key,
    }
}

/// Reads a table of tiles. `usual` has the defaults for the keys that a row leaves empty.
pub fn read(name: &str, bytes: &[u8], usual: &Table, given: &Headings) -> Result<TileTable> {
    let mut kind = kind();
    // The headings that fields name help to find the heading row, as known ones do.
    let named = tile_fields::headings(usual)
        .into_iter()
        .map(|it| spreadsheet::words(&it).join("-"));
    kind.roles
        .push(ColumnRole::new(FIELD, &Vec::from_iter(named).join(" "), ""));
    let table = Spreadsheet::read(name, bytes, &kind, given)?;
    let mut columns = Columns::of(&table, &kind, given)?;
    let templates = Template::all(usual, &columns)?;
    take_fields(&mut columns, &templates);
    let kind = self::kind();
    settle(&mut columns, &kind, usual)?;
    let plain = without_fields(usual);
    let mut faults = LineWarnings::default();
    let mut rows = Vec::new();
    let roles = Vec::from_iter(kind.roles.iter().map(|role| role.name));
    for row in columns.records(&roles)? {
        let mut entries = Vec::new();
        for role in &roles {
            let field = columns.fields(row, role).join(" ");
            entries.extend((!field.is_empty()).then(|| entry(key_for(role, &field), &field, row)));
        }
        entries.extend(templates.iter().filter_map(|it| it.filled(row)));
        let is_subheading = row.is_lone() && !row.merged.is_empty();
        let is_none = |entry: &Entry| entry.key == TileKeys::count && entry.node.plain() == "0";
        if is_subheading || row.filled().next().is_some_and(spreadsheet::is_total) {
            continue;
        } else if entries.is_empty() {
            faults.add(
                &row.line,
                say!(tile_row_skipped, line = row.line.number),
                None,
            );
        } else if !entries.iter().any(is_none) {
            let is_own = |it: &Entry| entries.iter().any(|own| own.key == it.key);
            let mut defaults = plain.entries().to_vec();
            defaults.retain(|it| !is_own(it) && !NOT_IN_ROWS.contains(&it.key.as_str()));
            entries.extend(defaults);
            rows.push(usual.with_entries(entries));
        }
    }
    if rows.is_empty() {
        return Err(columns.question(say!(no_tile_rows, name = excerpt(name))));
    }
    let mut warnings = faults.finish();
    let unread = columns.called_all(columns.unread());
    if !unread.is_empty() {
        let keys = keys_for_unread(&columns, usual);
        let message = say!(unused_tile_columns, name = excerpt(name), columns = unread);
        warnings.insert(
            0,
            Diagnostic::warning(message)
                .hint((!keys.is_empty()).then(|| say!(tile_fields_hint, keys)))
                .hint(say!(tile_heading_hint)),
        );
    }
    Ok(TileTable { rows, warnings })
}

/// Gives the columns that `templates` read to them, so that no value is printed twice.
fn take_fields(columns: &mut Columns<'_>, templates: &[Template]) {
    /// A column keeps one of these roles even if a field shows its values.
    const UNPRINTED: [&str; 5] = [
        TileKeys::count,
        TileKeys::fill,
        TileKeys::color,
        TileKeys::shape,
        TileKeys::back_fill,
    ];
    columns.release(FIELD);
    for template in templates {
        columns.release(&template.entry.key);
        for column in template.columns() {
            if let Some(role) = columns.role_of(column)
                && role != FIELD
                && !UNPRINTED.contains(&role)
                && !columns.given.has(role)
            {
                columns.release(role);
            }
        }
    }
    columns.take(FIELD, templates.iter().flat_map(Template::columns));
}

/// Keys that would print the unread columns, such as `unit = "{Type}", bottom = "{Attack}-{Move}"`.
fn keys_for_unread(columns: &Columns<'_>, usual: &Table) -> String {
    let key = |&at: &usize| {
        if columns.is_mostly(at, |it| Arm::called(it).is_some()) {
            TileKeys::unit
        } else if columns.is_mostly(at, |it| {
            it.parse::<f64>().is_err() && Color::parse(it).is_some()
        }) {
            TileKeys::fill
        } else if columns.is_mostly(at, |it| it.contains(char::is_alphabetic)) {
            TileKeys::top
        } else {
            TileKeys::bottom
        }
    };
    let line = |name: &str| {
        let own = columns.unread().into_iter().filter(|at| key(at) == name);
        let own = own.take(if name == TileKeys::bottom { 4 } else { 1 });
        let fields = Vec::from_iter(own.map(|at| format!("{{{}}}", excerpt(columns.title(at)))));
        let is_free = usual.entry(name).is_none() && columns.first(name).is_none();
        (is_free && !fields.is_empty()).then(|| format!("{name} = \"{}\"", fields.join("-")))
    };
    let lines = [
        TileKeys::unit,
        TileKeys::fill,
        TileKeys::top,
        TileKeys::bottom,
    ]
    .map(line);
    Vec::from_iter(lines.into_iter().flatten()).join(", ")
}

/// Settles the columns' roles, or fails with a question if the headings leave them in doubt.
pub fn settle(columns: &mut Columns<'_>, kind: &TableKind, usual: &Table) -> Result<()> {
    // Where no column gives the counter's own colour, "Colour" means that, and not its ink.
    for (ink, fill) in [
        (TileKeys::color, TileKeys::fill),
        (TileKeys::back_color, TileKeys::back_fill),
    ] {
        if let Some(column) = columns.first(ink)
            && columns.first(fill).is_none()
            && usual.entry(fill).is_none()
            && !columns.given.has(ink)
            && !spreadsheet::is_among(&canonical(columns.title(column)), INK_HEADINGS)
        {
            columns.release(ink);
            columns.take(fill, [column]);
        }
    }
    // In an order of battle, "Size" is the echelon, and "Unit" is often the name.
    if let Some(column) = columns.first(TileKeys::size)
        && columns.is_mostly(column, |it| Echelon::called(it).is_some())
        && !columns.given.has(TileKeys::size)
    {
        columns.release(TileKeys::size);
        if columns.first(TileKeys::top).is_none() && usual.entry(TileKeys::top).is_none() {
            columns.take(TileKeys::top, [column]);
        }
    }
    if let Some(column) = columns.first(TileKeys::unit)
        && !columns.is_mostly(column, |it| Arm::called(it).is_some())
        && !columns.given.has(TileKeys::unit)
    {
        columns.release(TileKeys::unit);
    }
    for role in &kind.roles {
        columns.check_one(role.name, role.name == TileKeys::count)?;
    }
    let is_untold = columns.heading.is_none() || columns.unread().len() == columns.filled().len();
    if is_untold && !kind.roles.iter().any(|role| columns.given.has(role.name)) {
        return Err(question(columns));
    }
    let mut words = columns.unread();
    words.retain(|&at| columns.is_mostly(at, |field| field.contains(char::is_alphabetic)));
    let faces = [
        SIGN,
        TileKeys::mark,
        TileKeys::symbol,
        TileKeys::picture,
        TileKeys::text,
        TileKeys::disc,
        TileKeys::unit,
        FIELD,
    ];
    let is_settled = |role: &&str| {
        columns.first(role).is_some() || columns.given.has(role) || usual.entry(role).is_some()
    };
    if words.is_empty() || faces.iter().any(is_settled) {
        return Ok(());
    }
    Err(columns.ask_which(TileKeys::text, &words, true))
}

/// The question for a table with no known heading: offers each column of words, paired with each of numbers.
fn question(columns: &Columns<'_>) -> Diagnostic {
    /// The max number of columns of words, and of numbers, that are offered.
    const MAX_OFFERED: usize = 3;
    let is_number = |field: &str| field.parse::<u16>().is_ok();
    let Some(first) = columns
        .rows
        .iter()
        .find(|row| !row.is_lone())
        .or(columns.rows.first())
    else {
        return columns.question(say!(no_tile_rows, name = columns.file));
    };
    let has_numbers = |at: &usize| columns.values(*at).last().is_some_and(is_number);
    let (numbers, words): (Vec<usize>, Vec<usize>) =
        columns.filled().into_iter().partition(has_numbers);
    // Words over numbers are headings, and must not become a counter.
    let has_headings = !numbers.is_empty() && !first.filled().any(is_number);
    let typed = |at: usize| match spreadsheet::words(first.get(at)).join("-") {
        heading if has_headings && heading.len() > 1 => heading,
        _ => (at + 1).to_string(),
    };
    let example = |at: usize| {
        excerpt(
            columns
                .values(at)
                .nth(has_headings.into())
                .unwrap_or_default(),
        )
    };
    let mut question = columns.question(say!(no_tile_heading, name = columns.file));
    for &text in words.iter().take(MAX_OFFERED) {
        for count in numbers.iter().take(MAX_OFFERED).map(Some).chain([None]) {
            let mut answer = format!("{}={}", TileKeys::text, typed(text));
            answer.extend(count.map(|&at| format!(",{}={}", TileKeys::count, typed(at))));
            let count = count.map_or("1".into(), |&at| example(at));
            let meaning = say!(first_tiles_are, count, text = example(text));
            question = columns.given.offer(question, meaning, &answer);
        }
    }
    question.hint(say!(tile_heading_hint))
}

fn entry(key: &str, field: &str, row: &Row) -> Entry {
    let place = row.line.place.clone();
    Entry {
        key: key.to_owned(),
        key_place: place.clone(),
        node: Arc::new(TomlNode::new(Data::Text(field.to_owned()), place)),
        rank: Rank::File,
    }
}
