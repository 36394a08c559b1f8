//! Which folder of `src` may import which, and where a game may be named. See
//! `docs/architecture.md`.

use crate::folder::{project, text, tree};

/// The modules of `src`, from the bottom up. Each may import only those on earlier lines.
const LAYERS: [&[&str]; 18] = [
    &["limits", "geom"],
    &["i18n"],
    &["diagnostic", "hex"],
    &["content", "text"],
    &["config", "page"],
    &["import", "render"],
    &["env"],
    &["games", "layout"],
    &["puzzles", "impose"],
    &["registry"],
    &["compose"],
    &["api"],
    &["catalogue"],
    &["pipeline"],
    &["reference_tests"],
    &["editor", "site"],
    &["cli"],
    &["lib", "main"],
];

/// Imports that the layers would allow, and that would still mix two jobs.
const FORBIDDEN: [(&[&str], &[&str]); 3] = [
    (
        &["layout", "impose", "render", "page"],
        &["config", "import", "games"],
    ),
    (&["render", "page"], &["content"]),
    (
        &["config", "import", "games", "puzzles", "compose"],
        &["text", "page", "render", "layout", "impose"],
    ),
];

/// The names that `lib.rs` exports, by the module that has them.
const EXPORTS: [(&str, &[&str]); 4] = [
    ("api", &["Sheet", "Document", "FieldSize", "Format", "link"]),
    ("diagnostic", &["Diagnostic", "Severity"]),
    ("games", &["Template"]),
    ("i18n", &["Lang"]),
];

fn layer(module: &str) -> usize {
    let found = LAYERS.iter().position(|it| it.contains(&module));
    found.unwrap_or_else(|| panic!("give `src/{module}` its place among the layers"))
}

/// The modules that the paths in `code` name, inside braces too. `depth` is how many `super`s lead
/// from the code's module to the crate's root.
fn imports(code: &str, depth: usize) -> Vec<String> {
    let code = code.replace(&"super::".repeat(depth), "crate::");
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
    let module = |start: &str| {
        let name = start
            .split(|c: char| !c.is_alphanumeric() && c != '_')
            .next()?;
        let home = EXPORTS.iter().find(|(_, names)| names.contains(&name));
        (!name.is_empty()).then(|| home.map_or(name, |it| it.0).to_owned())
    };
    starts.into_iter().filter_map(module).collect()
}

/// Each source file's path and its code, without tests and comments.
fn sources() -> Vec<(String, String)> {
    let mut sources = Vec::new();
    for (path, bytes) in tree(&project("src")) {
        if path.ends_with(".rs") && !path.contains("tests") {
            let source = text(&bytes);
            let source = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
            let lines = source
                .lines()
                .filter(|line| !line.trim_start().starts_with("//"))
                // Inside a `mod { … }`, this names the file's own module.
                .filter(|line| !line.starts_with("    use super::"));
            sources.push((path, lines.collect::<Vec<_>>().join("\n")));
        }
    }
    sources
}

#[test]
fn imports_are_found_inside_braces_through_exports_and_through_super() {
    let code = "use crate::{Sheet, a::{b, c},\n d}; crate::e::f(); super::g; super::super::h";
    assert_eq!(imports(code, 2), ["api", "a", "d", "e", "h"]);
}

#[test]
fn no_module_imports_one_that_it_may_not() {
    let mut faults = Vec::new();
    for (path, code) in sources() {
        let module = path.split(['/', '.']).next().unwrap();
        let depth = path.trim_end_matches("/mod.rs").split('/').count();
        for name in imports(&code, depth) {
            let is_forbidden =
                |(from, to): &(&[&str], &[&str])| from.contains(&module) && to.contains(&&*name);
            if name != module
                && (layer(&name) >= layer(module) || FORBIDDEN.iter().any(is_forbidden))
            {
                faults.push(format!("{path} imports {name}"));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn no_game_is_named_outside_its_folder() {
    // The list of games, and the examples that `--help` prints.
    let lists = [
        "registry.rs",
        "games/mod.rs",
        "puzzles/mod.rs",
        "cli/args.rs",
    ];
    let mut faults = Vec::new();
    for (path, code) in sources() {
        let words = code.to_lowercase().replace('-', "_");
        for game in ["sea_battle", "checkers", "address_practice"] {
            let is_home = path.split('/').nth(1) == Some(game) || lists.contains(&&*path);
            if words.contains(game) && !is_home {
                faults.push(format!("{path} names {game}"));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
