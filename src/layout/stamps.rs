//! Small drawings that many figures share, such as those on each of a thousand tiles. A file then
//! stores each once.

use std::{cell::RefCell, collections::HashMap, sync::Arc};

use crate::{
    geom::Color,
    page::{Item, Picture, Stamp},
    text::FontId,
};

/// The cache key: everything that a stamp depends on. Lengths are stored as their bits, for hashing.
#[derive(PartialEq, Eq, Hash)]
pub enum StampKey {
    CellPicture {
        picture: *const Picture,
        first_corner: [u64; 2],
    },
    Halo {
        font: FontId,
        glyph: u16,
        size: u64,
        color: Color,
    },
}

#[derive(Default)]
pub struct Stamps(RefCell<HashMap<StampKey, Arc<Stamp>>>);

impl Stamps {
    pub fn get(&self, key: StampKey, draw: impl FnOnce() -> Vec<Item>) -> Arc<Stamp> {
        let mut known = self.0.borrow_mut();
        known
            .entry(key)
            .or_insert_with(|| Stamp::new(draw()))
            .clone()
    }
}
