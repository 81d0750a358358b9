//! Views as trees of records: where a value is, what a record is called, and how two views differ.

pub(crate) mod diff;
pub(crate) mod pairing;
pub(crate) mod place;
pub(crate) mod record;
pub(crate) mod references;
pub(crate) mod selectors;
