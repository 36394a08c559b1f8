//! Whatever faults a file has, each line of data is on the page or in a message.

use fastrand::Rng;

use super::*;

/// Each takes an address and a name that no other line has.
const KEY_LINES: [&str; 10] = [
    "@,forest,NAME",
    "@,\"hills, lake\",\"NAME\"",
    "@,,NAME",
    "@,blight,NAME",
    "@,lake,\"NAME",
    "O@,lake,NAME",
    ",lake,NAME",
    "900.901,lake,NAME",
    "0101,desert,NAME",
    "@,A long and windy moor with no end.,NAME",
];
const MAPPER_LINES: [&str; 10] = [
    "@ forest \"NAME\"",
    "@ lake \"Page|NAME\" 20 rotate(30)",
    "@ blight name=\"NAME\"",
    "@ lake \"NAME",
    "@01 cave \"NAME\"",
    "O@ lake \"NAME\"",
    "NAME @ A788899-C",
    "@-0101 road \"NAME\"",
    "2020-2025 river \"NAME\"",
    "900.901 lake \"NAME\"",
];

/// Whether a warning points at the line, or lists its number.
fn is_told(document: &Document, line: usize) -> bool {
    document.warnings().iter().any(|warning| {
        let listed = warning
            .message(Lang::En)
            .strip_prefix("these lines could not be read in full either: ");
        let is_listed = listed.unwrap_or_default().split(", ").any(|range| {
            let (first, last) = range.split_once('–').unwrap_or((range, range));
            first
                .parse()
                .is_ok_and(|first: usize| (first..=last.parse().unwrap()).contains(&line))
        });
        // A fault of the layout does not excuse a name from being there.
        is_listed || (warning.line() == Some(line) && warning.key().is_none())
    })
}

#[test]
fn every_line_is_on_the_page_or_in_a_message() {
    let key = (
        "key.csv",
        "Hex,Terrain,Name\n0101,lake,Start\n0102,lake,\n0201,lake,\n0909,lake,",
        KEY_LINES,
    );
    let mapper = (
        "map.txt",
        "0101 lake\n0102 lake\n0201 lake\n0909 lake",
        MAPPER_LINES,
    );
    for seed in 0..60 {
        let mut random = Rng::with_seed(seed);
        let (file, start, kinds) = if seed % 2 == 0 { key } else { mapper };
        let mut lines = Vec::from_iter(start.lines().map(str::to_owned));
        let mut names = Vec::new();
        for _ in 0..random.usize(1..30) {
            let name = format!("N{}x", lines.len() + 1);
            let address = format!("0{}0{}", random.u8(1..10), random.u8(1..10));
            lines.push(
                random
                    .choice(kinds)
                    .unwrap()
                    .replace('@', &address)
                    .replace("NAME", &name),
            );
            names.push((lines.len(), name));
            lines.extend(
                random
                    .choice(["", "", " "])
                    .filter(|blank| !blank.is_empty())
                    .map(str::to_owned),
            );
        }
        let end = if random.bool() { "\n" } else { "\r\n" };
        // Each refusal points at a line, and the file opens once all such lines are gone.
        while let Err(error) = read(file, lines.join(end).as_bytes(), &Default::default()) {
            let line = error.line().unwrap();
            assert!(!lines[line - 1].is_empty(), "seed {seed}: {error}");
            lines[line - 1].clear();
            names.retain(|(number, _)| *number != line);
        }
        let text = lines.join(end);
        let document = made(file, &text);
        let printed = printed(&document).join(" ");
        for (line, name) in names {
            assert!(
                printed.contains(&name) || is_told(&document, line),
                "seed {seed}, line {line}:\n{text}"
            );
        }
    }
}
