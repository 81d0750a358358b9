//! Enforcing the limits while a file is read.

use std::io::Read;

use rea_core::{Error, Limits};

use crate::error::{malformed, past_limit};

/// How much of the limits one file has used, counting everything that is packed inside it.
pub(crate) struct Budget {
    limits: Limits,
    spent_bytes: u64,
    /// How many archives and compression layers enclose the bytes that are being read.
    archive_depth: u64,
}

impl Budget {
    pub(crate) fn new(limits: &Limits) -> Self {
        Self { limits: *limits, spent_bytes: 0, archive_depth: 0 }
    }

    /// The most bytes that the file may unpack to.
    pub(crate) fn byte_limit(&self) -> u64 {
        self.limits.view_bytes
    }

    pub(crate) fn bytes_left(&self) -> u64 {
        self.limits.view_bytes.saturating_sub(self.spent_bytes)
    }

    /// Counts unpacked bytes, and fails once their total passes the limit `view-bytes`.
    pub(crate) fn spend(&mut self, bytes: u64) -> Result<(), Error> {
        self.spent_bytes = self.spent_bytes.saturating_add(bytes);
        if self.spent_bytes > self.limits.view_bytes {
            return Err(past_limit("view-bytes", self.limits.view_bytes));
        }
        Ok(())
    }

    /// Reads a stream to its end and counts its bytes. Fails without reading the rest once the budget is exceeded.
    pub(crate) fn unpack(&mut self, format: &'static str, stream: impl Read) -> Result<Vec<u8>, Error> {
        let mut bytes = Vec::new();
        stream.take(self.bytes_left().saturating_add(1)).read_to_end(&mut bytes).map_err(malformed(format))?;
        self.spend(bytes.len() as u64)?;
        Ok(bytes)
    }

    /// Fails if a document that nests `depth` levels deep passes the limit `depth`.
    pub(crate) fn check_depth(&self, depth: usize) -> Result<(), Error> {
        if depth as u64 > self.limits.depth {
            return Err(past_limit("depth", self.limits.depth));
        }
        Ok(())
    }

    /// Fails if an archive with `count` entries passes the limit `archive-entries`.
    pub(crate) fn check_entry_count(&self, count: usize) -> Result<(), Error> {
        if count as u64 > self.limits.archive_entries {
            return Err(past_limit("archive-entries", self.limits.archive_entries));
        }
        Ok(())
    }

    /// Whether the bytes that are being read came out of an archive or a compressed stream.
    pub(crate) fn is_in_archive(&self) -> bool {
        self.archive_depth > 0
    }

    /// Runs `read` one archive or compression layer deeper, unless that passes the limit `archive-depth`.
    pub(crate) fn in_archive<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        if self.archive_depth >= self.limits.archive_depth {
            return Err(past_limit("archive-depth", self.limits.archive_depth));
        }
        self.archive_depth += 1;
        let result = read(self);
        self.archive_depth -= 1;
        result
    }
}
