//! A small cache of what a parser has lately built, so that what a document repeats is stored once.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;

/// A fixed-size cache in which a new entry overwrites any other with the same hash slot. No document can make it grow or
/// slow it down.
pub(super) struct Recent<T>(Vec<Option<T>>);

impl<T: Clone> Recent<T> {
    /// Returns an empty cache, sized for a document that is `bytes` long.
    pub(super) fn new(bytes: usize) -> Self {
        Self(vec![None; (bytes / 16).clamp(16, 4096).next_power_of_two()])
    }

    /// Returns the slot for `key`. The slot may hold the entry of another key, so the caller must compare.
    pub(super) fn slot(&mut self, key: impl Hash) -> &mut Option<T> {
        let at = FixedState::default().hash_one(key) as usize & (self.0.len() - 1);
        &mut self.0[at]
    }
}
