//! A small memory of what a parser has lately built, so that what a document repeats is stored once.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;

/// Each key has one slot, and a newcomer takes it. So it never grows, and no document can make it slow.
pub(super) struct Recent<T>(Vec<Option<T>>);

impl<T: Clone> Recent<T> {
    /// One with room to suit a document of `bytes`.
    pub(super) fn new(bytes: usize) -> Self {
        Self(vec![None; (bytes / 16).clamp(16, 4096).next_power_of_two()])
    }

    /// The slot of `key`, which may hold something else.
    pub(super) fn slot(&mut self, key: impl Hash) -> &mut Option<T> {
        let at = FixedState::default().hash_one(key) as usize & (self.0.len() - 1);
        &mut self.0[at]
    }
}
