//! The game on a sheet, and a user's own rules.

use super::{field::FieldSpec, table::Table, typed::Typed};
use crate::{
    diagnostic::{Result, say},
    geom::Color,
    limits,
};

const PALE_BLUE: Color = Color([0xd3, 0xe3, 0xf8]);

#[derive(Clone, Debug)]
pub enum Game {
    None,
    SeaBattle {
        /// Ship lengths, longest first; never empty.
        fleet: Vec<usize>,
        /// By length, from one cell.
        names: Vec<String>,
        seed: Option<u64>,
    },
    Checkers {
        start_rows: i32,
        crown_rows: i32,
        crown_fill: Option<Color>,
    },
}

impl Game {
    pub(super) fn read(table: &Table<'_, '_>) -> Result<Self> {
        let name = table.choice("game")?;
        if name != Some("sea-battle") {
            table.refuse("fleet")?;
            table.refuse("seed")?;
        }
        Ok(match name {
            Some("sea-battle") => {
                let names = table.list("ship-names", &[','])?.unwrap_or_default();
                let names = names.iter().map(Typed::shown).collect();
                Self::SeaBattle { fleet: fleet(table)?, names, seed: table.count("seed")? }
            }
            Some("checkers") => Self::Checkers {
                start_rows: table.count("start-rows")?.unwrap_or(1) as i32,
                crown_rows: table.count("crown-rows")?.unwrap_or(1) as i32,
                crown_fill: table.color("crown-color")?.unwrap_or(Some(PALE_BLUE)),
            },
            _ => Self::None,
        })
    }
}

fn fleet(table: &Table<'_, '_>) -> Result<Vec<usize>> {
    let ships = table.list("fleet", &[',', ';', ' ', '\u{a0}', '\n'])?.unwrap_or_default();
    let most = limits::SHIPS;
    if !(1..=most).contains(&ships.len()) {
        let message =
            say!("a fleet has from 1 ship to the limit of {most}", "во флоте должно быть от 1 до {most} кораблей");
        let hint = say!("list the ships' lengths: 3,2,2,1,1", "перечислите длины кораблей: 3,2,2,1,1");
        return Err(table.error("fleet", message).hint(hint));
    }
    let mut fleet = ships.iter().map(|ship| Ok(ship.count(1, limits::SHIP)? as usize)).collect::<Result<Vec<_>>>()?;
    fleet.sort_unstable_by(|a, b| b.cmp(a));
    Ok(fleet)
}

#[derive(Clone, Debug)]
pub struct SectionSpec {
    pub heading: Option<String>,
    pub text: String,
    pub diagrams: Vec<DiagramSpec>,
}

#[derive(Clone, Debug)]
pub struct DiagramSpec {
    pub field: FieldSpec,
    pub arrows: Vec<Typed>,
    pub moves: Vec<Typed>,
    pub around: Vec<Typed>,
}

impl SectionSpec {
    pub(super) fn read(table: &Table<'_, '_>) -> Result<Self> {
        let diagram = |table: &Table<'_, '_>| {
            let arrows = table.list("arrows", &[',', ';'])?.unwrap_or_default();
            let (moves, around) =
                (table.items("moves")?.unwrap_or_default(), table.items("around")?.unwrap_or_default());
            let field = FieldSpec::read(table, !(arrows.is_empty() && moves.is_empty() && around.is_empty()))?;
            if field.open_counts().contains(&true) {
                let message = say!("a diagram needs a size", "у схемы не указан размер");
                let hint = say!("give `map`, `size`, or `columns` and `rows`", "укажите map, size или columns и rows");
                return Err(table.error("shape", message).hint(hint));
            }
            Ok(DiagramSpec { field, arrows, moves, around })
        };
        Ok(Self {
            heading: table.text("heading")?,
            text: table.text("text")?.map(|text| paragraphs(&text)).unwrap_or_default(),
            diagrams: table.tables("diagram")?.iter().map(diagram).collect::<Result<_>>()?,
        })
    }
}

/// One line for each paragraph: a lone line break is a space.
fn paragraphs(text: &str) -> String {
    let lines: Vec<&str> = text.lines().map(str::trim).collect();
    let paragraphs = lines.split(|line| line.is_empty()).filter(|lines| !lines.is_empty());
    paragraphs.map(|lines| lines.join(" ")).collect::<Vec<_>>().join("\n")
}
