//! Checkers on a honeycomb, from A. V. Litvinenko's book.

pub mod engine;
pub mod figures;
mod rules;

use std::collections::BTreeSet;

use self::engine::home;
use super::{Game, PieceSheet, Play, Work, templates::template};
use crate::{
    config::{
        Value,
        keys::{
            Keys, List, PageKeys, Requirement, ShapeKeys, keys,
            requirements::{ADDRESSES, BOARD_PAGE},
        },
        spec::{Selector, Spec},
    },
    content::{Figure, Icon, Layer, Look, Mark, Panel, Priority, Section},
    diagnostic::{Diagnostic, Result},
    geom::Color,
    hex::{Board, Cell},
    i18n::{say, text},
    limits,
};

pub const CHECKERS: Requirement = Requirement(text!(needs_checkers));
pub const USUAL_START: Requirement = Requirement(text!(needs_usual_start));

keys!(CheckersKeys in checkers_keys, Sheet {
    start_rows: i32 = Count(0, limits::SIDE), "2" .default("1").requires(&[CHECKERS, USUAL_START]);
    crown_rows: i32 = Count(1, limits::SIDE), "1" .default("1").requires(&[CHECKERS]);
    crown_color: Color = Color, "lightblue" .default("#d3e3f8").requires(&[CHECKERS]);
    light: List = List, "3G, 5G" .names_cells().requires(&[CHECKERS, BOARD_PAGE]);
    dark: List = List, "4D" .names_cells().requires(&[CHECKERS, BOARD_PAGE]);
    light_kings: List = List, "1A" .names_cells().requires(&[CHECKERS, BOARD_PAGE]);
    dark_kings: List = List, "7M" .names_cells().requires(&[CHECKERS, BOARD_PAGE]);
});

keys!(MoveKeys in move_keys, Board {
    moves: List = List, "3C" .names_cells().first_field();
});

pub const GAME: Game = Game {
    name: "checkers",
    label: text!(checkers_label),
    topics: &[CheckersKeys::TOPIC, MoveKeys::TOPIC],
    templates: &[
        template!("checkers-1", "checkers", text!(checkers_1_summary)),
        template!("checkers-2", "checkers", text!(checkers_2_summary)),
    ],
    read: |spec, _: &Work<'_>| Ok(Box::new(Checkers::read(spec))),
    annotation: Some(&figures::Moves),
    is_puzzle_book: false,
};

pub struct Checkers {
    /// How many rows each side's men start on. Zero if the file gives a position of its own.
    pub start_rows: i32,
    pub crown_rows: i32,
    pub crown_fill: Option<Color>,
    position: Vec<(Mark, Vec<Value>)>,
}

impl Checkers {
    fn read(spec: &Spec) -> Self {
        let keys: &CheckersKeys = spec.keys();
        let sides = [
            (Mark::Light, &keys.light),
            (Mark::Dark, &keys.dark),
            (Mark::LightKing, &keys.light_kings),
            (Mark::DarkKing, &keys.dark_kings),
        ];
        if sides.iter().all(|(_, cells)| cells.rank().is_none()) {
            return Self::at_start(keys);
        }
        let position = sides.iter().map(|(mark, cells)| (*mark, cells.items()));
        Self::new(keys, 0, position.collect())
    }

    /// The game in its usual starting position, whatever pieces the file names.
    pub fn at_start(keys: &CheckersKeys) -> Self {
        Self::new(keys, keys.start_rows.value(), Vec::new())
    }

    fn new(keys: &CheckersKeys, start_rows: i32, position: Vec<(Mark, Vec<Value>)>) -> Self {
        let crown_fill =
            Some(keys.crown_color.value()).filter(|&color| color != Color::TRANSPARENT);
        Self {
            start_rows,
            crown_rows: keys.crown_rows.value(),
            crown_fill,
            position,
        }
    }

    pub fn check_room(&self, board: &Board) -> Result<()> {
        let each = self.start_rows.max(self.crown_rows);
        let lines = board.bounds().1.y - board.bounds().0.y + 1;
        if 2 * each < lines {
            return Ok(());
        }
        let keys = [
            CheckersKeys::start_rows,
            CheckersKeys::crown_rows,
            ShapeKeys::rows,
            ShapeKeys::size,
            ShapeKeys::map,
        ];
        let error = Diagnostic::error(say!(board_too_short, each, lines));
        Err(error.about(&keys).hint(say!(board_too_short_hint)))
    }

    pub fn crowning(&self, board: &Board) -> Layer {
        self.crowning_of(board, self.crown_rows)
    }

    /// The layer of crowning cells, if `rows` rows at each end crown.
    pub fn crowning_of(&self, board: &Board, rows: i32) -> Layer {
        let cells = [false, true]
            .into_iter()
            .flat_map(|dark| home(board, rows, dark));
        Layer::cells(
            cells,
            Look {
                fill: self.crown_fill,
                has_crown: true,
                ..Look::default()
            },
        )
    }
}

/// The cells of the `layers` whose look satisfies `is_meant`.
fn cells_with(layers: &[Layer], is_meant: fn(&Look) -> bool) -> BTreeSet<Cell> {
    let mut all = BTreeSet::new();
    for layer in layers {
        if let Layer::Cells(cells, look) = layer
            && is_meant(look)
        {
            all.extend(cells);
        }
    }
    all
}

impl Play for Checkers {
    fn panels(&self, spec: &Spec) -> Vec<Panel> {
        if spec.wording.legend == Some(false) {
            return Vec::new();
        }
        let mut entries = Vec::new();
        if self.start_rows > 0 {
            let men = Icon::Marks(vec![Mark::Light, Mark::Dark]);
            entries.push((men, say!(starting_cells).of(spec.lang)));
        }
        let crown = Icon::Marks(vec![Mark::Crown]);
        entries.push((crown, say!(crowning_cells).of(spec.lang)));
        vec![Panel {
            priority: Priority::Low,
            ..Panel::legend(entries)
        }]
    }

    fn set_up(&self, spec: &Spec, field: &mut Figure, selector: &Selector<'_>) -> Result<()> {
        let board = selector.board;
        self.check_room(board)?;
        // A piece or a colour that the file gives to a cell is not covered by the usual ones.
        let own = &field.layers[spec.fields[0].fill.iter().flatten().count()..];
        let marked = cells_with(own, |look| look.mark.is_some());
        let filled = cells_with(own, |look| look.fill.is_some_and(Color::is_opaque));
        for dark in [false, true] {
            let start = home(board, self.start_rows, dark);
            field.paint(
                start.filter(|cell| !marked.contains(cell)),
                Look {
                    is_small: true,
                    ..Look::marked(Mark::piece(dark, false))
                },
            );
        }
        for (mark, cells) in &self.position {
            field.paint(selector.many(cells)?, Look::marked(*mark));
        }
        if let Layer::Cells(cells, look) = self.crowning(board) {
            let (own, plain): (Vec<Cell>, Vec<Cell>) =
                cells.into_iter().partition(|cell| filled.contains(cell));
            field.paint(plain, look.clone());
            if !own.is_empty() {
                field.paint(own, Look { fill: None, ..look });
            }
        }
        Ok(())
    }

    fn without_pieces(&self) -> &'static [(&'static str, &'static str)] {
        &[
            (CheckersKeys::light, ""),
            (CheckersKeys::dark, ""),
            (CheckersKeys::light_kings, ""),
            (CheckersKeys::dark_kings, ""),
            (CheckersKeys::start_rows, "0"),
        ]
    }

    fn rules(&self, spec: &Spec, field: &Figure, _: Cell) -> Vec<Section> {
        rules::sections(spec.lang, field, self)
    }

    fn kit(&self, _: &Spec) -> Option<Vec<(&'static str, &'static str)>> {
        Some(vec![(PageKeys::pieces, "true")])
    }

    fn piece_sheet(&self) -> Option<PieceSheet> {
        Some(PieceSheet {
            title: say!(checkers_pieces),
            instructions: say!(checkers_pieces_text),
            has_backs: true,
        })
    }

    fn requirements_met(&self) -> Vec<Requirement> {
        if self.position.is_empty() {
            vec![CHECKERS, USUAL_START]
        } else {
            vec![CHECKERS, ADDRESSES]
        }
    }
}
