//! The sheet maker's form, from the declared keys.

use serde_json::{Map, Value, json};

use crate::{
    Diagnostic, Lang, Sheet,
    spec::{
        Spec,
        option::{Key, Kind, Scope, words},
        options::{CHECKERS, SEA_BATTLE, TOPICS, keys},
        paper::PAPERS,
        table::in_language,
        tree::{self, Entry, Node, Rank},
    },
};

/// Every control, topic by topic, as JSON.
pub fn form(lang: Lang) -> String {
    let control = |key: &Key| {
        let (kind, choices): (&str, Vec<[&str; 2]>) = match key.kind {
            Kind::Switch => ("switch", Vec::new()),
            // A language is shown by its own name, for a reader who cannot read the form's.
            _ if key.name == "lang" => ("choice", vec![["en", "English"], ["ru", "Русский"]]),
            Kind::Choice(choices) => {
                ("choice", choices.iter().map(|&choice| [choice[0], words(choice, lang)]).collect())
            }
            Kind::Paper => ("paper", PAPERS.iter().map(|(name, _)| [*name; 2]).collect()),
            Kind::Count(..) | Kind::Cells => ("count", Vec::new()),
            Kind::Line(_) => ("line", Vec::new()),
            Kind::Lines(_) => ("lines", Vec::new()),
            Kind::File => ("file", Vec::new()),
            _ => ("value", Vec::new()),
        };
        json!({
            "key": key.name, "kind": kind, "label": words(key.label, lang), "example": key.example,
            "choices": choices, "first": key.is_first,
        })
    };
    let topics = TOPICS.iter().filter(|topic| Scope::Sheet.takes(topic.scope)).map(|topic| {
        let controls: Value = topic.keys.iter().filter(|key| key.is_simple()).map(control).collect();
        json!({ "title": words(topic.title, lang), "controls": controls })
    });
    topics.collect::<Value>().to_string()
}

/// For each control, as JSON: its `value`, the `base` value that it has without the file, and whether it is `idle`
/// on this sheet.
pub fn values(sheet: &Sheet) -> Result<String, Diagnostic> {
    let template = sheet.base()?.entries()?;
    sheet.merged(|entries| {
        let entry = |name: &str| entries.iter().copied().find(|entry| entry.key == name);
        let word =
            |name: &str| entry(name).and_then(|entry| entry.node.text()).map(tree::canonical).unwrap_or_default();
        let lang = Lang::from_code(&word("lang")).unwrap_or(Lang::En);
        let (game, is_map) = (word("game"), entry("map").is_some());
        let has_size = matches!(word("shape").as_str(), "hexagon" | "triangle") || entry("size").is_some();
        let is_idle = |key: &Key| match key.name {
            "columns" | "rows" => has_size || is_map,
            "size" => !has_size,
            "rules" => matches!(game.as_str(), "" | "none") && entry("section").is_none(),
            "pieces" => {
                game != "checkers" && !Spec::read(entries.clone()).is_ok_and(|spec| spec.fields[0].has_pieces())
            }
            _ => {
                (key.needs == Some(SEA_BATTLE) && game != "sea-battle")
                    || (key.needs == Some(CHECKERS) && game != "checkers")
            }
        };
        let state = |key: &'static Key| {
            let text = |entry: &Entry| plain(in_language(&entry.node, lang));
            let usual = if key.kind == Kind::Switch { (key.example == "false").to_string() } else { String::new() };
            let base = template.iter().find(|entry| entry.key == key.name).map_or(usual.clone(), text);
            let is_given = entry(key.name).is_some_and(|entry| entry.rank > Rank::Template);
            let value = entry(key.name).map_or(usual, text);
            (key.name.to_owned(), json!({ "value": value, "base": base, "idle": !is_given && is_idle(key) }))
        };
        Ok(Value::Object(keys(Scope::Sheet).filter(|key| key.is_simple()).map(state).collect::<Map<_, _>>())
            .to_string())
    })
}

fn plain(node: &Node) -> String {
    match &node.value {
        tree::Value::Text(text) => text.clone(),
        tree::Value::List(items) => items.iter().map(plain).collect::<Vec<_>>().join(", "),
        tree::Value::Table(_) => node.to_toml(),
    }
}
