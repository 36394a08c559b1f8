//! Writes a sea-battle sheet for each pupil, named and with a fleet already placed:
//! `cargo run --example classroom -- Anna Boris`.

use hexsheet::Sheet;

const LESSON: &str = r#"
template = "sea-battle"
lang = "en"
columns = 7
rows = 7
fleet = [3, 2, 2, 1, 1]
"#;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let lesson = Sheet::from_toml("lesson", LESSON)?;
    for (number, name) in (1..).zip(std::env::args().skip(1)) {
        let document = lesson
            .clone()
            .set("subtitle", format!("For {name}"))?
            .set("seed", number)?
            .layout()?;
        document
            .warnings()
            .iter()
            .for_each(|warning| eprintln!("{warning}"));
        std::fs::write(format!("pupil-{number}.pdf"), document.pdf()?)?;
    }
    Ok(())
}
