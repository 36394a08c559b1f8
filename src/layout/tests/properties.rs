//! Seeded properties over shape, size, paper and labels.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::*;
use crate::Template;

fn pick(random: &mut Rng, options: &[&'static str]) -> &'static str {
    options[random.usize(..options.len())]
}

fn random_sheet(random: &mut Rng) -> (&'static str, String, Option<[f64; 4]>) {
    let template = pick(
        random,
        &[
            "grid",
            "grid",
            "grid",
            "sea-battle",
            "checkers-1",
            "checkers-2",
            "hex",
        ],
    );
    let min = if template == "grid" { 1 } else { 5 };
    let a = random.u16(min..14);
    let b = random.u16(min..14);
    let shape = match pick(
        random,
        &["rectangle", "rectangle", "rhombus", "hexagon", "triangle"],
    ) {
        // Its four colours need four sides.
        _ if template == "hex" => format!("columns={a};rows={b}"),
        regular @ ("hexagon" | "triangle") => format!("shape={regular};size={}", a.min(8)),
        shape => format!("shape={shape};columns={a};rows={b}"),
    };
    let margins = random
        .bool()
        .then(|| [0; 4].map(|_| f64::from(random.u8(..22))));
    let mut keys = vec![
        shape,
        margins
            .map(|it| format!("margin={it:?}"))
            .unwrap_or_default(),
    ];
    let choices: [&[&str]; 15] = [
        &["orientation=flat", "orientation=pointy"],
        &[
            "",
            "",
            "paper=a6",
            "paper=a5",
            "paper=letter",
            "paper=a2",
            "paper=400x130",
            "portrait=true",
            "landscape=true",
        ],
        &[
            "",
            "labels=sides",
            "labels=left,bottom",
            "labels=right,top,inside",
            "labels=inside",
        ],
        &[
            "",
            "",
            "numbering=rows",
            "numbering=slanted",
            "numbering=chess",
            "numbering=wargame",
        ],
        &[
            "",
            "",
            "letters=russian",
            "letters=latin;row-start=25",
            "padding=3;column-start=95",
        ],
        &[
            "",
            "",
            "high=even",
            "lengths=alternating",
            "half-cells=true",
        ],
        &[
            "",
            "",
            "title=Ёж",
            "title=Очень длинный заголовок, который никак не может поместиться в одну строку этого листа",
        ],
        &[
            "",
            "",
            "",
            "note=A note that goes on for long enough to need wrapping in a narrow column.",
        ],
        &[
            "",
            "",
            "",
            "subtitle=Round two;name-line=Name",
            "qr=https://example.org/sea/",
            "key=auto",
        ],
        &[
            "",
            "",
            "",
            "sides=red",
            "outline-width=1mm",
            "line-style=dashed",
        ],
        &["", "", "", "cell=6", "cell-side=0.25in"],
        &["", "", "", "per-page=2", "per-page=4"],
        &["lang=ru", "lang=en"],
        &[
            "",
            "",
            "",
            r#"field=[{caption="One"},{caption="Two",scale=0.6},{scale=0.8}]"#,
        ],
        &[if template == "sea-battle" {
            "fleet=3,2,1;seed=5"
        } else {
            ""
        }],
    ];
    keys.extend(choices.map(|options| pick(random, options).to_owned()));
    (template, keys.join(";"), margins)
}

#[test]
fn any_sheet_is_printable_clear_and_true_to_size() {
    let mut drawn = 0;
    for seed in 0..250 {
        let (template, keys, margins) = random_sheet(&mut Rng::with_seed(seed));
        let what = format!("seed {seed}: {template} {keys}");
        let document = match sheet(template, &keys).layout() {
            Ok(document) => document,
            Err(error) => {
                assert!(error.to_string().contains("not fit"), "{what}: {error}");
                continue;
            }
        };
        drawn += 1;
        let pages = document.pages();
        for page in &pages {
            assert_printable(page, margins, &what);
            assert_clear(page, &what);
        }
        let page = &pages[0];
        for (number, field) in (1..).zip(document.fields()).filter(|_| {
            !keys.contains("half-cells") && !keys.contains("sides=red") && template != "hex"
        }) {
            let edges = edges(page, number);
            let copies = document.spec.setup.per_page;
            assert!(
                edges
                    .iter()
                    .all(|(a, b, _)| ((*a - *b).length() - field.side).abs() < 1e-6),
                "{what}"
            );
            let middles: BTreeSet<_> = edges
                .iter()
                .map(|(a, b, _)| spot(a.toward(*b, 0.5)))
                .collect();
            assert_eq!(
                middles.len(),
                edges.len(),
                "{what}: an edge is stroked twice"
            );
            let inner = lines(page, &format!("field-{number}-lines")).len();
            assert_eq!(
                edges.len() + inner,
                6 * field.cells * copies,
                "{what}: an edge is missing"
            );
        }
    }
    // Some ask for cells too large for their paper, but most must reach the checks above.
    assert!(drawn >= 200, "only {drawn} sheets were drawn");
}

#[test]
fn every_page_of_every_template_is_printable_and_clear() {
    let templates = Template::all();
    let mut drawn = 0;
    for seed in 0..8 * templates.len() {
        let template = templates[seed % templates.len()].name();
        let random = &mut Rng::with_seed(seed as u64);
        let pages = match template {
            "grid" => "size=4;rules=true;section=[{heading='Go',text='Step.',diagram=[{size=3}]}]"
                .to_owned(),
            "hex" | "sea-battle" => "rules=true".to_owned(),
            "checkers-1" | "checkers-2" => "rules=true;pieces=true".to_owned(),
            _ => format!("level=easy;puzzles={};seed={seed}", random.usize(1..8)),
        };
        let margins = random
            .bool()
            .then(|| [0; 4].map(|_| f64::from(random.u8(1..16))));
        let keys = [
            &pages,
            &margins
                .map(|sides| format!("margin={sides:?}"))
                .unwrap_or_default(),
            pick(
                random,
                &[
                    "",
                    "paper=letter",
                    "paper=a5",
                    "paper=6x9in",
                    "paper=a3",
                    "paper=400x160",
                ],
            ),
            pick(random, &["", "", "landscape=true", "portrait=true"]),
            pick(random, &["lang=ru", "lang=en"]),
            pick(random, &["", "", "orientation=pointy", "orientation=flat"]),
            pick(
                random,
                &[
                    "",
                    "",
                    "copies=2",
                    "qr=https://example.org/sea/;note=For a rainy day.",
                ],
            ),
        ]
        .join(";");
        let what = format!("{template} {keys}");
        match sheet(template, &keys).layout() {
            Ok(document) => {
                drawn += 1;
                for page in &document.pages() {
                    assert_printable(page, margins, &what);
                    assert_clear(page, &what);
                }
            }
            // A checkers board on its side has hardly any puzzles.
            Err(_) if template == "checkers-puzzles" && keys.contains("pointy") => {}
            Err(error) => assert!(error.to_string().contains("not fit"), "{what}: {error}"),
        }
    }
    assert!(drawn >= 7 * templates.len(), "only {drawn} were drawn");
}

#[test]
fn rules_and_pieces_are_printable_on_any_paper() {
    for (index, paper) in ["a6", "a5", "a4", "letter", "a3", "a1", "400x130", "95x200"]
        .into_iter()
        .enumerate()
    {
        for (template, extra) in [
            ("sea-battle", ""),
            ("checkers-1", "pieces=true"),
            ("checkers-2", "pieces=true"),
        ] {
            let keys = format!(
                "paper={paper};rules=true;lang={};{extra}",
                ["ru", "en"][index % 2]
            );
            for page in &made(template, &keys).pages()[1..] {
                assert_printable(page, None, &keys);
                assert_clear(page, &keys);
            }
        }
    }
}
