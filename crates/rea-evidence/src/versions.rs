//! The versions of what rea stores. Each kind has its own, so that a change to one leaves the others readable by an
//! earlier rea.

/// A kind of thing that users keep.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Stored {
    Capture,
    Task,
    Scenario,
    /// `rea.json`, `results.json`, `seed.json` and the steps under `witness/`.
    Bundle,
}

impl Stored {
    /// What needs nothing of a later format is written in the first, which every rea reads.
    pub const FIRST: u64 = 1;

    /// The newest format. rea reads every earlier one too.
    pub const fn format(self) -> u64 {
        match self {
            Self::Capture => 2,
            Self::Task => 2,
            Self::Scenario => 2,
            Self::Bundle => 2,
        }
    }
}
