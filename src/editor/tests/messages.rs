//! What someone who never opens the text is told.

use super::*;
use crate::{editor::problem::Problem, registry::vocabulary};

fn problems(toml: &str) -> Vec<Problem> {
    let diagnostics = match Sheet::from_toml("a", toml).and_then(|sheet| sheet.layout()) {
        Ok(document) => document.warnings().to_vec(),
        Err(error) => vec![error],
    };
    diagnostics
        .iter()
        .map(|it| Problem::new(it, toml))
        .collect()
}

#[test]
fn the_likeliest_remedy_is_first_and_each_says_what_it_does() {
    let problem = problems("template = 'checkers-1'\ncell = 45").remove(0);
    assert_eq!(problem.en.actions[0], "Turn on “Split over several pages”");
    assert_eq!(problem.remedies[0], [("tile", Some("true".to_owned()))]);
    for (action, remedy) in problem.en.actions.iter().zip(&problem.remedies) {
        if let [("paper", Some(paper))] = &remedy[..] {
            assert_eq!(
                action.to_lowercase(),
                format!("use {} paper", paper.to_lowercase())
            );
        }
    }
    let [_, cell, counts, _] = &problem.en.actions[..] else {
        panic!("{:?}", problem.en.actions);
    };
    assert!(
        cell.starts_with("Make the cells") && cell.ends_with(" mm"),
        "{cell}"
    );
    assert!(counts.starts_with("Make the board"), "{counts}");
}

#[test]
fn no_setting_draws_a_russian_message_with_a_key_or_an_english_word_in_it() {
    let mut told = 0;
    let mut faults = std::collections::BTreeSet::new();
    let starts = [
        "template = 'checkers-1'\n",
        "template = 'sea-battle'\ncell = 60\n",
        "lang = 'ru'\nsize = 3\n",
    ];
    for key in vocabulary()
        .keys()
        .filter(|key| key.is_simple() && !key.names_cells)
    {
        use crate::config::keys::Kind::*;
        let values = match key.kind {
            // The form hides these on a sheet without tiles or parts, which only the text can add.
            _ if ["backs", "contents", "cut-lines"].contains(&key.name) => Vec::new(),
            Switch => vec!["true"],
            Count(..) | Cells | Length(..) | Number(..) => vec!["0", "3", "77", "99999999"],
            Choice(choices) => choices.iter().map(|choice| choice.name).collect(),
            Line(_) | Lines(_) => vec!["Я"],
            _ => Vec::new(),
        };
        for (start, value) in starts
            .iter()
            .flat_map(|start| values.iter().map(move |it| (start, it)))
        {
            let toml = crate::editor::set_key(start, key.name, Some(value)).unwrap();
            for problem in problems(&toml) {
                told += 1;
                let words = format!("{} {}", problem.ru.plain, problem.ru.actions.join(". "));
                let words = ["Letter", "Legal", "Tabloid", "Amazon", "Ridero"]
                    .iter()
                    .fold(words, |it, paper| it.replace(paper, ""));
                if words.contains(|sign: char| sign.is_ascii_lowercase() || sign == '`')
                    || words.contains("тексте листа")
                {
                    faults.insert(format!("{} {words}", key.name));
                }
            }
        }
    }
    assert!(told > 100 && faults.is_empty(), "{faults:#?}");
}

#[test]
fn no_message_of_the_engine_speaks_of_a_command_or_a_flag() {
    use crate::editor::problem::in_plain_words;
    for text in [
        "`hexsheet new grid` writes a file to start from",
        "choose one with `name-column`",
        "add --headings hex=1",
        "set `legend = false`",
    ] {
        assert_eq!(in_plain_words(text, crate::Lang::En), None, "{text}");
    }
}
