//! What a terminal gets and a pipe does not. `script` gives the program a terminal.

use crate::folder::{Folder, assert_has, text};

fn on_a_terminal(line: &str) -> String {
    let output = Folder::new().shell(&format!(
        "script -qc 'stty cols 80 rows 24; {line}' /dev/null"
    ));
    assert_eq!(text(&output.stderr), "");
    text(&output.stdout)
}

#[test]
#[ignore = "needs the `script` program"]
fn no_binary_goes_to_a_terminal() {
    for line in ["-o -", "-o /dev/stdout --format png", "-o /dev/tty"] {
        let shown = on_a_terminal(&format!("hexsheet make grid --dpi 10 {line}"));
        assert!(
            shown.contains("not written to a terminal")
                && !shown.contains("%PDF")
                && !shown.contains("IHDR")
        );
    }
    assert_has(
        &on_a_terminal("hexsheet make grid --size 1 -o - --format svg"),
        &["</svg>"],
    );
}

#[test]
#[ignore = "needs the `script` program"]
fn colour_is_for_a_terminal_without_no_color() {
    assert!(on_a_terminal("hexsheet make nothing").contains('\u{1b}'));
    assert!(!on_a_terminal("NO_COLOR=1 hexsheet make nothing").contains('\u{1b}'));
    assert!(!Folder::new().refused("make nothing").contains('\u{1b}'));
}

#[test]
#[ignore = "needs the `script` program"]
fn slow_work_shows_progress_on_a_terminal_only() {
    // The logo comes through a pipe that stays empty for a second, so the work lasts on any
    // machine.
    let slow = "hexsheet make grid -q --dpi 10 -o a.png; (sleep 1; cat a.png) | hexsheet make grid --logo /dev/stdin";
    assert_has(&on_a_terminal(slow), &["laying out", "wrote grid.pdf"]);
    assert_eq!(on_a_terminal(&format!("{slow} --quiet")), "");
    assert_eq!(text(&Folder::new().shell(slow).stderr), "wrote grid.pdf\n");
}
