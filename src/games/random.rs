//! The pseudo-random numbers behind the key `seed`: SplitMix64, and a Fisher–Yates shuffle.
//!
//! A seed must give the same fleets and puzzles in every release, so the generator is written out here rather
//! than taken from a crate, which may change. For the same reason, neither it nor the order in which callers
//! draw from it may change.

pub struct Random(u64);

impl Random {
    /// Each `stream` gives a different sequence from the same seed, for instance one for each copy.
    pub fn new(seed: u64, stream: u64) -> Self {
        Self(Self(seed).next() ^ stream.wrapping_mul(0xd1b5_4a32_d192_ed03))
    }

    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^ (z >> 31)
    }

    pub fn below(&mut self, bound: usize) -> usize {
        (self.next() % bound as u64) as usize
    }

    pub fn shuffled<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut items: Vec<T> = items.into_iter().collect();
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
        items
    }
}

#[cfg(test)]
#[test]
fn matches_the_published_splitmix64_sequence() {
    let mut random = Random(0);
    assert_eq!(
        [random.next(), random.next()],
        [0xe220_a839_7b1d_cdaf, 0x6e78_9e6a_a1b9_65f4]
    );
}
