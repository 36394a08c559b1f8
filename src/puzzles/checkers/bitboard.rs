//! Bitboards: a position as three bitsets of cells, for a search that visits millions of positions.
//!
//! This move generator must list the same moves as [`Position::legal_moves`], in the same order, since a seed
//! picks moves by their indices in that list.

use crate::{
    games::checkers::engine::{DARK, LIGHT, MAX_JUMPS, Position, Rules},
    puzzles::book::cell_set::{MAX_CELLS, Set, members, set_of},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pieces {
    pub light: Set,
    pub dark: Set,
    pub kings: Set,
    pub dark_moves: bool,
}

/// `from` and `to` each have exactly one bit set.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Move {
    pub from: Set,
    pub to: Set,
    pub captured: Set,
}

/// A cell's neighbours, and the cells one and two steps away in each direction (empty off the board).
#[derive(Clone, Copy, Default)]
struct Neighbourhood {
    neighbours: Set,
    next: [Set; 6],
    after_next: [Set; 6],
}

/// The precomputed tables for generating moves on one board.
pub struct Bitboard {
    cells: Box<[Neighbourhood; MAX_CELLS]>,
    /// The directions in which men step. This and `crowning` are indexed by side: light, then dark.
    forward_ways: [Vec<usize>; 2],
    crowning: [Set; 2],
}

/// A capture that is under way.
#[derive(Clone, Copy)]
struct Chain {
    so_far: Move,
    /// The enemies that have not been jumped.
    prey: Set,
    /// The occupied cells. Captured pieces stay on the board until the move ends.
    taken: Set,
}

/// The rules in Litvinenko's book do not say how the game goes on from this position.
struct LeftOpen;

impl Pieces {
    pub fn of(position: &Position<'_>) -> Self {
        let set =
            |cells: &mut dyn Iterator<Item = usize>| cells.fold(0, |set, cell| set | 1 << cell);
        let is_king = |&cell: &usize| position.cells[cell].is_some_and(|piece| piece.king);
        Self {
            light: set(&mut position.side(false)),
            dark: set(&mut position.side(true)),
            kings: set(&mut (0..position.cells.len()).filter(is_king)),
            dark_moves: position.dark_moves,
        }
    }

    /// Converts to the engine's position. It assumes that there are no kings, and that light is to move.
    pub fn position<'a>(&self, rules: &'a Rules<'a>) -> Position<'a> {
        let placed =
            |set: Set, piece| members(set).map(move |cell| (rules.board.cells()[cell], piece));
        rules.position(placed(self.light, LIGHT).chain(placed(self.dark, DARK)))
    }

    /// The pieces of the side to move, and those of the other side.
    fn sides(&self) -> (Set, Set) {
        if self.dark_moves {
            (self.dark, self.light)
        } else {
            (self.light, self.dark)
        }
    }
}

impl Bitboard {
    pub fn new(rules: &Rules<'_>) -> Self {
        let board = rules.board;
        let steps = board.orientation().steps();
        let mut cells = Box::new([Neighbourhood::default(); MAX_CELLS]);
        for (round, &cell) in cells.iter_mut().zip(board.cells()) {
            *round = Neighbourhood {
                neighbours: set_of(board, board.neighbours(cell)),
                next: steps.map(|step| set_of(board, [cell.step(step)])),
                after_next: steps.map(|step| set_of(board, board.ray(cell, step).nth(1))),
            };
        }
        let ways = |down: i32| Vec::from_iter((0..6).filter(|&way| steps[way].1.signum() == down));
        let crowning = |dark: bool| {
            let cells = (0..board.cells().len()).filter(|&cell| rules.crowns(dark, cell));
            cells.fold(0, |set, cell| set | 1 << cell)
        };
        Self {
            cells,
            forward_ways: [ways(-1), ways(1)],
            crowning: [crowning(false), crowning(true)],
        }
    }

    /// The neighbourhood of the lowest cell of `set`.
    fn round(&self, set: Set) -> &Neighbourhood {
        &self.cells[set.trailing_zeros() as usize % MAX_CELLS]
    }

    pub fn after(&self, pieces: &Pieces, played: &Move) -> Pieces {
        let moved = played.from ^ played.to;
        let mut after = Pieces {
            light: pieces.light & !played.captured,
            dark: pieces.dark & !played.captured,
            kings: pieces.kings & !played.captured,
            dark_moves: !pieces.dark_moves,
        };
        if pieces.dark_moves {
            after.dark ^= moved;
        } else {
            after.light ^= moved;
        }
        if pieces.kings & played.from != 0 {
            after.kings ^= moved;
        }
        after.kings |= played.to & self.crowning[usize::from(pieces.dark_moves)];
        after
    }

    /// Whether the side to move has a capture.
    pub fn can_capture(&self, pieces: &Pieces) -> bool {
        let (own, enemy) = pieces.sides();
        let taken = own | enemy;
        singles(own & !pieces.kings).any(|man| self.man_can_jump(man, enemy, taken))
            || singles(own & pieces.kings).any(|king| self.king_can_jump(king, enemy, taken))
    }

    fn man_can_jump(&self, man: Set, enemy: Set, taken: Set) -> bool {
        let round = self.round(man);
        round.neighbours & enemy != 0
            && (0..6).any(|way| round.next[way] & enemy != 0 && round.after_next[way] & !taken != 0)
    }

    fn king_can_jump(&self, king: Set, enemy: Set, taken: Set) -> bool {
        (0..6).any(|way| {
            let last_free = self.slide(king, way, taken).last().unwrap_or(king);
            let round = self.round(last_free);
            round.next[way] & enemy != 0 && round.after_next[way] & !taken != 0
        })
    }

    /// The empty cells in a line beyond `from`.
    fn slide(&self, from: Set, way: usize, taken: Set) -> impl Iterator<Item = Set> {
        let next = move |&at: &Set| Some(self.round(at).next[way] & !taken).filter(|&to| to != 0);
        std::iter::successors(next(&from), next)
    }

    /// Adds the legal moves to `moves`. It adds none if the rules leave them open (see [`LeftOpen`]): when a
    /// king can capture, or a man is crowned in the middle of a capture.
    pub fn list_moves(&self, pieces: &Pieces, moves: &mut Vec<Move>) {
        let start = moves.len();
        match self.list_captures(pieces, moves) {
            Err(LeftOpen) => moves.truncate(start),
            Ok(()) if moves.len() == start => self.list_steps(pieces, moves),
            Ok(()) => {}
        }
    }

    fn list_steps(&self, pieces: &Pieces, moves: &mut Vec<Move>) {
        let (own, enemy) = pieces.sides();
        let taken = own | enemy;
        for from in singles(own) {
            let step = |to: Set| Move {
                from,
                to,
                captured: 0,
            };
            if from & pieces.kings != 0 {
                moves.extend(
                    (0..6)
                        .flat_map(|way| self.slide(from, way, taken))
                        .map(step),
                );
                continue;
            }
            let round = self.round(from);
            for &way in &self.forward_ways[usize::from(pieces.dark_moves)] {
                let to = round.next[way] & !taken;
                if to != 0 {
                    moves.push(step(to));
                }
            }
        }
    }

    fn list_captures(&self, pieces: &Pieces, moves: &mut Vec<Move>) -> Result<(), LeftOpen> {
        let (own, enemy) = pieces.sides();
        let taken = own | enemy;
        if singles(own & pieces.kings).any(|king| self.king_can_jump(king, enemy, taken)) {
            return Err(LeftOpen);
        }
        let crowning = self.crowning[usize::from(pieces.dark_moves)];
        for from in singles(own & !pieces.kings) {
            if self.man_can_jump(from, enemy, taken) {
                let chain = Chain {
                    so_far: Move {
                        from,
                        to: from,
                        captured: 0,
                    },
                    prey: enemy,
                    taken: taken & !from,
                };
                self.carry_on(chain, crowning, moves)?;
            }
        }
        Ok(())
    }

    /// Adds each way to finish `chain`, by depth-first search.
    fn carry_on(&self, chain: Chain, crowning: Set, moves: &mut Vec<Move>) -> Result<(), LeftOpen> {
        let Chain {
            so_far,
            prey,
            taken,
        } = chain;
        let is_crowned = so_far.captured != 0 && so_far.to & crowning != 0;
        let round = self.round(so_far.to);
        let mut goes_on = false;
        for way in 0..6 {
            let jumped = round.next[way] & prey;
            let to = round.after_next[way] & !taken;
            if jumped == 0 || to == 0 {
                continue;
            }
            if is_crowned || moves.len() > MAX_JUMPS {
                return Err(LeftOpen);
            }
            goes_on = true;
            let longer = Chain {
                so_far: Move {
                    to,
                    captured: so_far.captured | jumped,
                    ..so_far
                },
                prey: prey & !jumped,
                taken,
            };
            self.carry_on(longer, crowning, moves)?;
        }
        if is_crowned && self.king_can_jump(so_far.to, prey, taken & !so_far.captured) {
            return Err(LeftOpen);
        }
        if !goes_on {
            moves.push(so_far);
        }
        Ok(())
    }
}

/// Each cell of `set` as a set of its own, lowest first.
fn singles(mut set: Set) -> impl Iterator<Item = Set> {
    std::iter::from_fn(move || {
        let lowest = set & set.wrapping_neg();
        set ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}

#[cfg(test)]
#[test]
fn random_games_have_the_engines_moves_in_its_order() {
    use crate::{
        games::{
            checkers::engine::{Piece, home},
            random::Random,
        },
        hex::{Board, Orientation, Shape},
    };
    let mut with_kings = 0;
    for orientation in [Orientation::Flat, Orientation::Pointy] {
        let board = Board::new(Shape::rectangle(6, 7), orientation).unwrap();
        let rules = Rules::new(&board, 1);
        let bitboard = Bitboard::new(&rules);
        let men = |dark| home(&board, 2, dark).map(move |cell| (cell, Piece { dark, king: false }));
        for game in 0..100 {
            let mut random = Random::new(1, game);
            let mut position = rules.position(men(false).chain(men(true)));
            for _ in 0..200 {
                let pieces = Pieces::of(&position);
                let mut moves = Vec::new();
                bitboard.list_moves(&pieces, &mut moves);
                let legal = position.legal_moves().unwrap();
                let captures = legal.iter().any(|played| !played.captured.is_empty());
                assert_eq!(bitboard.can_capture(&pieces), captures);
                if moves.is_empty() {
                    // Only a capture can be left open.
                    assert!(legal.is_empty() || captures);
                    break;
                }
                let quick = moves.iter().map(|played| bitboard.after(&pieces, played));
                let slow = legal
                    .iter()
                    .map(|played| Pieces::of(&position.apply(played)));
                assert_eq!(Vec::from_iter(quick), Vec::from_iter(slow));
                with_kings += usize::from(pieces.kings != 0);
                position = position.apply(&legal[random.below(legal.len())]);
            }
        }
    }
    assert!(with_kings > 100);
}
