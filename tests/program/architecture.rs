//! Which folder of `src` may import which. See `docs/architecture.md`.

use crate::folder::{project, text, tree};

/// What every folder may use.
const COMMON: [&str; 5] = ["diagnostic", "geom", "hex", "limits", "wording"];
const ALLOWED: [(&str, &[&str]); 14] = [
    ("geom", &[]),
    ("hex", &[]),
    ("text", &[]),
    ("page", &["text"]),
    ("render", &["page", "text"]),
    ("input", &[]),
    ("book", &[]),
    ("page_setup", &["book"]),
    ("keys", &["book", "input", "page_setup"]),
    ("spec", &["book", "input", "keys", "page_setup"]),
    ("games", &["book", "input", "keys", "spec"]),
    ("compose", &["book", "games", "input", "keys", "spec"]),
    ("layout", &["book", "keys", "page", "page_setup", "text"]),
    ("import", &["book", "input", "page_setup"]),
];

/// The first name of each path that starts at `crate::`, inside braces too.
fn imports(code: &str) -> Vec<String> {
    let mut names = Vec::new();
    for rest in code.split("crate::").skip(1) {
        let (mut depth, mut starts) = (0, vec![rest]);
        for (at, sign) in rest.char_indices().take_while(|_| rest.starts_with('{')) {
            depth += i32::from(sign == '{') - i32::from(sign == '}');
            starts.extend((depth == 1 && "{,".contains(sign)).then(|| rest[at + 1..].trim_start()));
            if depth == 0 {
                break;
            }
        }
        names.extend(starts.into_iter().map(|start| {
            start
                .chars()
                .take_while(|c| c.is_alphanumeric() || *c == '_')
                .collect::<String>()
        }));
    }
    names.retain(|name| !name.is_empty());
    names
}

#[test]
fn no_folder_imports_one_that_it_may_not() {
    assert_eq!(
        imports("use crate::{a::{b, c},\n d}; crate::e::f()"),
        ["a", "d", "e"]
    );
    let mut faults = Vec::new();
    for (path, bytes) in tree(&project("src"))
        .into_iter()
        .filter(|(path, _)| path.ends_with(".rs") && !path.contains("tests"))
    {
        let (folder, source) = (path.split(['/', '.']).next().unwrap(), text(&bytes));
        let Some((_, allowed)) = ALLOWED.iter().find(|(name, _)| *name == folder) else {
            continue;
        };
        let code = source
            .lines()
            .filter(|line| !line.trim_start().starts_with("//"))
            .collect::<Vec<_>>()
            .join("\n");
        let is_allowed = |name: &String| {
            name == folder || COMMON.contains(&name.as_str()) || allowed.contains(&name.as_str())
        };
        faults.extend(
            imports(&code)
                .into_iter()
                .filter(|name| !is_allowed(name))
                .map(|name| format!("{path} imports {name}")),
        );
        // A game's own name may appear in its folder and in the list, and nowhere else below the command line.
        let is_home = |game: &str| {
            path.starts_with(&format!("games/{game}"))
                || ["games/list.rs", "games/mod.rs"].contains(&path.as_str())
        };
        faults.extend(
            ["sea_battle::", "checkers::"]
                .into_iter()
                .filter(|game| code.contains(game) && !is_home(game.trim_end_matches(':')))
                .map(|game| format!("{path} names {game}")),
        );
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
