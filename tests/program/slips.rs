//! The usual slips in typing a command are told how to be put right.

use crate::folder::{Folder, assert_has};

#[test]
fn a_value_with_spaces_is_shown_in_quotes_and_works_so() {
    let folder = Folder::new();
    for (typed, mended) in [
        ("--fleet 3, 2, 1", r#"--fleet "3, 2, 1""#),
        ("--title Our game -q", r#"--title "Our game""#),
        ("--title=Round no. 2", r#"--title "Round no. 2""#),
    ] {
        let said = folder.refused(&format!("make sea-battle {typed}"));
        assert_has(&said, &[mended]);
        folder.ok(&format!("check sea-battle {}", mended.replace('"', "'")));
    }
}

#[test]
fn a_misspelt_sheet_is_not_taken_for_a_value() {
    for line in ["make --title A grd", "make grid --mono hexx"] {
        let said = Folder::new().refused(line);
        assert!(
            said.contains("unknown template") && !said.contains("quotes"),
            "{said}"
        );
    }
}

#[test]
fn a_flag_of_another_command_is_told_which() {
    let folder = Folder::new();
    for (line, words) in [
        (
            "check grid --watch",
            "`check` has no `--watch`; it is a flag of: make",
        ),
        (
            "make grid --json",
            "`make` has no `--json`; it is a flag of: check",
        ),
        ("book --paper a5", "it is a flag of: make, check"),
        ("--paper a5 check grid", "`--paper` must come after `check`"),
        (
            "--lang ru --paper=a5 check grid",
            "`--paper` должен стоять после `check`",
        ),
    ] {
        assert_has(&folder.refused(line), &[words]);
    }
}

#[test]
fn a_flag_with_one_hyphen_or_a_dash_is_told_of_two_hyphens() {
    let folder = Folder::new();
    for (line, flag) in [
        ("make grid -paper a4", "`--paper`"),
        ("make grid -q -size=3", "`--size`"),
        ("make grid —paper a4", "`--paper`"),
        ("make grid -output a.pdf", "`--output`"),
        ("book –kits", "`--kits`"),
    ] {
        assert_has(&folder.refused(line), &["two hyphens", flag]);
    }
}
