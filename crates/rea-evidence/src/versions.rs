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
    /// The newest format. rea reads every earlier one too.
    pub const fn format(self) -> u64 {
        match self {
            Self::Capture => 1,
            Self::Task => 2,
            Self::Scenario => 1,
            Self::Bundle => 1,
        }
    }
}
