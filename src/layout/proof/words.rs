//! What lies beneath each line of words, and whether anything crosses it.

use crate::{
    geom::{Color, Path, Point, Rect, Size},
    page::{Drawing, Item, PrintLayer},
};

pub struct Word {
    pub group: usize,
    pub item: usize,
    /// Its place in painting order.
    order: usize,
    ink: Rect,
    has_halo: bool,
    /// Under its left, its middle and its right.
    grounds: [Color; 3],
    pub is_touched: bool,
}

impl Word {
    pub fn grounds(&self) -> &[Color] {
        &self.grounds
    }

    fn samples(&self) -> [Point; 3] {
        [0.15, 0.5, 0.85].map(|share| {
            Point::new(
                self.ink.left + share * self.ink.size().w,
                self.ink.centre().y,
            )
        })
    }
}

/// The words of a drawing, filed by the squares of a grid that they reach, so that each shape meets only those near it.
pub struct Words {
    words: Vec<Word>,
    all: Rect,
    square: f64,
    across: usize,
    squares: Vec<Vec<u32>>,
}

impl Words {
    pub fn survey(drawing: &Drawing, paper: Color) -> Vec<Word> {
        let in_order = || {
            let groups = PrintLayer::ALL.into_iter().flat_map(|print_layer| {
                drawing
                    .groups
                    .iter()
                    .enumerate()
                    .filter(move |(_, it)| it.print_layer == print_layer)
            });
            groups
                .flat_map(|(group, own)| {
                    own.items
                        .iter()
                        .enumerate()
                        .map(move |(index, item)| (group, index, item))
                })
                .enumerate()
        };
        let word = |(order, (group, item, own)): (usize, (usize, usize, &Item))| {
            let Item::Text(run) = own else { return None };
            let (has_halo, grounds) = (run.halo.is_some(), [run.halo.unwrap_or(paper); 3]);
            // Letters do not fill the corners of their bounds.
            Some(Word {
                group,
                item,
                order,
                ink: run.ink().grown(-0.02 * run.size),
                has_halo,
                grounds,
                is_touched: false,
            })
            .filter(|word| !word.ink.is_empty())
        };
        let mut words = Self::file(in_order().filter_map(word).collect());
        for (order, (_, _, item)) in
            in_order().filter(|(_, (group, ..))| !drawing.groups[*group].name.ends_with("halos"))
        {
            words.meet(item, Point::ZERO, order);
        }
        words.words
    }

    fn file(words: Vec<Word>) -> Self {
        let all = if words.is_empty() {
            Rect::new(Point::ZERO, Size::default())
        } else {
            Rect::of_all(words.iter().map(|word| word.ink))
        };
        let square = (all.size().w * all.size().h / (words.len() + 1) as f64)
            .sqrt()
            .max(all.size().w.max(all.size().h) / 4000.0)
            .max(0.1);
        let (across, down) = (
            (all.size().w / square) as usize + 1,
            (all.size().h / square) as usize + 1,
        );
        let mut filed = Self {
            words,
            all,
            square,
            across,
            squares: vec![Vec::new(); across * down],
        };
        for index in 0..filed.words.len() {
            filed
                .reached(filed.words[index].ink)
                .for_each(|square| filed.squares[square].push(index as u32));
        }
        filed
    }

    fn reached(&self, rect: Rect) -> impl Iterator<Item = usize> + use<> {
        let place = |point: Point| {
            let from = self.all.nearest(point) - self.all.corner();
            (
                (from.x / self.square) as usize,
                (from.y / self.square) as usize,
            )
        };
        let ((left, top), (right, bottom), across) =
            (place(rect.corner()), place(rect.corners()[2]), self.across);
        let rows = if rect.meets(self.all) {
            top..bottom + 1
        } else {
            0..0
        };
        rows.flat_map(move |row| (left..=right).map(move |column| row * across + column))
    }

    fn near(&self, rect: Rect) -> Vec<usize> {
        let found = self
            .reached(rect)
            .flat_map(|square| &self.squares[square])
            .map(|&index| index as usize);
        let mut found: Vec<usize> = found
            .filter(|&index| self.words[index].ink.meets(rect))
            .collect();
        found.sort_unstable();
        found.dedup();
        found
    }

    /// Notes what `item`, moved by `at`, does to the words.
    fn meet(&mut self, item: &Item, at: Point, order: usize) {
        if let Item::Stamps(stamp, places) = item {
            for &place in places {
                if !self.near(stamp.ink.moved(at + place)).is_empty() {
                    stamp
                        .items
                        .iter()
                        .for_each(|item| self.meet(item, at + place, order));
                }
            }
            return;
        }
        let near = self.near(item.ink().moved(at));
        match item {
            _ if near.is_empty() => {}
            Item::Text(_) => {
                let own = near
                    .iter()
                    .find(|&&index| self.words[index].order == order)
                    .map(|&index| self.words[index].ink);
                for word in near.into_iter().filter(|_| own.is_some()) {
                    let word = &mut self.words[word];
                    word.is_touched |=
                        word.order < order && own.is_some_and(|ink| ink.meets(word.ink));
                }
            }
            Item::Fill(path, color) => {
                self.paint(&near, at, order, |point| {
                    if path.covers(point) {
                        *color
                    } else {
                        Color::CLEAR
                    }
                });
                self.cross(path, 0.0, at, order);
            }
            Item::Stroke(path, stroke) => self.cross(path, stroke.width / 2.0, at, order),
            Item::Picture(picture, rect, clip) => {
                let is_shown = |point: Point| clip.as_ref().is_none_or(|clip| clip.covers(point));
                self.paint(&near, at, order, |point| {
                    if is_shown(point) {
                        picture.color_at(*rect, point)
                    } else {
                        Color::CLEAR
                    }
                });
            }
            Item::Stamps(..) => {}
        }
    }

    fn paint(
        &mut self,
        near: &[usize],
        at: Point,
        order: usize,
        color_at: impl Fn(Point) -> Color,
    ) {
        for &index in near {
            let word = &mut self.words[index];
            if word.order > order && !word.has_halo {
                let samples = word.samples();
                word.grounds
                    .iter_mut()
                    .zip(samples)
                    .for_each(|(ground, point)| *ground = color_at(point - at).over(*ground));
            }
        }
    }

    /// Notes the words that a line along `path`, reaching `reach` to either side, crosses.
    fn cross(&mut self, path: &Path, reach: f64, at: Point, order: usize) {
        for (from, to) in path.chords().map(|(from, to)| (from + at, to + at)) {
            for square in self.reached(Rect::around([from, to]).grown(reach)) {
                for &index in &self.squares[square] {
                    let word = &mut self.words[index as usize];
                    // A square pen would reach further at the corners than the round one does.
                    let is_parted = word.has_halo && word.order > order;
                    word.is_touched |=
                        !is_parted && word.ink.grown(0.7 * reach).cut((from, to)).is_some();
                }
            }
        }
    }
}
