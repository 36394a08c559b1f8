//! No key is passed over in silence.

use std::path::Path;

use crate::{
    Document, Lang, Sheet, Template,
    config::{
        keys::{Key, Kind, PaperKeys, Table},
        tree,
    },
    diagnostic::{Diagnostic, Result},
    page::Page,
    registry::vocabulary,
};

/// Values to try, since the first may happen to be the template's own.
fn values(key: &Key) -> Vec<&'static str> {
    match key.kind {
        Kind::Switch => vec!["true", "false"],
        Kind::Choice(choices) => choices.iter().map(|choice| choice.name).collect(),
        Kind::Count(..) | Kind::Cells => vec!["2", "4"],
        Kind::Line(_) => vec![key.example, "hex", "none"],
        Kind::List => vec![key.example, "2,1", "top", "russian"],
        Kind::Color => vec!["red"],
        Kind::Tables(topic) => match topic.keys[0].name {
            "at" if key.name == "cells" => vec!["[{at='all',fill='red'}]"],
            "at" => vec!["[{at='1A > 1C'}]"],
            "heading" => vec!["[{text='Move.'}]"],
            "caption" => vec!["[{scale=0.5},{}]"],
            _ => vec!["[{}]"],
        },
        _ => vec![key.example],
    }
}

fn is_same(a: &Document, b: &Document) -> bool {
    let is_same_page = |(a, b): (&Page, &Page)| a.size == b.size && a.drawings == b.drawings;
    a.page_count() == b.page_count()
        && a.spec.author == b.spec.author
        && a.pages.iter().zip(&b.pages).all(is_same_page)
        && serde_json::json!(a.puzzles) == serde_json::json!(b.puzzles)
}

#[test]
fn every_key_on_every_template_changes_the_pages_or_warns() {
    let picture = Sheet::from_toml("a.toml", "size = 1\npaper = 'fit'\ndpi = 20").unwrap();
    let picture = picture.layout().unwrap().png(0).unwrap();
    let font = include_bytes!("../../assets/fonts/unhinted/Bold.ttf");
    let load = |path: &Path| match path.extension().unwrap().to_str() {
        Some("ttf") => Ok(font.to_vec()),
        _ => Ok(picture.clone()),
    };
    let mut silent = Vec::new();
    for template in Template::all() {
        let mut sheet = Sheet::template(template.name())
            .unwrap()
            .set("lang", "en")
            .unwrap();
        if template.name().ends_with("puzzles") || template.name() == "address-practice" {
            sheet = sheet.set("puzzles", 1).unwrap();
        }
        let plain = sheet.layout().unwrap();
        assert!(plain.warnings().is_empty(), "{}", template.name());
        let (width, height) = plain.page_size();
        let own_orientation = if width > height {
            PaperKeys::landscape
        } else {
            PaperKeys::portrait
        };
        let has_effect_or_warns = |key: &Key, value: &str| {
            let changed = sheet.clone().set(key.name, value);
            match changed.and_then(|sheet| sheet.layout_with(load)) {
                Ok(made) => !made.warnings().is_empty() || !is_same(&made, &plain),
                // An error tells of the key only if it names it, or is about the board that it changed.
                Err(error) => {
                    let is_named = error.suspects().any(|it| it == key.name)
                        || error.to_string().contains(key.name);
                    is_named || key.frees_orientation
                }
            }
        };
        // A key for one format is tried at the command line, which knows the format.
        for key in vocabulary().keys().filter(|key| key.format.is_none()) {
            if key.name != own_orientation
                && !values(key)
                    .into_iter()
                    .any(|value| has_effect_or_warns(key, value))
            {
                silent.push(format!("{} {}", template.name(), key.name));
            }
        }
    }
    assert!(
        silent.is_empty(),
        "these keys change nothing and draw no warning, so each needs a `.requires(…)`: {silent:#?}"
    );
}

#[test]
fn a_key_of_the_top_level_is_idle_only_if_no_field_uses_it() {
    let unused = |fields: &str| {
        let toml = format!("size = 2\nhigh = 'even'\nfield = [{fields}]");
        let document = Sheet::from_toml("a.toml", toml).unwrap().layout().unwrap();
        Vec::from_iter(document.warnings().iter().map(Diagnostic::code))
    };
    assert!(unused("{shape = 'hexagon'}, {}").is_empty());
    assert_eq!(unused("{shape = 'hexagon'}"), ["idle-key-needs"]);
    assert_eq!(unused("{high = 'odd'}"), ["idle-key"]);
}

/// Each case is a sheet with one fault, and the number of remedies that mend it at the least.
#[test]
fn every_remedy_that_is_offered_works() {
    for (toml, min) in [
        ("template = 'sea-battle'\ncell = 30", 4),
        (
            "template = 'sea-battle'\ncell = 70\nseed = 1\nrules = true",
            3,
        ),
        ("template = 'checkers-1'\ncell = 90", 3),
        ("template = 'checkers-2'\ncell = 45\nbooklet = true", 2),
        ("template = 'hex'\ncell = 40\nper-page = 2", 2),
        (
            "size = 9\ncell = 40\ncells = [{ at = '9I', mark = 'dot' }]",
            3,
        ),
        ("size = 30\ncell = 25\ncopies = 1000", 3),
        (
            "size = 5\nletters = 'АБВГДЕЖЗИК'\ncell = 100\npaper = 'fit'\ntile = true",
            0,
        ),
        ("size = 3\nholes = '9Я'", 0),
        ("template = 'sea-battle'\nsize = 4", 1),
        ("margin = 200", 1),
        ("size = 2\npieces = true", 1),
        (
            "template = 'sea-battle-puzzles'\npuzzles = 1\ntile = true",
            1,
        ),
    ] {
        let sheet = Sheet::from_toml("a.toml", toml).unwrap();
        let error = sheet.layout().unwrap_err();
        let offered = Vec::from_iter(
            error
                .remedies()
                .iter()
                .filter(|hint| !hint.remedy.is_empty()),
        );
        assert!(offered.len() >= min, "{error}");
        for hint in offered {
            let is_kept = |line: &&str| {
                hint.remedy
                    .iter()
                    .all(|(key, _)| !line.starts_with(&format!("{key} =")))
            };
            let rest = Vec::from_iter(toml.lines().filter(is_kept)).join("\n");
            let mut mended = Sheet::from_toml("a.toml", rest).unwrap();
            for (key, value) in &hint.remedy {
                if let Some(value) = value {
                    mended = mended.set(key, value).unwrap();
                }
            }
            assert!(
                mended.layout().is_ok(),
                "{toml}\n{hint:?}\n{}",
                mended.layout().unwrap_err()
            );
        }
    }
}

#[test]
fn a_second_fault_does_not_hide_the_remedy_for_the_first() {
    let sheet = Sheet::from_toml("a.toml", "size = 2\nrules = true\nlogo = 'gone.png'").unwrap();
    assert_eq!(
        sheet.layout().unwrap_err().hints(crate::Lang::En).count(),
        1
    );
}

#[test]
fn a_key_in_the_wrong_table_is_told_to_move_only_where_that_helps() {
    let diagram = "rules = true\n[[section]]\ntext = 'A'\n[[section.diagram]]\nsize = 2\n";
    for (toml, advice) in [
        (format!("{diagram}cell = 10"), "take it out"),
        (format!("{diagram}title = 'A'"), "`caption`"),
        (format!("{diagram}mono = true"), "move it above"),
        ("[[field]]\ncell-side = 10".into(), "`scale"),
    ] {
        let error = Sheet::from_toml("a.toml", &toml)
            .unwrap()
            .layout()
            .unwrap_err();
        let hints = Vec::from_iter(error.hints(crate::Lang::En));
        assert!(hints.len() == 1 && hints[0].contains(advice), "{error}");
    }
}

#[test]
fn a_bad_value_is_an_error_unless_its_key_has_no_effect() {
    let made = |toml: &str| Sheet::from_toml("a.toml", toml).unwrap().layout();
    for (unused, used, key) in [
        ("overlap = 'wide'", "tile = true", "overlap"),
        (
            "picture-scale = 'wide'",
            "picture = 'a.png'",
            "picture-scale",
        ),
        (
            "text-overflow = 'wide'",
            "cells = [{ at = 'all', text = 'a' }]",
            "text-overflow",
        ),
        (
            "puzzles = 'wide'",
            "template = 'checkers-puzzles'",
            "puzzles",
        ),
    ] {
        let document = made(&format!("size = 3\n{unused}")).unwrap();
        let [warning] = document.warnings() else {
            panic!("{unused}")
        };
        assert!(
            warning.hints(Lang::En).any(|it| it.contains("`wide`")),
            "{warning}"
        );
        let error = made(&format!("size = 3\n{unused}\n{used}")).unwrap_err();
        assert_eq!((error.key(), error.line()), (Some(key), Some(2)), "{error}");
    }
    // Taking the secrets out must not read such a key either.
    let secret = "cells = [{ at = 'A1', fill = 'red', secret = true }]";
    made(&format!(
        "size = 3\nview = 'players'\narrow-color = 'wide'\n{secret}"
    ))
    .unwrap();
    // Its default would show the secrets of a figure that the file may yet come to be.
    assert_eq!(made("view = 'playrs'").unwrap_err().key(), Some("view"));
}

/// Serde would find a field whose type does not suit its key's kind.
#[test]
fn every_key_takes_its_own_example() {
    let inner = vocabulary().tables().into_iter().map(|(_, topic)| topic);
    for topic in vocabulary().topics().chain(inner) {
        let keys = topic.keys.iter().filter(|key| key.as_tables().is_none());
        let entry = |key: &Key| tree::parse_flag(String::new(), key.name, key.example, false);
        let entries = keys.map(entry).collect::<Result<_>>().unwrap();
        let mut bad = Vec::new();
        (topic.fill)(&Table::new(entries, vocabulary(), Lang::En), &mut bad);
        let errors = Vec::from_iter(bad.iter().map(|it| it.error.to_string()));
        assert!(errors.is_empty(), "{errors:#?}");
    }
}
