//! The usual slips in typing a command are told how to be put right.

use crate::folder::{Folder, assert_has, text};

#[test]
fn a_value_with_spaces_is_shown_in_quotes_and_works_so() {
    let folder = Folder::new();
    for (typed, mended) in [
        ("--fleet 3, 2, 1", r#"--fleet "3, 2, 1""#),
        ("--title Our game -q", r#"--title "Our game""#),
        ("--title “Our game”", r#"--title "Our game""#),
        ("--fleet 3 2 1", r#"--fleet "3, 2, 1""#),
        (
            "--title Sea battle - final",
            r#"--title "Sea battle - final""#,
        ),
        ("--paper 6 x 9 in", r#"--paper "6 x 9 in""#),
        ("-o my game.pdf", r#"-o "my game.pdf""#),
        ("--title=Round no. 2", r#"--title "Round no. 2""#),
    ] {
        let said = folder.refused(&format!("make sea-battle {typed}"));
        assert_has(&said, &[mended]);
        folder.ok(&format!("check sea-battle {}", mended.replace('"', "'")));
    }
}

#[test]
fn a_sheet_after_a_value_with_spaces_stays_out_of_the_quotes() {
    let said = Folder::new().refused("make --title My game sea-battle");
    assert_has(&said, &[r#"--title "My game""#]);
}

#[test]
fn a_title_that_ends_in_a_templates_name_is_asked_about() {
    let folder = Folder::new();
    let said = |line| text(&folder.ok(line).stderr);
    assert_has(
        &folder.refused("check grid --title My hex"),
        &["before the flags", r#"--title "My hex""#],
    );
    assert_eq!(said("check --title Mine grid hex"), "");
    assert_eq!(said("check grid hex --title Mine"), "");
}

#[test]
fn a_missing_command_or_hyphens_or_equals_sign_is_supplied() {
    let folder = Folder::new();
    for (line, mended) in [
        ("sea-battle --rules", "hexsheet make sea-battle"),
        ("make grid --paper a4 landscape", "--landscape"),
        ("make sea battle --rules", "try: sea-battle\n"),
        ("make sea battle puzzles", "try: sea-battle-puzzles"),
        ("make sea-battle --rules yes", "--rules=yes"),
    ] {
        assert_has(&folder.refused(line), &[mended]);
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
        ("-o a.pdf make grid", "`-o` must come after `make`"),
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
fn a_flag_with_the_wrong_dashes_is_told_the_right_ones() {
    let folder = Folder::new();
    for (line, flag) in [
        ("make grid -paper a4", "`--paper`"),
        ("make grid -q -size=3", "`--size`"),
        ("make grid —paper a4", "`--paper`"),
        ("make grid -output a.pdf", "`--output`"),
        ("make grid -orientation=pointy", "`--orientation`"),
        ("make grid -colums 5", "`--colums`"),
        ("make grid –o a.pdf", "`-o`"),
        ("make grid --o a.pdf", "`-o`"),
        ("—lang ru make grid", "`--lang`"),
        ("book –kits", "`--kits`"),
    ] {
        assert_has(&folder.refused(line), &["wrong dashes", flag]);
    }
    folder.ok("make grid -oout.pdf");
    assert!(folder.read("out.pdf").starts_with(b"%PDF"));
}

#[test]
fn a_value_may_start_with_a_hyphen_but_is_never_the_next_flag() {
    let folder = Folder::new();
    for (typed, title) in [("'- A -'", "- A -"), ("-5", "-5"), ("'-a b'", "-a b")] {
        assert_eq!(
            folder.report(&format!("grid --title {typed}"))["title"],
            title
        );
    }
    assert_eq!(folder.report("grid --title=--mono")["title"], "--mono");
    folder.ok("check grid --labels inside --column-start -3");
    for (flag, next) in [
        ("--names", "--rules"),
        ("--ship-names", "--ruler=false"),
        ("--title", "-q"),
    ] {
        let said = folder.refused(&format!("make sea-battle --seed 1 {flag} {next}"));
        assert_has(&said, &[flag, "needs a value"]);
    }
}

#[test]
fn a_switch_parted_from_its_value_is_shown_how_to_join_it() {
    let said = Folder::new().refused("make grid --ruler false -o a.pdf");
    assert_has(&said, &["--ruler=false"]);
}

#[test]
fn a_misspelt_flag_is_told_its_name_in_the_manual() {
    let said = Folder::new().refused("check sea-battle --perpage 4");
    assert!(said.contains("--per-page") && !said.contains('_'), "{said}");
}

#[test]
fn a_value_that_looks_like_a_flag_is_shown_joined_and_works_so() {
    let folder = Folder::new();
    for typed in ["--title -Draft-", "-o -map.pdf", "--output -map.pdf"] {
        let joined = typed.replace(' ', "=");
        assert_has(&folder.refused(&format!("make grid {typed}")), &[&joined]);
        folder.ok(&format!("make grid {joined}"));
    }
    assert_eq!(folder.names(), ["-map.pdf", "grid.pdf"]);
}
