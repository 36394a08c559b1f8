//! A key to a map, saved from a spreadsheet: a row for each cell, with its address, its terrain and its name.

use super::{
    map::{At, FARTHEST, Hex, Map, error_at, pair},
    words,
};
use crate::{
    diagnostic::{Diagnostic, Result, excerpt},
    wording::{Phrase, say},
};

const MOST_COLUMNS: usize = 200;

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Address,
    X,
    Y,
    Terrain,
    Place,
    Name,
}

/// The words of a heading that tell what its column holds, the surest first.
const HEADINGS: [(Role, &[&str]); 7] = [
    (Role::X, &["x", "col", "column", "х", "столбец", "колонка"]),
    (Role::Y, &["y", "row", "у", "ряд", "строка"]),
    (
        Role::Terrain,
        &[
            "terrain",
            "biome",
            "landscape",
            "land",
            "ground",
            "местность",
            "ландшафт",
            "рельеф",
        ],
    ),
    (
        Role::Name,
        &["name", "label", "title", "название", "имя", "подпись"],
    ),
    (
        Role::Address,
        &[
            "hex",
            "xxyy",
            "ccrr",
            "coord",
            "coords",
            "coordinate",
            "coordinates",
            "address",
            "cell",
            "гекс",
            "сота",
            "адрес",
            "координаты",
            "клетка",
        ],
    ),
    (Role::Terrain, &["type", "kind", "тип"]),
    (
        Role::Place,
        &[
            "feature",
            "features",
            "settlement",
            "symbol",
            "icon",
            "site",
            "poi",
            "place",
            "location",
            "объект",
            "поселение",
            "место",
        ],
    ),
];

struct Row {
    /// Where it starts in the file.
    byte: usize,
    fields: Vec<String>,
}

impl Row {
    fn get(&self, column: Option<usize>) -> &str {
        column
            .and_then(|column| self.fields.get(column))
            .map_or("", String::as_str)
    }
}

fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let row = |record: csv::StringRecord| Row {
        byte: record.position().map_or(0, |at| at.byte() as usize),
        fields: record
            .iter()
            .take(MOST_COLUMNS)
            .map(|field| field.trim().to_owned())
            .collect(),
    };
    reader.into_records().flatten().map(row).filter(|row| {
        row.fields.iter().any(|field| !field.is_empty())
            && !["sep=", "```"]
                .iter()
                .any(|start| row.fields[0].starts_with(start))
    })
}

/// The separator that most often cuts off an address or a number.
fn separator(text: &str) -> (u8, usize) {
    let merit = |separator: u8| {
        rows(text, separator)
            .take(200)
            .filter(|row| {
                row.fields.len() > 1
                    && row
                        .fields
                        .iter()
                        .any(|it| address(it).is_some() || number(it).is_some())
            })
            .count()
    };
    [b',', b';', b'\t']
        .map(|separator| (separator, merit(separator)))
        .into_iter()
        .max_by_key(|(_, merit)| *merit)
        .unwrap_or((b',', 0))
}

/// For a file whose name does not say. Text Mapper's lines may have tabs too, but never a heading.
pub fn is_one(text: &str) -> bool {
    let (separator, merit) = separator(text);
    let has_heading = rows(text, separator)
        .take(10)
        .any(|row| Columns::named(&row).is_some());
    merit > 0 && (has_heading || !super::text_mapper::is_one(text))
}

/// A whole number, as a spreadsheet may write it: `7`, `07`, `7.0`.
fn number(text: &str) -> Option<i32> {
    let whole = text
        .split_once(['.', ','])
        .filter(|(_, rest)| rest.bytes().all(|byte| byte == b'0'))
        .map_or(text, |(whole, _)| whole);
    whole
        .replace('−', "-")
        .parse()
        .ok()
        .filter(|number: &i32| number.unsigned_abs() <= FARTHEST as u32)
}

/// `0304`, `304` with its zero lost, `03.04`, `3,4`, and the ways of keeping zeros: `'0304`, `="0304"`.
fn address(text: &str) -> Option<At> {
    let text = text.trim_matches(['\'', '=', '"', '#', '(', ')', ' ']);
    let text = text
        .strip_suffix(".0")
        .filter(|digits| digits.len() > 2)
        .unwrap_or(text);
    if text.bytes().all(|byte| byte.is_ascii_digit()) {
        let (value, shift) = (
            text.parse::<i32>().ok()?,
            if text.len() > 4 { 1000 } else { 100 },
        );
        return (text.len() <= 6).then_some((value / shift, value % shift));
    }
    let paired = pair(text).and_then(|(x, rest)| {
        pair(rest)
            .filter(|(_, rest)| rest.is_empty() && x < 0)
            .map(|(y, _)| (x, y))
    });
    let (x, y) = text
        .split_once(['.', ',', ':', '/', ' '])
        .or(text.split_once('-'))
        .unwrap_or_default();
    paired.or_else(|| Some((number(x.trim())?, number(y.trim())?)))
}

/// The role of each column.
struct Columns(Vec<Option<Role>>);

impl Columns {
    fn of(&self, role: Role) -> Option<usize> {
        self.0.iter().position(|it| *it == Some(role))
    }

    fn has_pair(&self) -> bool {
        self.of(Role::X).and(self.of(Role::Y)).is_some()
    }

    fn named(row: &Row) -> Option<Self> {
        let headings: Vec<String> = row
            .fields
            .iter()
            .map(|field| field.to_lowercase())
            .collect();
        let mut columns = Self(vec![None; headings.len()]);
        for (role, words) in HEADINGS {
            let says = |heading: &String| {
                heading.len() < 40
                    && heading
                        .split(|c: char| !c.is_alphanumeric())
                        .any(|word| words.contains(&word))
            };
            let found = (0..headings.len())
                .find(|&at| columns.0[at].is_none() && says(&headings[at]))
                .filter(|_| columns.of(role).is_none());
            found.into_iter().for_each(|at| columns.0[at] = Some(role));
        }
        let is_data = row.fields.iter().any(|field| address(field).is_some());
        (!is_data
            && columns.0.iter().flatten().count() > 1
            && (columns.has_pair() || columns.of(Role::Address).is_some()))
        .then_some(columns)
    }

    /// Gives the roles that no heading gave, by what the columns hold.
    fn guessed(mut self, rows: &[Row]) -> Self {
        let width = rows.iter().map(|row| row.fields.len()).max().unwrap_or(0);
        let has_headings = !self.0.is_empty();
        self.0.resize(width.max(self.0.len()), None);
        let count = |column: usize, holds: &dyn Fn(&str) -> bool| {
            rows.iter()
                .filter(|row| holds(row.get(Some(column))))
                .count()
        };
        let mostly =
            |column: usize, holds: &dyn Fn(&str) -> bool| 2 * count(column, holds) > rows.len();
        if !has_headings {
            let long = (0..width)
                .find(|&at| mostly(at, &|text| text.len() > 2 && address(text).is_some()));
            let short = (1..width).find(|&at| {
                [at - 1, at]
                    .into_iter()
                    .all(|at| mostly(at, &|text| number(text).is_some_and(|it| it.abs() < 100)))
            });
            match (long, short) {
                (Some(at), _) if short.is_none_or(|short| at < short) => {
                    self.0[at] = Some(Role::Address)
                }
                (_, Some(at)) => {
                    self.0[at - 1..=at].copy_from_slice(&[Some(Role::X), Some(Role::Y)])
                }
                _ => {}
            }
        }
        let free = |columns: &Self| {
            (0..width)
                .filter(|&at| {
                    columns.0[at].is_none()
                        && count(at, &|text| text.contains(char::is_alphabetic)) > 0
                })
                .collect::<Vec<_>>()
        };
        let known = |at: usize| {
            count(at, &|text| {
                words::split(text).iter().any(|word| words::is_known(word))
            })
        };
        let terrain = free(&self)
            .into_iter()
            .rev()
            .max_by_key(|&at| known(at))
            .filter(|&at| self.of(Role::Terrain).is_none() && (!has_headings || known(at) > 0));
        terrain
            .into_iter()
            .for_each(|at| self.0[at] = Some(Role::Terrain));
        free(&self)
            .first()
            .filter(|_| !has_headings)
            .into_iter()
            .for_each(|&at| self.0[at] = Some(Role::Name));
        self
    }

    fn at(&self, row: &Row) -> Option<At> {
        if self.has_pair() {
            number(row.get(self.of(Role::X))).zip(number(row.get(self.of(Role::Y))))
        } else {
            address(row.get(self.of(Role::Address)))
        }
    }
}

pub fn read(name: &str, text: &str) -> Result<Map> {
    let rows: Vec<Row> = rows(text, separator(text).0).collect();
    let heading = rows
        .iter()
        .take(20)
        .enumerate()
        .find_map(|(at, row)| Some((at + 1, Columns::named(row)?)));
    let (top, columns) = heading.unwrap_or((0, Columns(Vec::new())));
    let (has_headings, columns) = (top > 0, columns.guessed(&rows[top..]));
    let Some(first) = (top..rows.len()).find(|&at| has_headings || columns.at(&rows[at]).is_some())
    else {
        let message = say!(no_address_column, name = excerpt(name));
        return Err(Diagnostic::error(message).hint(say!(no_address_column_hint)));
    };
    let is_title = |row: &&Row| row.fields.iter().filter(|field| !field.is_empty()).count() == 1;
    let title = rows[..first]
        .iter()
        .find(is_title)
        .map(|row| row.fields.concat());
    let mut map = Map {
        title,
        tints_terrain: true,
        ..Map::default()
    };
    for row in &rows[first..] {
        let error = |message: &dyn Fn(usize) -> Phrase| {
            let start = text.len()
                - text[text.floor_char_boundary(row.byte)..]
                    .trim_start_matches('\n')
                    .len();
            let end = text[start..]
                .find('\n')
                .map_or(text.len(), |length| start + length);
            error_at(
                name,
                text,
                start..end,
                message(text[..start].matches('\n').count() + 1),
            )
        };
        let Some(at) = columns.at(row) else {
            let is_bad =
                |column: &usize| !columns.has_pair() || number(row.get(Some(*column))).is_none();
            let roles = if columns.has_pair() {
                [Role::X, Role::Y]
            } else {
                [Role::Address; 2]
            };
            let column = roles
                .into_iter()
                .filter_map(|role| columns.of(role))
                .find(is_bad)
                .unwrap_or(0);
            let (found, column) = (excerpt(row.get(Some(column))), column + 1);
            let message = |line| say!(not_an_address, line, column, found);
            return Err(error(&message).hint(say!(not_an_address_hint, most = FARTHEST)));
        };
        let (place, label) = (
            row.get(columns.of(Role::Place)),
            row.get(columns.of(Role::Name)),
        );
        let (mut own, signs) = (
            words::split(row.get(columns.of(Role::Terrain))),
            words::split(place),
        );
        let is_sign = signs.iter().all(|word| words::is_known(word));
        own.extend(signs.into_iter().filter(|_| is_sign));
        let label = [label, if is_sign { "" } else { place }]
            .into_iter()
            .find(|text| !text.is_empty())
            .map(str::to_owned);
        let old = map
            .hexes
            .get(&at)
            .filter(|old| old.words != own || old.label != label);
        if old.is_some() {
            let (cell, column) = (
                format!("{:02}{:02}", at.0, at.1),
                columns
                    .of(Role::Address)
                    .or(columns.of(Role::X))
                    .unwrap_or(0)
                    + 1,
            );
            let message = |line| say!(cell_twice, line, column, cell);
            return Err(error(&message).hint(say!(cell_twice_hint)));
        }
        map.hexes.insert(at, Hex { words: own, label });
    }
    Ok(map)
}
