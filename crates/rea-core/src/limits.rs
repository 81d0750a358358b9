//! Bounds on what rea reads and waits for.

use std::time::Duration;

use crate::Error;

/// The stack size for any thread that walks views. Views are walked by recursion, and `--limit depth=N` lets them be deep.
pub const STACK_BYTES: usize = 256 << 20;

/// Bounds on what a file, a home or an app can make rea read or wait for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
pub struct Limits {
    /// Bytes of one file once unpacked, all its archive entries included.
    pub view_bytes: u64,
    /// Levels of nesting in a document.
    pub depth: u64,
    /// Archives and compression layers inside one another.
    pub archive_depth: u64,
    /// Entries in one archive.
    pub archive_entries: u64,
    /// Files and folders in a state.
    pub state_files: u64,
    /// How long a step waits for its window or file. An app is given twice as long to start.
    pub wait_seconds: u64,
    /// Bytes that a bundle's computer may write, beyond its seed.
    pub computer_disk: u64,
    /// Bytes of memory that a computer's processes may take together.
    pub computer_memory: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            view_bytes: 512 << 20,
            depth: 512,
            archive_depth: 4,
            archive_entries: 100_000,
            state_files: 1_000_000,
            wait_seconds: 20,
            computer_disk: 1 << 30,
            computer_memory: 2 << 30,
        }
    }
}

impl Limits {
    /// How long a step waits for its window or file. The cap keeps a huge setting from overflowing a deadline.
    pub fn wait(&self) -> Duration {
        Duration::from_secs(self.wait_seconds.min(1 << 24))
    }

    /// Applies one `NAME=N` setting.
    pub fn set(&mut self, setting: &str) -> Result<(), Error> {
        let (name, number) =
            setting.split_once('=').ok_or_else(|| Error::input(format!("`{setting}` is not NAME=N")))?;
        let limit = match name.replace('_', "-").as_str() {
            "view-bytes" => &mut self.view_bytes,
            "depth" => &mut self.depth,
            "archive-depth" => &mut self.archive_depth,
            "archive-entries" => &mut self.archive_entries,
            "state-files" => &mut self.state_files,
            "wait-seconds" => &mut self.wait_seconds,
            "computer-disk" => &mut self.computer_disk,
            "computer-memory" => &mut self.computer_memory,
            _ => {
                return Err(Error::input(format!(
                    "there is no limit `{name}`; the limits are view-bytes, depth, archive-depth, archive-entries, \
                     state-files, wait-seconds, computer-disk and computer-memory"
                )));
            }
        };
        *limit = number
            .parse()
            .map_err(|_| Error::input(format!("the limit {name} takes a whole number, not `{number}`")))?;
        Ok(())
    }
}
