//! The format versions of what rea stores. Each kind has its own.

use crate::Error;

/// A kind of file that rea stores with a format version.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stored {
    /// The record of an app's use.
    Capture,
    /// A task file, with its prompt and goals.
    Task,
    /// A scenario file, which scripts a capture.
    Scenario,
    /// A bundle's `rea.json`, `results.json`, `seed.json` and the steps under `witness/`.
    Bundle,
    /// A kept episode's `episode.json`, and what that refers to.
    Episode,
}

impl Stored {
    /// The newest format, which is the one that rea writes. rea also reads every earlier format.
    pub const fn format(self) -> u64 {
        match self {
            Self::Capture | Self::Task | Self::Scenario | Self::Bundle => 3,
            Self::Episode => 1,
        }
    }

    /// Refuses a file that says it has a format which this rea does not know.
    pub fn check_format(self, found: u64) -> Result<(), Error> {
        if (1..=self.format()).contains(&found) {
            return Ok(());
        }
        Err(Error::input(format!("has format {found}, and this rea reads format {}", self.format()))
            .hint("upgrade rea"))
    }
}
