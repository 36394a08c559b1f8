//! Positions and moves as layers.

use super::{
    MoveKeys,
    engine::{MAX_JUMPS, Move, Piece, Position, Rules},
};
use crate::{
    config::{
        keys::{Requirement, requirements},
        spec::{FieldSpec, Selector},
    },
    content::{Figure, Layer, Look, Mark, Pen, Trace},
    diagnostic::{Diagnostic, Result},
    games::Annotation,
    i18n::say,
};

pub fn pieces(position: &Position<'_>) -> Vec<Layer> {
    let cells = position.rules.board.cells().iter().zip(&position.cells);
    cells
        .filter_map(|(&cell, piece)| {
            piece.map(|it| Layer::cells([cell], Look::marked(Mark::piece(it.dark, it.king))))
        })
        .collect()
}

/// An arrow along the move, and crosses on what it captures.
pub fn shown(rules: &Rules<'_>, played: &Move, pen: &Pen) -> [Layer; 2] {
    [
        Layer::through(&rules.cells(&played.path), pen.clone(), Trace::Jumps),
        Layer::cells(rules.cells(&played.captured), Look::struck()),
    ]
}

/// What one piece may do: its captures if it has any, or else its steps. `None` if there are too
/// many to list.
pub fn moves_of(position: &Position<'_>, from: usize) -> Option<Vec<Move>> {
    let captures = position.captures(from).ok()?;
    Some(if captures.is_empty() {
        position.steps(from).collect()
    } else {
        captures
    })
}

/// The key `moves`, which draws the legal moves of the pieces that it names.
pub struct Moves;

impl Annotation for Moves {
    fn key(&self) -> &'static str {
        MoveKeys::moves
    }

    fn requirements_met(&self) -> &'static [Requirement] {
        &[requirements::ADDRESSES, requirements::ARROWS]
    }

    fn draw(
        &self,
        field: &FieldSpec,
        figure: &mut Figure,
        selector: &Selector<'_>,
    ) -> Result<Vec<Diagnostic>> {
        let asked = field.keys::<MoveKeys>().moves.items();
        let Some(first) = asked.first() else {
            return Ok(Vec::new());
        };
        let rules = Rules::new(selector.board, 1);
        let pens = field.arrow_pens()?;
        let position = rules.position(figure.pick(|look| {
            let (dark, king) = look.mark?.as_piece()?;
            Some(Piece { dark, king })
        }));
        let mut left = MAX_JUMPS;
        for (cell, pen) in selector.many(&asked)?.into_iter().zip(pens.iter().cycle()) {
            let address = figure.address(cell);
            let index = selector.board.index(cell);
            let Some(from) = index.filter(|&from| position.cells[from].is_some()) else {
                return Err(first
                    .error(say!(no_piece_there, address))
                    .hint(say!(no_piece_there_hint)));
            };
            let Some(moves) = moves_of(&position, from).filter(|moves| moves.len() <= left) else {
                let error = first.error(say!(too_many_moves, address));
                return Err(error.hint(say!(too_many_moves_hint)));
            };
            left -= moves.len();
            figure
                .layers
                .extend(moves.iter().flat_map(|played| shown(&rules, played, pen)));
        }
        Ok(Vec::new())
    }
}
