//! Changing one key in a sheet file's text, and leaving the rest as it was typed.

use toml_edit::{ArrayOfTables, Decor, DocumentMut, Item, Key, Table, Value};
use toml_parser::lexer::TokenKind;

use crate::{
    Diagnostic,
    config::{
        decode::without_paste_marks,
        keys::Kind,
        tree::{self, canonical, literal},
    },
    diagnostic::Rank,
    i18n::say,
    registry::vocabulary,
};

pub(super) fn open(toml: &str) -> Result<DocumentMut, Diagnostic> {
    // Our own parser gives better syntax errors than `toml_edit`.
    tree::parse("sheet.toml", toml, Rank::File)?;
    without_paste_marks(toml)
        .parse()
        .map_err(|cause: toml_edit::TomlError| {
            Diagnostic::error(say!(cannot_edit, cause = cause.message()))
        })
}

/// The error for tables whose TOML syntax can be read but not edited.
pub(super) fn unknown_form() -> Diagnostic {
    Diagnostic::error(say!(unknown_form))
}

/// `key` as it is spelt in `table`, such as `Cell_Side` for `cell-side`.
fn spelling(table: &Table, key: &str) -> String {
    let mut names = table.iter().map(|(name, _)| name);
    let typed = names.find(|name| canonical(name) == key);
    typed.unwrap_or(key).to_owned()
}

pub(super) fn get<'a>(table: &'a Table, key: &str) -> Option<&'a Item> {
    table.get(&spelling(table, key))
}

/// Sets a key of an inner table, or takes it out.
pub(super) fn set_in(table: &mut Table, key: &str, value: Option<Value>) {
    let name = spelling(table, key);
    match (value, table.get_mut(&name)) {
        (Some(mut new), Some(Item::Value(old))) => {
            *new.decor_mut() = old.decor().clone();
            *old = new;
        }
        (Some(mut new), _) => {
            new.decor_mut().clear();
            table.remove(&name);
            table.insert(&name, new.into());
        }
        (None, _) => drop(table.remove(&name)),
    }
}

/// The tables of `key` as `[[key]]` tables, however they were written.
pub(super) fn tables<'a>(table: &'a mut Table, key: &str) -> &'a mut ArrayOfTables {
    let name = spelling(table, key);
    if !table.get(&name).is_some_and(Item::is_array_of_tables) {
        let mut old = match table.remove(&name).map(Item::into_array_of_tables) {
            Some(Ok(tables)) => tables,
            Some(Err(one)) => one.into_table().into_iter().collect(),
            None => ArrayOfTables::new(),
        };
        old.iter_mut().for_each(Table::fmt);
        table.insert(&name, Item::ArrayOfTables(old));
    }
    table[&name]
        .as_array_of_tables_mut()
        .expect("it was just made so")
}

/// `new`, with each comment of `old` that the edit removed appended, so that no comment is lost.
pub(super) fn with_comments_of(old: &str, mut new: String) -> String {
    let comments = |text: &str| {
        let tokens = toml_parser::Source::new(text).lex();
        let spans = tokens.filter(|token| token.kind() == TokenKind::Comment);
        let texts = spans.map(|token| &text[token.span().start()..token.span().end()]);
        Vec::from_iter(texts.map(str::to_owned))
    };
    let mut kept = comments(&new);
    for comment in comments(old) {
        if let Some(index) = kept.iter().position(|other| *other == comment) {
            kept.swap_remove(index);
            continue;
        }
        if !new.is_empty() && !new.ends_with('\n') {
            new.push('\n');
        }
        new += &comment;
        new.push('\n');
    }
    new
}

/// Sets or removes a key of the top level. Setting it removes the keys that it conflicts with.
pub(super) fn set(file: &mut DocumentMut, key: &str, value: Option<&str>) {
    let conflicts_with: &[&str] = match vocabulary().key(key) {
        Some(declared) if value.is_some() => declared.conflicts_with,
        _ => &[],
    };
    let mut new = value.map(|value| toml_value(key, value));
    // The comments above removed lines, which move to the next line that stays.
    let mut comments = String::new();
    let names: Vec<String> = file.iter().map(|(name, _)| name.to_owned()).collect();
    for name in names {
        let Some((mut typed, item)) = file.get_key_value_mut(&name) else {
            continue;
        };
        let is_same_key = canonical(&name) == key;
        if is_same_key
            && let Item::Value(old) = item
            && let Some(mut new) = new.take()
        {
            *new.decor_mut() = old.decor().clone();
            *old = new;
        } else if is_same_key || conflicts_with.contains(&canonical(&name).as_str()) {
            comments += &(above(typed.leaf_decor()) + &comments_in(item));
            file.remove(&name);
            continue;
        }
        if item.is_value() {
            let prefix = std::mem::take(&mut comments) + &above(typed.leaf_decor());
            typed.leaf_decor_mut().set_prefix(prefix);
        }
    }
    if let Some(new) = new {
        let key = Key::new(key).with_leaf_decor(Decor::new(comments, " "));
        file.insert_formatted(&key, new.into());
    } else {
        let trailing = comments + file.trailing().as_str().unwrap_or_default();
        file.set_trailing(trailing);
    }
}

/// What was typed, as TOML. A key that takes a list may be given one in brackets, as a flag may.
pub(super) fn toml_value(key: &str, typed: &str) -> Value {
    let takes_list = vocabulary()
        .key(key)
        .is_some_and(|key| matches!(key.kind, Kind::List));
    match typed.parse::<Value>() {
        Ok(list @ Value::Array(_)) if takes_list => list,
        _ => literal(typed).parse().unwrap_or_else(|_| typed.into()),
    }
}

/// The comments and blank lines above a line.
fn above(decor: &Decor) -> String {
    decor
        .prefix()
        .and_then(|prefix| prefix.as_str())
        .unwrap_or_default()
        .to_owned()
}

/// The comments above the lines of a key that is written as `title.ru = …` or as a table.
fn comments_in(item: &Item) -> String {
    let Item::Table(table) = item else {
        return String::new();
    };
    let mut comments = above(table.decor());
    for key in table.iter().filter_map(|(name, _)| table.key(name)) {
        comments += &above(key.leaf_decor());
    }
    comments
}

#[cfg(test)]
mod tests {
    use crate::editor::set_key;

    #[test]
    fn only_a_list_key_takes_brackets_as_a_list() {
        let set = |key| set_key("", key, Some(r#"["A, B"]"#)).unwrap();
        assert_eq!(set("names"), "names = [\"A, B\"]\n");
        assert_eq!(set("title"), "title = '[\"A, B\"]'\n");
    }

    #[test]
    fn comments_and_tables_stay() {
        let text = "# mine\ncell_side = 9 # small\nrows = 3 # few\ncolumns = 3\n\n[[cells]]\nat = \"1A\"\n";
        let edited = set_key(
            &set_key(text, "rows", Some("4")).unwrap(),
            "cell",
            Some("2 cm"),
        )
        .unwrap();
        assert_eq!(
            edited,
            "# mine\nrows = 4 # few\ncolumns = 3\ncell = \"2 cm\"\n\n[[cells]]\nat = \"1A\"\n"
        );
        assert_eq!(
            set_key(text, "cell-side", None).unwrap(),
            text.replace("cell_side = 9 # small\n", "")
        );
    }

    #[test]
    fn dotted_keys_cost_no_comment() {
        let text = "# mine\ntitle.ru = \"а\"\ntitle.en = \"a\"\n# the size\nrows = 3 # few\n";
        assert_eq!(
            set_key(text, "title", Some("b")).unwrap(),
            "# mine\n# the size\nrows = 3 # few\ntitle = \"b\"\n"
        );
        assert_eq!(
            set_key(text, "rows", Some("4")).unwrap(),
            text.replace('3', "4")
        );
    }

    #[test]
    fn a_value_cannot_become_another_key() {
        let hostile = "\"\nrows = 9\n[[x]] '''";
        for start in [
            "",
            "rows = 2",
            "title.ru = \"а\"\ntitle.en = \"a\"\nrows = 2",
            "rows = 2\n[title]\nru = \"а\"",
        ] {
            let edited = set_key(start, "title", Some(hostile)).unwrap();
            let entries =
                crate::config::tree::parse("", &edited, crate::diagnostic::Rank::File).unwrap();
            let value = |key: &str| {
                entries
                    .iter()
                    .find(|entry| entry.key == key)
                    .and_then(|entry| entry.node.text())
            };
            assert_eq!(
                (value("title"), value("rows")),
                (Some(hostile), (!start.is_empty()).then_some("2"))
            );
        }
    }
}
