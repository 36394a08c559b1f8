//! Sea battle on a honeycomb, from A. V. Litvinenko's book.

pub mod fleet;
pub mod packing;
mod placed;
mod rules;
pub mod seeded;
pub mod ships;

pub use self::placed::{ship_tables, ships_in};
use self::ships::Fleet;
use super::{Draft, Game, Play, Work, templates::template, variants};
use crate::{
    config::{
        keys::{ClassKeys, Keys, List, Requirement, Tables, keys, requirements},
        spec::Spec,
    },
    content::{Body, Card, Figure, Node, PageRun, Panel, Section, TextKind},
    diagnostic::Result,
    hex::Cell,
    i18n::{say, text},
};

pub const SEA_BATTLE: Requirement = Requirement(text!(needs_sea_battle));

keys!(FleetKeys in fleet_keys, Sheet {
    fleet: List = List, "4,3,3,2,2,2,1,1,1,1" .first().strict().requires(&[SEA_BATTLE]).form_top(14);
    ship_names: List = List, "boat, destroyer" .requires(&[SEA_BATTLE]);
    fleet_panel: bool = Switch, "false" .default("true").requires(&[SEA_BATTLE]);
});

keys!(PlacedKeys in placed_keys, Board {
    ship: Tables = Tables(ShipKeys::TOPIC), "" .first_field();
});

keys!(ShipKeys in ship_keys, Table {
    at: List = List, "9E > 8D" .names_cells();
    color: crate::geom::Color = Color, "lightblue";
    wrong: bool = Switch, "true";
    name: String = Line(crate::limits::LINE), "Cruiser";
    secret: bool = Switch, "true";
});

pub const GAME: Game = Game {
    name: "sea-battle",
    label: text!(sea_battle_label),
    topics: &[FleetKeys::TOPIC, PlacedKeys::TOPIC],
    templates: &[template!(
        "sea-battle",
        "sea-battle",
        text!(sea_battle_summary)
    )],
    read: SeaBattle::read,
    annotation: Some(&placed::PlacedShips),
    is_puzzle_book: false,
};

struct SeaBattle {
    fleet: Fleet,
    has_panel: bool,
    seed: Option<u64>,
    variants: Vec<String>,
    /// The players' names, for sheets that have no seeded fleet.
    names: Vec<String>,
    has_key: bool,
}

impl SeaBattle {
    fn read(spec: &Spec, work: &Work<'_>) -> Result<Box<dyn Play>> {
        let keys: &FleetKeys = spec.keys();
        let class: &ClassKeys = spec.keys();
        let seed = class.seed.get();
        let (mut variants, mut names) = (Vec::new(), Vec::new());
        if seed.is_some() {
            variants.extend(variants::read(spec, work)?.into_iter().map(|it| it.title));
        } else if class.names.is_given() {
            let all = variants::read(spec, work)?.into_iter();
            names.extend(all.map(|it| it.name.unwrap_or_default()));
        }
        // Two unnamed sheets are for two players, who must not see each other's fleet in an answer key.
        let is_class = variants.len() > 2 || class.names.is_given();
        let has_key = seed.is_some() && class.answers.get().unwrap_or(is_class);
        let has_panel = keys.fleet_panel.value() && spec.keeps(&keys.fleet_panel);
        let variants = if is_class || has_key {
            variants
        } else {
            Vec::new()
        };
        Ok(Box::new(Self {
            fleet: Fleet::read(keys)?,
            has_panel,
            seed,
            variants,
            names,
            has_key,
        }))
    }
}

impl Play for SeaBattle {
    fn variants(&self) -> Vec<String> {
        self.variants.clone()
    }

    fn names(&self) -> Vec<String> {
        self.names.clone()
    }

    fn panels(&self, spec: &Spec) -> Vec<Panel> {
        let heading = say!(enemy_fleet).of(spec.lang);
        let orientation = spec.fields[0].grid.orientation;
        let panel = || self.fleet.panel(heading, spec.lang, orientation);
        Vec::from_iter(self.has_panel.then(panel))
    }

    fn rules(&self, spec: &Spec, field: &Figure, example: Cell) -> Vec<Section> {
        rules::sections(spec.lang, field, example, &self.fleet)
    }

    fn finish(&self, spec: &Spec, draft: &mut Draft, work: &Work<'_>) -> Result<()> {
        let Body::Boards(boards) = &mut draft.content.runs[0].body else {
            return Ok(());
        };
        let field = &boards.figures[0].uncropped().into_owned();
        work.sink.warn(placed::beyond_fleet(
            &spec.fields[0],
            field,
            &self.fleet,
            work,
        )?);
        let fleets = seeded::fleets(
            &field.board,
            &self.fleet.lengths,
            self.seed,
            boards.sheets,
            work,
        )?;
        boards.variants = fleets
            .iter()
            .map(|fleet| fleet.iter().map(|ship| ships::hull(ship, None)).collect())
            .collect();
        if self.has_key {
            let blank = field.excerpt((*field.board).clone());
            let mut cards = Vec::new();
            for (index, ships) in boards.variants.iter().enumerate() {
                let title = self.variants.get(index).cloned().unwrap_or_default();
                let title = Node::Text(TextKind::Heading, title);
                cards.push(Card::answer(blank.clone().with(ships.clone()), None).node(title));
            }
            let body = Body::Flow(vec![Node::Grid(cards)]);
            let mut key = PageRun::titled(say!(teachers_key).of(spec.lang), body);
            key.paging.placing = crate::content::Placing::Answers;
            draft.content.runs.push(PageRun { bundle: 1, ..key });
        }
        Ok(())
    }

    fn requirements_met(&self) -> Vec<Requirement> {
        let mut met = vec![
            SEA_BATTLE,
            requirements::CHANCE,
            requirements::PUPILS,
            requirements::ADDRESSES,
        ];
        if self.seed.is_some() {
            met.push(requirements::VARIANTS);
        }
        met
    }

    /// Each player needs a sheet, so a kit has at least two.
    fn kit(&self, spec: &Spec) -> Option<Vec<(&'static str, &'static str)>> {
        let sheets = spec.sheets.unwrap_or(spec.setup.per_page);
        if sheets == 1 && self.variants.len().max(self.names.len()) < 2 {
            Some(vec![(ClassKeys::copies, "2")])
        } else {
            Some(Vec::new())
        }
    }
}
