//! Telling a front how long work is going.

/// Hears from work that may run on several threads.
pub trait Progress: Sync {
    /// A stage begins.
    fn stage(&self, what: &str);

    /// So many of the stage's parts are done.
    fn advance(&self, _done: usize, _of: usize) {}
}

/// Tells nobody.
impl Progress for () {
    fn stage(&self, _what: &str) {}
}
