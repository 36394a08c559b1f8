//! What is secret stays secret, and what the players' copy hides cannot be changed in it.

use super::*;
use crate::{content::Symbol, editor::inspection::Inspection};

/// The same cell as the players see it.
fn look_for_players(toml: &str, address: &str) -> Look {
    let sheet = crate::Sheet::from_toml("a", toml).unwrap();
    let document = sheet.set("view", "players").unwrap().layout().unwrap();
    let ignored = crate::diagnostic::Sink::default();
    let work = Work::new(
        &document.spec,
        crate::env::Env::new(&|_| unreachable!()),
        &ignored,
    );
    let figure = Composer::new(&document.spec, &work)
        .unwrap()
        .field(0)
        .unwrap();
    let looks = figure.pick(|look| Some(look.clone()));
    let cell = cell(&figure, address);
    looks.into_iter().find(|(at, _)| *at == cell).unwrap().1
}

#[test]
fn a_secret_place_takes_its_name_along_and_leaves_the_ground() {
    let mut toml = done(BLANK, ink("Forest"), "0202 0203");
    toml = done(&toml, ink("Castle"), "0202 0404");
    toml = done(&toml, paint(Kind::Text, &[("text", "Lair")]), "0202");
    let open = toml.clone();
    toml = done(&toml, Edit::Secret, "0202");
    assert_eq!(look(&toml, "0202"), look(&open, "0202"));
    assert_eq!(look_for_players(&toml, "0202"), look(&toml, "0203"));
    assert_eq!(look_for_players(&toml, "0404"), look(&toml, "0404"));

    // It stays secret when it is renamed and moved, and a new castle is not secret.
    let mut changed = done(&toml, paint(Kind::Text, &[("text", "Den")]), "0202");
    changed = done(&changed, drag(Kind::Place), "0202 0505");
    changed = done(&changed, ink("Castle"), "0101");
    assert_eq!(look(&changed, "0505").text.as_deref(), Some("Den"));
    assert_eq!(look_for_players(&changed, "0505"), Look::default());
    assert_eq!(
        look_for_players(&changed, "0101").symbols(),
        [Symbol::Castle]
    );

    toml = done(&toml, Edit::Secret, "0202");
    assert!(!toml.contains("secret"), "{toml}");
    assert!(tried(&toml, Edit::Secret, "0606").is_err());
}

#[test]
fn a_secret_cell_stays_secret_when_its_description_changes() {
    let mut toml = done(BLANK, ink("Forest"), "0202");
    toml += "\n[[cells]]\nat = '0202'\ndescription = 'Old'\nsecret = true\n";
    let delete = Edit::Delete {
        thing: one(Kind::Description),
    };
    for edit in [paint(Kind::Description, &[("description", "New")]), delete] {
        toml = done(&toml, edit, "0202");
        assert!(!toml.contains("Old"), "{toml}");
        assert_eq!(look_for_players(&toml, "0202"), Look::default(), "{toml}");
    }
}

#[test]
fn a_stroke_explores_cells_or_hides_them_again() {
    let explore = |toml: &str, at: &str| done(toml, Edit::Explore, at);
    let toml = explore(BLANK, "0101 0102 0103 0201");
    assert!(toml.contains("explored = \"0101..0103, 0201\""), "{toml}");
    let toml = explore(&toml, "0201 0101 0102 0103 0104");
    assert!(toml.contains("explored = \"none\""), "{toml}");
}

/// Grass with a named, described cave in 0202, which is not secret yet.
fn open_cave() -> String {
    let toml = done(&done(BLANK, ink("Grass"), "0202 0203"), ink("Cave"), "0202");
    let toml = done(&toml, paint(Kind::Text, &[("text", "Lair")]), "0202");
    done(
        &toml,
        paint(Kind::Description, &[("description", "Wolves")]),
        "0202",
    )
}

#[test]
fn the_inspectors_tick_hides_what_the_tool_hides() {
    let by_tool = done(&open_cave(), Edit::Secret, "0202");
    for kind in [Kind::Place, Kind::Text] {
        assert_eq!(
            done(&open_cave(), restyle(kind, &[("secret", "true")]), "0202"),
            by_tool
        );
    }
}

#[test]
fn painting_over_a_secret_keeps_it_secret() {
    let secret = done(&open_cave(), Edit::Secret, "0202");
    let grass = look(&secret, "0203");
    for edit in [
        ink("Cave"),
        ink("Castle"),
        ink("Number"),
        ink("Cross"),
        restyle(Kind::Text, &[("text", "Den")]),
    ] {
        assert_eq!(
            look_for_players(&done(&secret, edit, "0202"), "0202"),
            grass
        );
    }
    let swamp = done(&secret, ink("Swamp"), "0202");
    assert_eq!(look_for_players(&swamp, "0202").symbols(), [Symbol::Swamp]);
}

#[test]
fn the_players_copy_lets_no_tool_reach_what_it_hides() {
    let secret = done(&open_cave(), Edit::Secret, "0202");
    let toml = set(&[("view", "players"), ("explored", "0101..0202")])
        .apply(&secret)
        .unwrap();
    let found = Inspection::new(&toml, &aimed(&toml, 0, "0202"), false)
        .unwrap()
        .things;
    assert_eq!(
        Vec::from_iter(found.iter().map(|it| it.ink.kind)),
        [Kind::Terrain]
    );

    let bare = erased(&toml, "0202 0203");
    assert_eq!(look(&bare, "0202").symbols(), [Symbol::Cave]);
    assert!(bare.contains("Lair") && bare.contains("Wolves"));
    assert_eq!(look(&bare, "0203"), look(&toml, "0203"));
    for (edit, at) in [
        (ink("Town"), "0202"),
        (ink("Forest"), "0203"),
        (drag(Kind::Terrain), "0202 0203"),
    ] {
        assert_eq!(tried(&toml, edit, at).unwrap_err().code(), "hidden-here");
    }
}
