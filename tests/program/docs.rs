//! Every command and every TOML example in the docs works, and every link in them leads somewhere.

use std::{collections::BTreeSet, fs, path::PathBuf};

use crate::folder::{Folder, project, project_files, text, tree};

/// Searches that take from minutes to hours, and their tools. The tests keep what they find.
const SEARCHES: [&str; 3] = [
    "cargo install --locked cargo-",
    "cargo mutants",
    ".fuzz/run",
];

fn pages() -> Vec<PathBuf> {
    [project_files("", "md"), project_files("docs", "md")].concat()
}

fn without_comment(line: &str) -> &str {
    line.split(" #").next().unwrap().trim()
}

/// Runs one line of a `sh` block. A line that builds or installs must be one that CI runs.
fn run(folder: &Folder, line: &str) {
    let command = line.replace("cargo run --release --", "hexsheet");
    if !command.starts_with("hexsheet ") {
        let scripts = [".ci/run", ".ci/release", ".ci/install-check"]
            .map(|name| text(&fs::read(project(name)).unwrap()))
            .concat();
        let is_in_ci =
            command.starts_with(".ci/") || scripts.contains(command.trim_end_matches(" --path ."));
        return assert!(
            is_in_ci || SEARCHES.iter().any(|it| command.starts_with(it)),
            "nothing runs `{line}`"
        );
    }
    // A watch never ends; `watch_follows_the_file_and_outlives_a_mistake` covers the rest of it.
    let output = folder.shell(&command.replace(" --watch", ""));
    let said = text(&output.stderr);
    assert!(
        output.status.success() && !said.contains("warning:"),
        "{line}\n{said}"
    );
}

#[test]
fn every_command_and_example_works() {
    let mut commands = 0;
    let mut sites = BTreeSet::new();
    for page in pages() {
        let folder = Folder::new();
        tree(&project("examples"))
            .iter()
            .for_each(|(name, bytes)| folder.write(&format!("examples/{name}"), bytes));
        folder.write(
            "web/dist/index.html",
            "stands in for the sheet maker, which web/tests covers",
        );
        for block in fs::read_to_string(&page)
            .unwrap()
            .split("```")
            .skip(1)
            .step_by(2)
        {
            match block.split_once('\n').unwrap() {
                ("sh", lines) => {
                    commands += lines.lines().count();
                    for line in lines.lines().map(without_comment) {
                        // The book's site takes seconds, and both READMEs publish it alike.
                        if !line.starts_with("hexsheet publish -o") || sites.insert(line.to_owned())
                        {
                            run(&folder, line);
                        }
                    }
                }
                ("toml", file) => {
                    let named = file
                        .lines()
                        .next()
                        .and_then(|it| it.strip_prefix("# "))
                        .filter(|it| it.ends_with(".toml"));
                    let name = named.unwrap_or("example.toml");
                    folder.write(name, file);
                    if !file.contains("[[sheet]]") {
                        run(&folder, &format!("hexsheet check {name}"));
                    }
                }
                // A block such as ```markdown rules.md is a file that the reader writes.
                (kind, file) if let Some((_, name)) = kind.split_once(' ') => {
                    folder.write(name, file)
                }
                _ => {}
            }
        }
    }
    assert!(commands > 30, "only {commands} commands were found");
}

#[test]
fn every_link_leads_to_a_file() {
    for page in pages() {
        let all = fs::read_to_string(&page).unwrap();
        // What stands in a block of code is an example.
        let words = String::from_iter(all.split("```").step_by(2));
        let targets = ["](", "src=\""]
            .iter()
            .flat_map(|start| words.split(start).skip(1));
        for target in targets.map(|rest| rest.split([')', '"', '#']).next().unwrap()) {
            assert!(
                target.starts_with("https://") || page.with_file_name(target).exists(),
                "{page:?}: {target}"
            );
        }
    }
}
