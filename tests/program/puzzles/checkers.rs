//! The whole game tree of each puzzle, under the rules that the rules page prints.

use super::*;

/// Each piece: whether it is light, and whether it is a king.
type Pieces = BTreeMap<At, (bool, bool)>;

struct Game(BTreeSet<At>);

impl Game {
    fn ray(&self, from: At, way: At, is_king: bool) -> Vec<At> {
        (1..if is_king { 20 } else { 2 })
            .map(|n| (from.0 + n * way.0, from.1 + n * way.1))
            .take_while(|at| self.0.contains(at))
            .collect()
    }

    /// `rest` lacks the piece that moves.
    fn chains(
        &self,
        rest: &Pieces,
        piece: (bool, bool),
        path: Vec<At>,
        taken: Vec<At>,
    ) -> Vec<(Vec<At>, Vec<At>)> {
        let mut longer = Vec::new();
        for way in WAYS {
            let met = self
                .ray(path[path.len() - 1], way, piece.1)
                .into_iter()
                .find(|at| rest.contains_key(at));
            let Some(prey) = met.filter(|at| rest[at].0 != piece.0 && !taken.contains(at)) else {
                continue;
            };
            for to in self
                .ray(prey, way, piece.1)
                .into_iter()
                .take_while(|at| !rest.contains_key(at))
            {
                longer.extend(self.chains(
                    rest,
                    piece,
                    [&path[..], &[to]].concat(),
                    [&taken[..], &[prey]].concat(),
                ));
            }
        }
        if longer.is_empty() && !taken.is_empty() {
            vec![(path, taken)]
        } else {
            longer
        }
    }

    fn moves(&self, pieces: &Pieces, is_light: bool) -> Vec<(Vec<At>, Pieces)> {
        let mut captures = Vec::new();
        let mut steps = Vec::new();
        for (&from, &piece) in pieces.iter().filter(|(_, piece)| piece.0 == is_light) {
            let mut rest = pieces.clone();
            rest.remove(&from);
            let after = |(path, taken): (Vec<At>, Vec<At>)| {
                let to = path[path.len() - 1];
                let own = (
                    to,
                    (is_light, piece.1 || to.1 == if is_light { 1 } else { 13 }),
                );
                (
                    path,
                    rest.clone()
                        .into_iter()
                        .filter(|(at, _)| !taken.contains(at))
                        .chain([own])
                        .collect(),
                )
            };
            captures.extend(
                self.chains(&rest, piece, vec![from], Vec::new())
                    .into_iter()
                    .map(after),
            );
            let ways = WAYS
                .into_iter()
                .filter(|way| piece.1 || (way.1 < 0) == is_light);
            let free = ways.flat_map(|way| {
                self.ray(from, way, piece.1)
                    .into_iter()
                    .take_while(|at| !rest.contains_key(at))
            });
            steps.extend(free.map(|to| after((vec![from, to], Vec::new()))));
        }
        if captures.is_empty() { steps } else { captures }
    }

    fn winning_moves(&self, pieces: &Pieces, count: u64) -> Vec<Vec<At>> {
        let wins = |after: &Pieces| {
            let is_lost =
                |(_, next): &(Vec<At>, Pieces)| !self.winning_moves(next, count - 1).is_empty();
            after.values().all(|piece| piece.0)
                || (count > 1 && self.moves(after, false).iter().all(is_lost))
        };
        self.moves(pieces, true)
            .into_iter()
            .filter(|(_, after)| wins(after))
            .map(|(path, _)| path)
            .collect()
    }
}

fn start(puzzle: &Puzzle) -> Pieces {
    let side = |name: &str| {
        let cells: Vec<At> = puzzle.cells(&puzzle.0[name]);
        let is_light = name == "light";
        cells.into_iter().map(move |at| (at, (is_light, false)))
    };
    side("light").chain(side("dark")).collect()
}

#[test]
fn one_first_move_wins_in_the_moves_given_and_none_sooner() {
    let puzzles = Puzzle::all("checkers-puzzles --puzzles 15 --seed 4");
    assert_eq!(
        puzzles
            .iter()
            .map(|it| it.0["moves"].as_u64().unwrap())
            .collect::<Vec<_>>(),
        [[1; 5], [2; 5], [3; 5]].concat()
    );
    for puzzle in puzzles {
        let game = Game(puzzle.board().into_values().collect());
        let count = puzzle.0["moves"].as_u64().unwrap();
        let mut pieces = start(&puzzle);
        let line: Vec<Vec<At>> = puzzle.0["solution"]
            .as_array()
            .unwrap()
            .iter()
            .map(|played| puzzle.cells(played))
            .collect();
        assert_eq!(
            game.winning_moves(&pieces, count),
            line[..1],
            "{}",
            puzzle.0["solution"]
        );
        assert!(count == 1 || game.winning_moves(&pieces, count - 1).is_empty());
        for (turn, played) in line.iter().enumerate() {
            pieces = game
                .moves(&pieces, turn % 2 == 0)
                .into_iter()
                .find(|(path, _)| path == played)
                .expect("a legal move")
                .1;
        }
        assert!(line.len() as u64 == 2 * count - 1 && pieces.values().all(|piece| piece.0));
    }
}

#[test]
fn a_starter_has_one_capture_of_one_or_two_jumps_which_takes_all() {
    for puzzle in Puzzle::all("checkers-puzzles --level starter --puzzles 40") {
        let game = Game(puzzle.board().into_values().collect());
        let moves = game.moves(&start(&puzzle), true);
        let [(path, after)] = &moves[..] else {
            panic!("{}", puzzle.0["solution"])
        };
        assert!(path.len() <= 3 && after.values().all(|piece| piece.0));
    }
}

#[test]
fn no_jump_comes_twice_in_a_starters_book() {
    let book = Puzzle::all("checkers-puzzles --level starter");
    let jumps = BTreeSet::from_iter(book.iter().map(|it| it.0["solution"].to_string()));
    assert_eq!(jumps.len(), book.len());
}

/// The key of one puzzle, with each move as its cells joined by `|`.
struct Key<'a> {
    game: Game,
    puzzle: &'a Puzzle,
    text: String,
}

impl Key<'_> {
    fn written(&self, path: &[At]) -> String {
        let board = self.puzzle.board();
        let address = |at: &At| printed(board.iter().find(|(_, place)| *place == at).unwrap().0);
        Vec::from_iter(path.iter().map(address)).join("|")
    }

    /// Plays light's move `number`, with which `text` starts, and then every reply.
    fn follow(&self, pieces: &Pieces, text: &str, number: u64) {
        let moves = self.game.moves(pieces, true);
        let first_word = text.split(' ').next().unwrap();
        let is_told = |(path, _): &&(Vec<At>, Pieces)| self.written(path) == first_word;
        let (_, after) = moves.iter().find(is_told).expect(&self.text);
        if after.values().all(|piece| piece.0) {
            return;
        }
        assert!(
            number < self.puzzle.0["moves"].as_u64().unwrap(),
            "{}",
            self.text
        );
        // Each part ends with the replies that the next part's move is for.
        let parts = Vec::from_iter(text.split(&format!(" {}. ", number + 1)));
        let replies = |part: &str| {
            let start = ["If ", "After any"]
                .map(|words| part.rfind(words))
                .into_iter()
                .max();
            part[start.flatten().unwrap()..].to_owned()
        };
        for (reply, next) in self.game.moves(after, false) {
            let is_for_it = |pair: &&[&str]| {
                let replies = replies(pair[0]);
                replies.starts_with("After")
                    || replies
                        .split([' ', ','])
                        .any(|word| word == self.written(&reply))
            };
            let pair = parts.windows(2).find(is_for_it).expect(&self.text);
            self.follow(&next, pair[1], number + 1);
        }
    }
}

#[test]
fn the_printed_key_wins_against_every_defence_and_a_hint_names_the_piece() {
    let line = "checkers-puzzles --puzzles 18 --seed 11 --lang en";
    let pages = pages(line);
    let answers = part(&pages, "Answers")
        .replace(" – ", "|")
        .replace(" × ", "|");
    let hints = part(&pages, "Hints");
    let puzzles = Puzzle::all(line);
    let told = Vec::from_iter(answers.split("Puzzle ").zip(hints.split("Puzzle ")).skip(1));
    assert_eq!(told.len(), puzzles.len());
    for (puzzle, (answer, hint)) in puzzles.iter().zip(told) {
        let mover = printed(puzzle.0["solution"][0][0].as_str().unwrap());
        assert_has(hint, &[&format!("piece on {mover}.")]);
        let text = answer[answer.find(&format!("{mover}|")).unwrap()..].to_owned();
        let key = Key {
            game: Game(puzzle.board().into_values().collect()),
            puzzle,
            text,
        };
        key.follow(&start(puzzle), &key.text, 1);
    }
    assert_has(
        &part(&pages, "How to solve"),
        &["up the page", "with a dash", "with a cross", "crown"],
    );
}
