//! Taking turns at a folder with other runs of rea. A lock ends with its process, so none is ever left behind.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::time::{Duration, Instant};

use crate::{Error, ErrorKind, IoContext};

/// Far longer than reading or replacing a folder's files takes.
const PATIENCE: Duration = Duration::from_secs(120);
const POLL: Duration = Duration::from_millis(10);

/// What a folder is locked for. Readers share it, and a writer has it alone.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Purpose {
    Read,
    Write,
}

/// A turn at a folder, which lasts until this is dropped.
#[derive(Debug)]
pub struct Lock(pub File);

impl Lock {
    /// `None` if another has the folder.
    pub fn try_take(dir: &Path, purpose: Purpose) -> Result<Option<Self>, Error> {
        let folder = File::open(dir).doing("open", dir)?;
        match if purpose == Purpose::Read { folder.try_lock_shared() } else { folder.try_lock() } {
            Err(TryLockError::WouldBlock) => Ok(None),
            // Some network file systems have no locks.
            _ => Ok(Some(Self(folder))),
        }
    }

    /// Waits for a folder that others hold only briefly.
    pub fn take(dir: &Path, purpose: Purpose) -> Result<Self, Error> {
        let deadline = Instant::now() + PATIENCE;
        loop {
            match Self::try_take(dir, purpose)? {
                Some(lock) => return Ok(lock),
                None if Instant::now() < deadline => std::thread::sleep(POLL),
                None => return Err(busy(dir)),
            }
        }
    }
}

/// The error for a folder that stayed locked for longer than its caller could wait.
pub fn busy(dir: &Path) -> Error {
    Error::new(ErrorKind::Machine, format!("another program has {} locked", dir.display()))
        .hint("wait until any other rea has finished there, and run this again")
}
