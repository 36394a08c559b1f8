//! The recipe: the command that makes a book again, which is printed on its last page.

use super::{Order, PuzzleKeys};
use crate::{
    config::{
        keys::{ClassKeys, FileKeys, Key, Kind, PaperKeys, WordingKeys},
        spec::Spec,
    },
    diagnostic::Rank,
    i18n::say,
};

/// A longer value, such as a map, is too long to type from the paper, and is printed as "…".
const LONGEST_VALUE: usize = 60;

/// The recipe's pieces: a few words of introduction, the command, and each of its flags.
pub fn words(order: &Order, spec: &Spec) -> Vec<String> {
    let typed = |name: &str| Some(spec.table.entry(name)?.node.in_language(spec.lang).plain());
    let template = typed(FileKeys::template).unwrap_or_else(|| "grid".to_owned());
    let paper = typed(PaperKeys::paper).unwrap_or_else(|| "a4".to_owned());
    // These are printed whether or not they were given, since a later release may have other defaults.
    let always = [
        (PuzzleKeys::puzzles, order.count.to_string()),
        (PuzzleKeys::level, order.level.name().to_owned()),
        (ClassKeys::seed, order.seed.to_string()),
        (WordingKeys::lang, spec.lang.code().to_owned()),
        (PaperKeys::paper, paper.to_lowercase()),
    ];
    let mut words = vec![
        say!(recipe_lead).of(spec.lang),
        format!("hexsheet make {template}"),
    ];
    words.extend(always.iter().map(|(name, value)| flag(name, value)));
    if order.variants.len() > 1 {
        words.push(flag(ClassKeys::copies, &order.variants.len().to_string()));
    }
    for key in spec.table.vocabulary.keys() {
        let entry = spec.table.entry(key.name);
        let is_given = entry.is_some_and(|entry| entry.rank > Rank::Template);
        if is_given && !key.is_not_in_recipe && always.iter().all(|(name, _)| *name != key.name) {
            words.push(flag_of(key, &typed(key.name).unwrap_or_default()));
        }
    }
    words
}

fn flag_of(key: &Key, value: &str) -> String {
    let name = key.name;
    match key.kind {
        // A path would reveal the author's folders, and is of no use on another machine.
        Kind::File | Kind::Tables(_) => format!("--{name}=…"),
        Kind::Switch if value == "true" => format!("--{name}"),
        Kind::Switch => format!("--{name}={value}"),
        Kind::List => flag(name, &value.replace(", ", ",")),
        _ => flag(name, value),
    }
}

/// `--name value`, quoted so that any shell accepts it. A value that cannot be is printed as "…".
fn flag(name: &str, value: &str) -> String {
    let is_plain = value
        .chars()
        .all(|c| c.is_alphanumeric() || ",.-_:/+".contains(c));
    if value.chars().count() > LONGEST_VALUE || value.contains(['\n', '"', '$', '`', '\\', '!']) {
        format!("--{name}=…")
    } else {
        let quote = if is_plain && !value.is_empty() {
            ""
        } else {
            "\""
        };
        // After a space, a value that starts with a hyphen would pass for a flag.
        let joint = if value.starts_with('-') { '=' } else { ' ' };
        format!("--{name}{joint}{quote}{value}{quote}")
    }
}
