//! Reporting the progress of long work to the command line or to an MCP client.

/// Receives progress reports from work that may run on several threads.
pub trait Progress: Sync {
    /// Reports that a new stage of the work, described by `what`, has begun.
    fn stage(&self, what: &str);

    /// Reports how many of the current stage's parts are done, and how many it has.
    fn advance(&self, _done: usize, _of: usize) {}
}

/// Discards all progress reports.
impl Progress for () {
    fn stage(&self, _what: &str) {}
}
