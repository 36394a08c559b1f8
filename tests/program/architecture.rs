//! Which folder of `src` may import which, and where a game may be named. See
//! `docs/architecture.md`.

use crate::folder::{project, text, tree};

/// What every folder may use.
const COMMON: [&str; 6] = ["diagnostic", "env", "geom", "hex", "limits", "wording"];

/// What else a folder may use. One that is not listed here fails the test.
fn allowed(folder: &str) -> &'static [&'static str] {
    match folder {
        "diagnostic" | "geom" | "hex" | "limits" | "wording" | "book" | "text" => &[],
        "input" => &["book"],
        "env" => &["input", "page", "text"],
        "games" => &["book", "input"],
        "compose" => &["book", "games", "input"],
        "page" => &["text"],
        "layout" => &["book", "page", "text"],
        "impose" => &["book", "layout", "page", "render", "text"],
        "render" => &["page", "text"],
        "sheet" => &[
            "book", "compose", "games", "impose", "input", "layout", "page", "render", "text",
        ],
        "editor" => &[
            "book", "compose", "games", "input", "layout", "page", "render", "sheet", "text",
        ],
        "cli" => &["book", "games", "input", "page", "render", "sheet"],
        "lib" | "main" => &[],
        other => panic!("say here what `src/{other}` may import"),
    }
}

/// The modules that paths starting at `crate::` name, inside braces too. A capital starts a public
/// type instead.
fn imports(code: &str) -> Vec<String> {
    let mut starts = Vec::new();
    for rest in code.split("crate::").skip(1) {
        starts.push(rest);
        let mut depth = 0;
        for (at, sign) in rest.char_indices() {
            depth += i32::from(sign == '{') - i32::from(sign == '}');
            if depth == 0 {
                break;
            }
            if depth == 1 && "{,".contains(sign) {
                starts.push(rest[at + 1..].trim_start());
            }
        }
    }
    let name = |start: &str| {
        start
            .chars()
            .take_while(|c| c.is_lowercase() || *c == '_')
            .collect()
    };
    starts
        .into_iter()
        .map(name)
        .filter(|name: &String| !name.is_empty())
        .collect()
}

/// Each source file's path and its code, without tests and comments.
fn sources() -> Vec<(String, String)> {
    let mut sources = Vec::new();
    for (path, bytes) in tree(&project("src")) {
        if path.ends_with(".rs") && !path.contains("tests") {
            let source = text(&bytes);
            let lines = source
                .lines()
                .filter(|line| !line.trim_start().starts_with("//"));
            sources.push((path, lines.collect::<Vec<_>>().join("\n")));
        }
    }
    sources
}

#[test]
fn imports_are_found_inside_braces() {
    let code = "use crate::{Sheet, a::{b, c},\n d}; crate::e::f()";
    assert_eq!(imports(code), ["a", "d", "e"]);
}

#[test]
fn no_folder_imports_one_that_it_may_not() {
    let mut faults = Vec::new();
    for (path, code) in sources() {
        let folder = path.split(['/', '.']).next().unwrap();
        let allowed = [
            &[folder, "link", "reference_tests"],
            &COMMON[..],
            allowed(folder),
        ]
        .concat();
        for name in imports(&code) {
            if !allowed.contains(&name.as_str()) {
                faults.push(format!("{path} imports {name}"));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn no_game_is_named_outside_its_folder() {
    // The list of games, and the examples that `--help` prints.
    let lists = ["games/list.rs", "games/mod.rs", "cli/args.rs"];
    let mut faults = Vec::new();
    for (path, code) in sources() {
        let words = code.to_lowercase().replace('-', "_");
        for game in ["sea_battle", "checkers", "address_practice"] {
            let is_home = path.starts_with(&format!("games/{game}")) || lists.contains(&&*path);
            if words.contains(game) && !is_home {
                faults.push(format!("{path} names {game}"));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
