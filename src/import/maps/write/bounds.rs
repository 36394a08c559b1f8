//! How far a map reaches, and the paper that it needs.

use crate::{
    content::page_setup::PAPERS,
    geom::{SQRT_3, Size},
    import::maps::map::{At, Map},
};

/// The min cell size that holds an address, a symbol and a name, in millimetres.
const READABLE: f64 = 12.5;
/// What a page needs for its margins, its title and its legend.
const FURNITURE: Size = Size::new(24.0, 70.0);

/// The first and last columns and rows of a map.
pub struct Bounds {
    pub left: i32,
    right: i32,
    pub top: i32,
    bottom: i32,
    is_pointy: bool,
}

impl Bounds {
    pub fn of(map: &Map) -> Self {
        let columns = || map.hexes.keys().map(|at| at.column);
        let rows = || map.hexes.keys().map(|at| at.row);
        Self {
            left: columns().min().unwrap_or(1),
            right: columns().max().unwrap_or(1),
            top: rows().min().unwrap_or(1),
            bottom: rows().max().unwrap_or(1),
            is_pointy: map.style.is_pointy,
        }
    }

    pub fn columns(&self) -> i32 {
        self.right - self.left + 1
    }

    pub fn rows(&self) -> i32 {
        self.bottom - self.top + 1
    }

    fn contains(&self, at: At) -> bool {
        (self.left..=self.right).contains(&at.column) && (self.top..=self.bottom).contains(&at.row)
    }

    /// How many digits a column or a row takes in an address.
    pub fn digits(&self) -> usize {
        let ends = [self.left, self.right, self.top, self.bottom];
        if ends.iter().any(|end| end.abs() > 99) {
            3
        } else {
            2
        }
    }

    /// The stretches of a path that lie inside the bounds. Each keeps one cell beyond either end, to show
    /// which way it leaves.
    pub fn stretches<'a>(&self, cells: &'a [At]) -> Vec<&'a [At]> {
        let mut stretches = Vec::new();
        let mut start: usize = 0;
        for run in cells.chunk_by(|a, b| self.contains(*a) == self.contains(*b)) {
            let end = start + run.len();
            let stretch = &cells[start.saturating_sub(1)..cells.len().min(end + 1)];
            if self.contains(run[0]) && stretch.len() > 1 {
                stretches.push(stretch);
            }
            start = end;
        }
        stretches
    }

    /// About how large a cell can be on `paper`, turned the better way, in millimetres across flats.
    pub fn cell_on(&self, paper: &str) -> f64 {
        let mut lanes = self.columns();
        let mut along = self.rows();
        if self.is_pointy {
            std::mem::swap(&mut lanes, &mut along);
        }
        // The map's size for a cell of 1. Lanes are 1.5 sides apart, and every other is shifted by
        // half a cell.
        let mut map = Size::new(
            (f64::from(lanes) * 1.5 + 0.5) / SQRT_3,
            f64::from(along) + 0.5,
        );
        if self.is_pointy {
            map = map.turned();
        }
        let known = PAPERS
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(paper));
        let size = known.map(|(_, size)| *size).unwrap_or_default();
        let cell =
            |page: Size| ((page.w - FURNITURE.w) / map.w).min((page.h - FURNITURE.h) / map.h);
        cell(size).max(cell(size.turned()))
    }
}

/// The smallest A paper on which the cells of all `maps` are readable.
pub fn paper(maps: &[Map]) -> &'static str {
    let holds = |paper: &str, map: &Map| Bounds::of(map).cell_on(paper) >= READABLE;
    ["a4", "a3", "a2", "a1"]
        .into_iter()
        .find(|paper| maps.iter().all(|map| holds(paper, map)))
        .unwrap_or("a0")
}
