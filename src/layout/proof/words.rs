//! What lies beneath each line of words, and whether anything crosses it.

use std::{iter::successors, num::NonZeroU32};

use crate::{
    geom::{Color, Path, Point, Rect},
    page::{Drawing, Item, Role, Stamp},
};

/// The most unreadably small runs that are surveyed. They cause a warning anyway.
const MAX_UNREADABLE: usize = 20_000;

/// A fill with more words than this near it is tested with `Path::coverage`, which is faster in bulk.
const FEW_WORDS: usize = 6;

pub struct Word {
    pub group: usize,
    pub item: usize,
    /// The background colours under the word's left, middle and right.
    pub grounds: [Color; 3],
    pub is_touched: bool,
    /// The word's index in painting order.
    order: usize,
    ink: Rect,
    has_halo: bool,
}

/// Finds the background of each line of words in `drawing`, on `paper`, and whether anything touches it.
pub fn survey(drawing: &Drawing, paper: Color) -> Vec<Word> {
    let mut groups = Vec::from_iter(drawing.groups.iter().enumerate());
    groups.retain(|(_, group)| {
        !matches!(group.role, Role::Halos | Role::Strikes | Role::Preformatted)
    });
    groups.sort_by_key(|(_, group)| group.print_layer);
    let painted = groups.iter().flat_map(|&(group, contents)| {
        contents
            .items
            .iter()
            .enumerate()
            .map(move |(index, item)| (group, index, item))
    });
    let mut words = Vec::new();
    let mut unreadable = 0;
    for (order, (group, index, item)) in painted.clone().enumerate() {
        let Item::Text(run) = item else { continue };
        if super::too_small(run).is_some() {
            unreadable += 1;
            if unreadable > MAX_UNREADABLE {
                continue;
            }
        }
        words.push(Word {
            group,
            item: index,
            grounds: [run.halo.unwrap_or(paper); 3],
            is_touched: false,
            order,
            // Letters do not fill the corners of their bounds.
            ink: run.ink().grown(-0.02 * run.size),
            has_halo: run.halo.is_some(),
        });
    }
    words.retain(|word| !word.ink.is_empty());
    if words.is_empty() {
        return words;
    }
    let squares = Squares::of(&words);
    let mut survey = Survey {
        words,
        squares: &squares,
    };
    for (order, (_, _, item)) in painted.enumerate() {
        survey.meet(item, item.ink(), Point::ZERO, order);
    }
    survey.words
}

/// A spatial index of words on a uniform grid, so that a shape is tested only against those near it.
struct Squares {
    all: Rect,
    side: f64,
    across: usize,
    /// For each square, the head of a linked list in `entries`, at a fifth of the memory of a `Vec` each.
    last: Vec<Option<NonZeroU32>>,
    entries: Vec<Entry>,
}

/// A node of a square's linked list: a word, and the previous entry. Entries are counted from 1.
struct Entry {
    word: u32,
    previous: Option<NonZeroU32>,
}

impl Squares {
    fn of(words: &[Word]) -> Self {
        /// The most squares along either side of the grid.
        const MAX_SQUARES: f64 = 4000.0;
        let all = Rect::of_all(words.iter().map(|word| word.ink));
        let size = all.size();
        let for_one_word = (size.w * size.h / words.len() as f64).sqrt();
        let side = for_one_word.max(size.w.max(size.h) / MAX_SQUARES).max(0.1);
        let across = (size.w / side) as usize + 1;
        let last = vec![None; across * ((size.h / side) as usize + 1)];
        let mut squares = Self {
            all,
            side,
            across,
            last,
            entries: Vec::new(),
        };
        for (index, word) in (0..).zip(words) {
            for square in squares.reached(word.ink) {
                let previous = squares.last[square];
                squares.entries.push(Entry {
                    word: index,
                    previous,
                });
                squares.last[square] = NonZeroU32::new(squares.entries.len() as u32);
            }
        }
        squares
    }

    fn reached(&self, rect: Rect) -> impl Iterator<Item = usize> + use<> {
        let square_at = |point: Point| {
            let from = self.all.nearest(point) - self.all.corner();
            ((from.x / self.side) as usize, (from.y / self.side) as usize)
        };
        let (left, top) = square_at(rect.corner());
        let (right, bottom) = square_at(Point::new(rect.right, rect.bottom));
        let rows = if rect.meets(self.all) {
            top..bottom + 1
        } else {
            0..0
        };
        let across = self.across;
        rows.flat_map(move |row| row * across + left..row * across + right + 1)
    }

    /// The words that may reach `rect`, some more than once.
    fn near(&self, rect: Rect) -> impl Iterator<Item = usize> {
        let entry =
            move |number: Option<NonZeroU32>| Some(&self.entries[number?.get() as usize - 1]);
        let in_square = move |square: usize| {
            successors(entry(self.last[square]), move |later| entry(later.previous))
        };
        self.reached(rect)
            .flat_map(in_square)
            .map(|entry| entry.word as usize)
    }
}

struct Survey<'a> {
    words: Vec<Word>,
    squares: &'a Squares,
}

impl Survey<'_> {
    fn meet_stamps(&mut self, stamp: &Stamp, places: &[Point], order: usize) {
        let inks = Vec::from_iter(stamp.items.iter().map(Item::ink));
        for &at in places {
            if self.may_affect(stamp.ink.moved(at), order) {
                for (item, &ink) in stamp.items.iter().zip(&inks) {
                    self.meet(item, ink, at, order);
                }
            }
        }
    }

    /// Whether an item painted at index `order` within `bounds` can affect a word that no halo shields.
    fn may_affect(&self, bounds: Rect, order: usize) -> bool {
        self.squares.near(bounds).any(|index| {
            let word = &self.words[index];
            word.ink.meets(bounds) && !(word.has_halo && word.order > order)
        })
    }

    /// Records how `item`, with the bounds `ink`, affects the words when moved by `at` and painted at `order`.
    fn meet(&mut self, item: &Item, ink: Rect, at: Point, order: usize) {
        if !self.may_affect(ink.moved(at), order) {
            return;
        }
        match item {
            Item::Text(run) => {
                let ink = ink.grown(-0.02 * run.size);
                for index in self.squares.near(ink) {
                    let word = &mut self.words[index];
                    word.is_touched |= word.order < order && ink.meets(word.ink);
                }
            }
            Item::Fill(path, color) => {
                let is_under_many = self.squares.near(ink.moved(at)).nth(FEW_WORDS).is_some();
                let coverage = is_under_many.then(|| path.coverage());
                let color_at = |point| {
                    let is_covered = match &coverage {
                        Some(covers) => covers(point),
                        None => path.covers(point),
                    };
                    if is_covered {
                        *color
                    } else {
                        Color::TRANSPARENT
                    }
                };
                self.paint(ink, at, order, color_at);
                self.cross(path, 0.0, at, order);
            }
            Item::Stroke(path, stroke) => self.cross(path, stroke.width / 2.0, at, order),
            Item::Picture(picture, rect, clip) => self.paint(ink, at, order, |point| match clip {
                Some(clip) if !clip.covers(point) => Color::TRANSPARENT,
                _ => picture.color_at(*rect, point),
            }),
            Item::Stamps(stamp, places) => {
                let places = Vec::from_iter(places.iter().map(|&place| place + at));
                self.meet_stamps(stamp, &places, order);
            }
        }
    }

    /// Composites `color_at` on to the backgrounds of the words in `bounds` that are painted after `order`.
    fn paint(&mut self, bounds: Rect, at: Point, order: usize, color_at: impl Fn(Point) -> Color) {
        let bounds = bounds.moved(at);
        let mut near = Vec::from_iter(self.squares.near(bounds));
        near.sort_unstable();
        near.dedup();
        for index in near {
            let word = &mut self.words[index];
            if word.order < order || word.has_halo || !word.ink.meets(bounds) {
                continue;
            }
            for (ground, share) in word.grounds.iter_mut().zip([0.15, 0.5, 0.85]) {
                let x = word.ink.left + share * word.ink.size().w;
                *ground = color_at(Point::new(x, word.ink.centre().y) - at).over(*ground);
            }
        }
    }

    /// Marks as touched the words that a stroke along `path`, of half-width `reach`, crosses.
    fn cross(&mut self, path: &Path, reach: f64, at: Point, order: usize) {
        // `for_each` runs through nested iterators faster than a loop does.
        path.chords().for_each(|(from, to)| {
            let chord = (from + at, to + at);
            let bounds = Rect::around([chord.0, chord.1]).grown(reach);
            self.squares.near(bounds).for_each(|index| {
                let word = &mut self.words[index];
                let is_parted = word.has_halo && word.order > order;
                // Growing the bounds by all of `reach` would overstate a round pen at their corners.
                word.is_touched |= !is_parted
                    && word.ink.meets(bounds)
                    && word.ink.grown(0.7 * reach).cut(chord).is_some();
            });
        });
    }
}
