//! What already stands on a map, in a spatial hash, so that a test for free room looks only at what is near.

use std::collections::HashMap;

use crate::{
    geom::{Point, Rect},
    page::Item,
};

/// A square that has this many obstacles takes no more, so that a test takes a bounded time.
const MAX_IN_SQUARE: usize = 64;
/// Lines past this many pieces are not kept. They would leave no room anyway.
const MAX_PIECES: usize = 200_000;

#[derive(Clone, Copy)]
enum Obstacle {
    Area(Rect),
    /// A straight piece of a line, and half its width.
    Line((Point, Point), f64),
}

pub struct Obstacles {
    side: f64,
    squares: HashMap<(i32, i32), Vec<Obstacle>>,
}

impl Obstacles {
    /// `side` is that of the hash's squares: about the size of what is tested.
    pub fn new(side: f64) -> Self {
        Self {
            side,
            squares: HashMap::new(),
        }
    }

    pub fn of_areas(side: f64, areas: impl IntoIterator<Item = Rect>) -> Self {
        let mut obstacles = Self::new(side);
        areas.into_iter().for_each(|it| obstacles.add(it));
        obstacles
    }

    /// The strokes among `items`, and the bounds of their fills, such as arrowheads.
    pub fn of_lines<'a>(side: f64, items: impl Iterator<Item = &'a Item> + Clone) -> Self {
        let fills = items.clone().filter(|it| matches!(it, Item::Fill(..)));
        let mut obstacles = Self::of_areas(side, fills.map(Item::ink).take(MAX_PIECES));
        let strokes = items.filter_map(|item| match item {
            Item::Stroke(path, pen) => Some(path.chords().map(|it| (it, pen.width / 2.0))),
            _ => None,
        });
        for ((from, to), reach) in strokes.flatten().take(MAX_PIECES) {
            // A long slanting piece would be put into all the squares of its bounds.
            let steps = ((to - from).length() / side).ceil().max(1.0);
            for step in 0..steps as u32 {
                let [a, b] = [step, step + 1].map(|it| from.toward(to, f64::from(it) / steps));
                obstacles.insert(
                    Rect::around([a, b]).grown(reach.min(side)),
                    Obstacle::Line((a, b), reach),
                );
            }
        }
        obstacles
    }

    pub fn add(&mut self, area: Rect) {
        if !area.is_empty() {
            self.insert(area, Obstacle::Area(area));
        }
    }

    fn insert(&mut self, bounds: Rect, obstacle: Obstacle) {
        for square in self.reached(bounds) {
            let known = self.squares.entry(square).or_default();
            // Most squares hold one or two, and a map may have half a million.
            known.reserve_exact(1);
            known.extend((known.len() < MAX_IN_SQUARE).then_some(obstacle));
        }
    }

    fn reached(&self, rect: Rect) -> impl Iterator<Item = (i32, i32)> + use<> {
        let [left, top, right, bottom] = [rect.left, rect.top, rect.right, rect.bottom]
            .map(|it| (it / self.side).floor() as i32);
        (top..=bottom).flat_map(move |y| (left..=right).map(move |x| (x, y)))
    }

    pub fn meets(&self, rect: Rect) -> bool {
        let near = self.reached(rect).filter_map(|it| self.squares.get(&it));
        let mut near = near.flatten();
        !self.squares.is_empty()
            && near.any(|obstacle| match *obstacle {
                Obstacle::Area(area) => area.meets(rect),
                Obstacle::Line(ends, reach) => rect.grown(reach).cut(ends).is_some(),
            })
    }
}
